"""The score of a match record."""

from typing import Any

from referee.score.awards import Award
from referee.score.endings import Ending
from referee.score.match_scores import DealScore, MatchScore


def write_score(score: MatchScore) -> dict[str, Any]:
    return {
        "deals": [_write_deal_score(deal) for deal in score.deals],
        "totals": list(score.totals),
        "carry": score.carry._asdict(),
        "target": score.target,
        "winner": score.winner,
    }


def _write_deal_score(deal: DealScore) -> dict[str, Any]:
    written = {
        "counted": deal.counted,
        "points": list(deal.points),
        "totals": list(deal.totals),
        "awards": [_write_award(award) for award in deal.awards if deal.counted],
    }
    if deal.short_by:
        written["short_by"] = deal.short_by
    if deal.ending:
        written["ending"] = _write_ending(deal.ending)
    return written


def _write_award(award: Award) -> dict[str, Any]:
    details = {"card": award.card, "count": award.number, "pot": award.pot}
    return {
        "award": award.kind.value,
        "outcome": award.outcome.value,
        "sides": list(award.sides),
        "points": award.points,
        **{name: value for name, value in details.items() if value},
    }


def _write_ending(ending: Ending) -> dict[str, Any]:
    return {
        "how": ending.how.value,
        "contenders": list(ending.contenders),
        "winner": ending.winner,
        "count_out": [
            {"step": step.name, "totals": list(step.totals), "left": list(step.left)}
            for step in ending.count_out
        ],
    }
