"""The score of a match, folded from its deals."""

from dataclasses import dataclass, replace

from referee import seating
from referee.score.awards import Award, deal_awards, points_of, pots_after
from referee.score.deals import Deal, Pots
from referee.score.endings import Ending, How, at_deal_limit, at_target, claim_shortfall
from referee.score.matches import Record


@dataclass(frozen=True)
class DealScore:
    counted: bool
    points: tuple[int, ...]
    totals: tuple[int, ...]
    dealer: int
    awards: tuple[Award, ...] = ()
    """For a claim that falls short, what it would have counted."""
    short_by: int = 0
    ending: Ending | None = None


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
    score = MatchScore(record.totals_at_start, record.rules.target, record.first_dealer)
    for deal in record.deals:
        score = score_next(record, score, deal)
    return score


def score_next(record: Record, score: MatchScore, deal: Deal) -> MatchScore:
    """`score` with one more deal, under the rules and sides of `record`."""
    scored = _score_deal(record, score, deal)
    if not scored.counted:
        return replace(score, deals=(*score.deals, scored))
    return MatchScore(
        totals=scored.totals,
        target=score.target,
        dealer=seating.dealer(record.sides, record.first_dealer, score.played + 1),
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
        ending = at_target(rules, before.totals, totals, awards)
        out_of_deals = record.ending.deals is not None and before.played + 1 >= record.ending.deals
        if out_of_deals and (ending is None or ending.winner is None):
            ending = at_deal_limit(totals)
    return DealScore(True, points, totals, before.dealer, awards, ending=ending)
