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
    return replace(record, deals=(), first_dealer=score.dealer, start_totals=(), started=None)


def reseated(
    record: Record, seats: Sequence[str], came_from: Sequence[int], first_dealer: int
) -> Record:
    """`seats[n]` is the name of whoever sat in seat `came_from[n]`. Piles follow their owners."""
    order = side_order(came_from, len(record.sides))
    return replace(
        record.with_start_totals([record.totals_at_start[side] for side in order]),
        sides=sides_of(seats, len(order)),
        first_dealer=first_dealer,
        deals=tuple(
            deal_reseated(deal, record, scored.dealer, came_from)
            for deal, scored in zip(record.deals, score_match(record).deals, strict=True)
        ),
    )


def deal_reseated(deal: Deal, record: Record, dealer: int, came_from: Sequence[int]) -> Deal:
    """`record` is as it was before. Moves follow those who made them."""
    played = with_turn_order(deal, record, dealer).turn_order
    moved = deal.reordered(side_order(came_from, len(record.sides)))
    return replace(moved, turn_order=tuple(map(came_from.index, played)))


def under_rules(record: Record, rules: Rules, last_captures: Mapping[int, int]) -> Record:
    """Raises `Refused` if its deals do not fit them.

    `last_captures` gives, by the index of a deal that was entered without one, the side.
    """
    changed, deals = replace(record, rules=rules), []
    for index, deal in enumerate(record.deals):
        deal = replace(deal, last_capture=last_captures.get(index, deal.last_capture))
        swept = with_sweeps_of(deal, changed)
        deals.append(deal if swept == with_sweeps_of(deal, record) else swept)
    changed = replace(changed, deals=tuple(deals))
    refuse_any([*changed.faults(), *_unordered_sweeps(record, rules)])
    return changed


def _unordered_sweeps(record: Record, rules: Rules) -> Iterator[Fault]:
    """Sweeps that were entered as counts do not say who would have knocked whom down."""
    for index, deal in enumerate(record.deals):
        known = deal.moves or order_matters(deal.sweeps, record.rules)
        if order_matters(deal.sweeps, rules) and not known:
            yield Fault(Code.SEVERAL_SWEEP_HOLDERS, ("deals", index))
