"""What everything in a deal is worth, as figures that a page can add up without knowing a rule."""

from typing import Any

from referee.cards import Count
from referee.games.parts.awards import Majority
from referee.games.rules import Rules
from referee.score.awards import majority_award
from referee.score.deals import Pots
from referee.score.doubts import usual_points
from referee.score.sweeps import standing


def write_worths(rules: Rules, sides: int) -> dict[str, Any]:
    """A prize is what scores without being a card: a majority, or the last capture."""
    majorities = rules.awards.majorities.values()
    prizes = {rule.count.value: _majority(rule, rules, sides) for rule in majorities}
    if last_capture := rules.awards.last_capture:
        prizes["last"] = {"points": last_capture.points}
    return {
        "cards": dict(rules.point_cards),
        "copies": rules.pack.copies,
        "prizes": prizes,
        "sweeps": _sweeps(rules, sides) if rules.scores_sweeps else None,
        "usual": usual_points(rules, Pots()),
    }


def _majority(rule: Majority, rules: Rules, sides: int) -> dict[str, Any]:
    whole = rules.pack.whole(rule.count)
    # All sides can be level only if the pack divides evenly between them.
    most_tied = sides if whole % sides == 0 else sides - 1
    ties = {}
    for tied in range(2, most_tied + 1):
        award = majority_award(rule, tuple(range(tied)), pot=0)
        ties[tied] = {"each": award.points, "carried": award.pot}
    written = {"points": rule.points, "whole": whole, "ties": ties}
    if rule.count is Count.SPADES and (extra := rules.awards.extra_spades):
        written["extraByCount"] = [extra.points_for(held) for held in range(whole + 1)]
    return written


def _sweeps(rules: Rules, sides: int) -> dict[str, Any]:
    """Sweeps simply add up while at most `mostHolders` sides have any."""
    all_stand = (n for n in range(1, sides + 1) if sum(standing(range(n), rules, sides)) == n)
    return {
        "points": rules.sweeps.points,
        "mostHolders": max(all_stand),
        "mayStop": rules.sweeps.stop_at is not None,
    }
