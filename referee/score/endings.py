"""Whether a deal ends the match, and how."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from referee.games.parts.ending import Finish
from referee.games.rules import Rules
from referee.score.awards import Award, Kind, points_of


class How(StrEnum):
    TARGET = "target"
    HIGHEST = "highest"
    COUNT_OUT = "count_out"
    CLAIM = "claim"
    DEAL_LIMIT = "deal_limit"
    STOPPED = "stopped"
    """The table chose to stop early."""


COUNT_OUT_STEPS = {
    "point_cards": (Kind.POINT_CARD, Kind.SWEEPS, Kind.ADJUSTED),
    "most_cards": (Kind.MOST_CARDS,),
    "most_spades": (Kind.MOST_SPADES, Kind.EXTRA_SPADES),
    "last_capture": (Kind.LAST_CAPTURE,),
}


@dataclass(frozen=True)
class Step:
    name: str
    totals: tuple[int, ...]
    left: tuple[int, ...]
    """The sides still counting after this step."""


@dataclass(frozen=True)
class Ending:
    how: How
    contenders: tuple[int, ...]
    winner: int | None
    """None when the contenders stay level, and everyone plays another deal."""
    count_out: tuple[Step, ...] = ()


def at_target(
    rules: Rules, before: Sequence[int], after: Sequence[int], awards: Sequence[Award]
) -> Ending | None:
    reached = tuple(side for side, total in enumerate(after) if total >= rules.target)
    if len(reached) <= 1:
        return Ending(How.TARGET, reached, reached[0]) if reached else None
    leaders = _leaders(after, reached)
    typed = any(award.kind is Kind.TYPED for award in awards)  # it has no steps to count out by
    finish = Finish.HIGHEST if typed else rules.ending.finish
    if finish is Finish.ALL_COUNT_OUT:
        return _count_out(rules, before, awards, reached)
    if len(leaders) == 1:
        return Ending(How.HIGHEST, reached, leaders[0])
    if finish is Finish.LEADERS_COUNT_OUT:
        return _count_out(rules, before, awards, leaders)
    return Ending(How.HIGHEST, leaders, None)


def by_highest_total(how: How, totals: Sequence[int]) -> Ending:
    leaders = _leaders(totals, range(len(totals)))
    return Ending(how, leaders, _alone(leaders))


def claim_shortfall(rules: Rules, totals: Sequence[int], side: int) -> int:
    """How far `side` is from both the target and a clear lead, with its claim in `totals`."""
    best_other = max(total for other, total in enumerate(totals) if other != side)
    return max(0, max(rules.target, best_other + 1) - totals[side])


def _count_out(
    rules: Rules, before: Sequence[int], awards: Sequence[Award], contenders: tuple[int, ...]
) -> Ending:
    running, left, steps = tuple(before), contenders, []
    for name, kinds in COUNT_OUT_STEPS.items():
        if len(left) == 1 or (Kind.LAST_CAPTURE in kinds and not rules.scores_last_capture):
            break
        gained = points_of((award for award in awards if award.kind in kinds), len(before))
        running = tuple(map(sum, zip(running, gained, strict=True)))
        if any(running[side] >= rules.target for side in left):
            left = _leaders(running, left)
        steps.append(Step(name, running, left))
    return Ending(How.COUNT_OUT, contenders, _alone(left), tuple(steps))


def _leaders(totals: Sequence[int], among: Iterable[int]) -> tuple[int, ...]:
    sides = tuple(among)
    best = max(totals[side] for side in sides)
    return tuple(side for side in sides if totals[side] == best)


def _alone(sides: tuple[int, ...]) -> int | None:
    return sides[0] if len(sides) == 1 else None
