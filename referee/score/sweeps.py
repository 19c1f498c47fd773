"""Which of a deal's sweeps are left standing."""

from collections.abc import Sequence

from referee.games.parts.awards import SweepRule
from referee.games.rules import Rules

CARDS_PER_SWEEP = 2
"""The card played and at least one taken."""


def standing(sweeps: Sequence[int], rules: Rules, sides: int) -> list[int]:
    """Each side's standing sweeps, from the side that made each sweep, in order."""
    held = [0] * sides
    if not rules.scores_sweeps:
        return held
    for side in sweeps:
        holder = next((other for other, count in enumerate(held) if count), side)
        if rules.sweeps.rule is SweepRule.CANCEL and holder != side:
            held[holder] -= 1
        else:
            held[side] += 1
    lost = min(held) if rules.sweeps.rule is SweepRule.ALL_HAVE else 0
    return [count - lost for count in held]


def order_matters(sweeps: Sequence[int], rules: Rules) -> bool:
    """Whether counts alone cannot say who is left holding sweeps.

    Two sweepers cancel each other in any order; with three, it depends on who knocked whom down.
    """
    return rules.sweeps.rule is SweepRule.CANCEL and len(set(sweeps)) > 2
