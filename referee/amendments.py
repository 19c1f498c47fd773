"""What becomes of a record when something other than a deal changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from referee.fault_codes import Code
from referee.faults import Fault, refuse_any
from referee.games.rules import Rules
from referee.play.retracing import with_sweeps_of, with_turn_order
from referee.score.deals import Deal
from referee.score.match_scores import MatchScore, score_match
from referee.score.matches import MAX_DEALS, Record
from referee.score.sweeps import order_matters
from referee.seating import side_order, sides_of


def with_time_called(record: Record, score: MatchScore) -> Record:
    """The deal under way becomes the last, in a match that nobody has won yet."""
    last = score.played + 1
    return replace(record, max_deals=last) if last < (record.ending.deals or MAX_DEALS) else record


def rematch_of(record: Record, score: MatchScore) -> Record:
    """The deal passes on as if play had not stopped."""
    return Record(record.rules, record.sides, score.dealer, record.max_deals)


def with_dealer(record: Record, seat: int) -> Record:
    """That seat deals next. Who dealt the earlier deals stays as it was."""
    in_turn = replace(record, next_dealer=None)
    if len(record.deals) == record.deals_before:
        return replace(in_turn, first_dealer=seat)
    return in_turn if score_match(in_turn).dealer == seat else replace(record, next_dealer=seat)


def with_start_totals_in(record: Record, index: int, totals: Sequence[int]) -> Record:
    """`index` is the stint's place in the match, from 0."""
    if index == len(record.earlier):
        return record.with_start_totals(totals)
    earlier = list(record.earlier)
    earlier[index] = replace(earlier[index], start_totals=tuple(totals) if any(totals) else ())
    return replace(record, earlier=tuple(earlier))


def without_next_dealer_in(record: Record, index: int) -> Record:
    """`index` is the place of a stint that has ended, whose next deal has arrived after all."""
    earlier = list(record.earlier)
    earlier[index] = replace(earlier[index], next_dealer=None)
    return replace(record, earlier=tuple(earlier))


def comes_before_last_deal(record: Record, score: MatchScore, number: int) -> bool:
    """Whether that deal counted, and came before the one that the table chose to stop after."""
    place = sum(deal.counted for deal in score.deals[:number])
    is_counted = score.deals[number - 1].counted
    return record.stop_after is not None and is_counted and place < record.stop_after


def with_stop_moved(record: Record, deal: Deal, by: int) -> Record:
    """So that the same deal stays the last, when `deal` comes in or goes out before it."""
    if record.stop_after is None or deal.claim:  # a claim either ends the match or is not counted
        return record
    return replace(record, stop_after=min(record.stop_after + by, MAX_DEALS))


def stopped(record: Record, more_deals: int) -> Record:
    """The table stops after every deal that it has entered, and so many more."""
    played = score_match(replace(record, stop_after=None)).played
    return replace(record, stop_after=min(played + more_deals, MAX_DEALS) or None, put_away=False)


def reseated(
    record: Record, seats: Sequence[str], came_from: Sequence[int], first_dealer: int
) -> Record:
    """`seats[n]` is the name of whoever sat in seat `came_from[n]`. Piles follow their owners."""
    order = side_order(came_from, len(record.sides))
    scored = score_match(record).deals
    moved = [
        deal_reseated(deal, record, scored[index].dealer, came_from)
        for index, deal in record.own_deals()
    ]
    earlier = list(record.earlier)
    if earlier:
        carried = tuple(earlier[-1].carried[side] for side in order)
        earlier[-1] = replace(earlier[-1], carried=carried)
    return replace(
        record.with_start_totals([record.totals_at_start[side] for side in order]),
        sides=sides_of(seats, len(order)),
        first_dealer=first_dealer,
        next_dealer=_seat_now(record.next_dealer, came_from),
        deals=(*record.deals[: record.deals_before], *moved),
        earlier=tuple(earlier),
    )


def deal_reseated(deal: Deal, record: Record, dealer: int, came_from: Sequence[int]) -> Deal:
    """`record` is as it was before. Moves follow those who made them."""
    played = with_turn_order(deal, record, dealer).turn_order
    moved = deal.reordered(side_order(came_from, len(record.sides)))
    turn_order = tuple(map(came_from.index, played))
    return replace(moved, turn_order=turn_order, dealer=_seat_now(deal.dealer, came_from))


def _seat_now(seat: int | None, came_from: Sequence[int]) -> int | None:
    return None if seat is None else came_from.index(seat)


def under_rules(record: Record, rules: Rules, last_captures: Mapping[int, int]) -> Record:
    """Raises `Refused` if its deals do not fit them.

    `last_captures` gives, by the index of a deal that was entered without one, the side.
    """
    changed = _with_rules(record, rules)
    deals: list[Deal] = []
    unordered: list[Fault] = []
    for was, now in zip(record.stints(), changed.stints(), strict=True):
        for index, deal in was.own_deals():
            deal = replace(deal, last_capture=last_captures.get(index, deal.last_capture))
            deals.append(_deal_under_rules(deal, was, now))
        unordered += _unordered_sweeps(was, now.rules)
    changed = replace(changed, deals=tuple(deals))
    refuse_any([*changed.faults(), *unordered])
    return changed


def _with_rules(record: Record, rules: Rules) -> Record:
    """An earlier stint keeps its own way with sweeps, unless that is what has been changed."""
    sweeps = rules.options.get("sweeps")
    if sweeps == record.rules.options.get("sweeps"):
        return replace(record, rules=rules)
    earlier = tuple(replace(stint, sweeps=sweeps) for stint in record.earlier)
    return replace(record, rules=rules, earlier=earlier)


def _deal_under_rules(deal: Deal, was: Record, now: Record) -> Deal:
    if now.rules.awards.sweeps is None:  # such a record may not list any
        return replace(deal, sweeps=())
    swept = with_sweeps_of(deal, now)
    return deal if swept == with_sweeps_of(deal, was) else swept


def _unordered_sweeps(record: Record, rules: Rules) -> Iterator[Fault]:
    """Sweeps that were entered as counts do not say who would have knocked whom down."""
    for index, deal in record.own_deals():
        known = deal.moves or order_matters(deal.sweeps, record.rules)
        if order_matters(deal.sweeps, rules) and not known:
            yield Fault(Code.SEVERAL_SWEEP_HOLDERS, ("deals", index))
