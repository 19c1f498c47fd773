"""The score of a match, folded from its deals."""

from dataclasses import dataclass, replace

from referee import seating
from referee.score.awards import Award, deal_awards, points_of, pots_after
from referee.score.deals import Deal, Pots
from referee.score.endings import Ending, How, at_target, by_highest_total, claim_shortfall
from referee.score.matches import Record


@dataclass(frozen=True)
class DealScore:
    """Its sides and seats are those of the deal's own stint."""

    counted: bool
    points: tuple[int, ...]
    totals: tuple[int, ...]
    dealer: int
    awards: tuple[Award, ...] = ()
    """For a claim that falls short, what it would have counted."""
    short_by: int = 0
    ending: Ending | None = None

    @property
    def totals_before(self) -> tuple[int, ...]:
        return tuple(total - gain for total, gain in zip(self.totals, self.points, strict=True))


@dataclass(frozen=True)
class MatchScore:
    totals: tuple[int, ...]
    target: int
    dealer: int
    """The seat that deals next."""
    deals: tuple[DealScore, ...] = ()
    played: int = 0
    """The number of deals that counted."""
    carry: Pots = Pots()  # noqa: RUF009 (a tuple, so immutable)
    ending: Ending | None = None
    """From the last deal that counted."""

    @property
    def winner(self) -> int | None:
        return self.ending.winner if self.ending else None

    def needed(self, side: int) -> int:
        return max(0, self.target - self.totals[side])


def score_match(record: Record) -> MatchScore:
    """Scores a record whose deals are possible, as `read_record` guarantees."""
    score = score_at_start(record)
    for _index, deal in record.own_deals():
        score = score_next(record, score, deal)
    return score if record.next_dealer is None else replace(score, dealer=record.next_dealer)


def score_at_start(record: Record) -> MatchScore:
    """Before the first deal of the last stint. The pots stay through a change of players."""
    if record.before_change is None:
        return MatchScore(record.totals_at_start, record.rules.target, record.first_dealer)
    before = score_match(record.before_change)
    totals = tuple(
        own + (0 if side is None else before.totals[side])
        for own, side in zip(record.totals_at_start, record.earlier[-1].carried, strict=True)
    )
    # A correction can show that the match was won before the players changed.
    winner = None if before.winner is None else record.heir_of(before.winner)
    ending = None
    if before.ending and winner is not None:
        ending = Ending(before.ending.how, (winner,), winner)
    elif record.stop_after is not None and before.played >= record.stop_after:
        ending = by_highest_total(How.STOPPED, totals)
    return replace(before, totals=totals, dealer=record.first_dealer, ending=ending)


def score_next(record: Record, score: MatchScore, deal: Deal) -> MatchScore:
    """`score` with one more deal, under the rules and sides of `record`."""
    if deal.dealer is not None:
        score = replace(score, dealer=deal.dealer)
    scored = _score_deal(record, score, deal)
    if not scored.counted:
        return replace(score, deals=(*score.deals, scored))
    return MatchScore(
        totals=scored.totals,
        target=score.target,
        dealer=seating.dealer(record.sides, score.dealer, deals_played=1),
        deals=(*score.deals, scored),
        played=score.played + 1,
        carry=pots_after(deal, scored.awards, score.carry),
        ending=scored.ending,
    )


def _score_deal(record: Record, before: MatchScore, deal: Deal) -> DealScore:
    rules, nothing = record.rules, (0,) * len(record.sides)
    if before.winner is not None:
        return DealScore(False, nothing, before.totals, before.dealer)

    awards = deal_awards(deal, rules, before.totals, before.carry)
    points = points_of(awards, len(record.sides))
    totals = tuple(total + gain for total, gain in zip(before.totals, points, strict=True))
    ending: Ending | None
    if deal.claim:
        if short_by := claim_shortfall(rules, totals, deal.claim.side):
            return DealScore(False, nothing, before.totals, before.dealer, awards, short_by)
        ending = Ending(How.CLAIM, (deal.claim.side,), deal.claim.side)
    else:
        ending = at_target(rules, before.totals, totals, awards) if record.ends_at_target else None
        if ending is None or ending.winner is None:
            ending = _out_of_deals(record, before.played + 1, totals) or ending
    if ending and ending.winner in record.cannot_win:
        ending = None
    return DealScore(True, points, totals, before.dealer, awards, ending=ending)


def _out_of_deals(record: Record, played: int, totals: tuple[int, ...]) -> Ending | None:
    for how, limit in ((How.DEAL_LIMIT, record.ending.deals), (How.STOPPED, record.stop_after)):
        if limit is not None and played >= limit:
            return by_highest_total(how, totals)
    return None
