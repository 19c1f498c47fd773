"""The selections of cards, by kind, that split into groups and are part of no larger one.

Each selection is numbered by its counts, in mixed radix, and a set of selections is one integer
with a bit for each. Adding a group to every selection in a set is then a single shift.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import prod
from typing import Generic, TypeVar

Kind = TypeVar("Kind", bound=Hashable)

MOST_SELECTIONS = 1_000_000
"""Twenty cards make at most 248,832."""


def maximal_takes(
    held: Mapping[Kind, int], groups: Sequence[Sequence[Mapping[Kind, int]]]
) -> list[dict[Kind, int]] | None:
    """`groups` has a list for each value of the played card, and one take draws on one list.

    None if there are too many selections to look through.
    """
    counts = {kind: held[kind] for listed in groups for group in listed for kind in group}
    if prod(count + 1 for count in counts.values()) > MOST_SELECTIONS:
        return None
    selections, takes = _Selections(counts), 0
    for listed in groups:
        takes |= selections.made_of(listed)
    return list(selections.listed(takes & ~selections.smaller_than(takes)))


class _Selections(Generic[Kind]):
    def __init__(self, counts: dict[Kind, int]) -> None:
        self.counts = counts
        self.step: dict[Kind, int] = {}
        size = 1
        for kind, count in counts.items():
            self.step[kind] = size
            size *= count + 1
        self.room = {
            (kind, more): _repeated((1 << step * (count + 1 - more)) - 1, step * (count + 1), size)
            for (kind, count), step in zip(counts.items(), self.step.values(), strict=True)
            for more in range(1, count + 1)
        }
        """The selections that leave so many more cards of a kind."""

    def made_of(self, groups: Sequence[Mapping[Kind, int]]) -> int:
        found = 1  # the empty selection
        for group in groups:
            shift = sum(self.step[kind] * count for kind, count in group.items())
            fitting = -1
            for need in group.items():
                fitting &= self.room[need]
            for _ in range(min(self.counts[kind] // count for kind, count in group.items())):
                found |= (found & fitting) << shift
        return found

    def smaller_than(self, selections: int) -> int:
        found = 0
        for kind, count in self.counts.items():
            for _ in range(count):
                found |= (found | selections) >> self.step[kind] & self.room[kind, 1]
        return found

    def listed(self, selections: int) -> Iterator[dict[Kind, int]]:
        bits, number = f"{selections:b}"[::-1], -1
        while (number := bits.find("1", number + 1)) >= 0:
            yield {k: number // self.step[k] % (count + 1) for k, count in self.counts.items()}


def _repeated(pattern: int, period: int, size: int) -> int:
    while period < size:
        pattern |= pattern << period
        period *= 2
    return pattern & (1 << size) - 1
