"""The selections of values that split into groups and are part of no larger one that does.

Each selection is numbered by its counts, in mixed radix, and a set of selections is one integer
with a bit for each. Adding a group to every selection in a set is then a single shift.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod

from referee.play.sums import ways

MOST_SELECTIONS = 1_000_000
"""Twenty cards make at most 139,968."""


def full_takes(values: Sequence[int], total: int) -> list[dict[int, int]] | None:
    """Each as a count by value. None if there are too many selections to look through."""
    held = Counter(values)
    groups = [group for group in map(Counter, ways(total, max(values, default=0))) if group <= held]
    counts = {value: held[value] for group in groups for value in group}
    if prod(count + 1 for count in counts.values()) > MOST_SELECTIONS:
        return None
    selections = _Selections(counts)
    takes = selections.made_of(groups)
    return list(selections.listed(takes & ~selections.smaller_than(takes)))


class _Selections:
    def __init__(self, counts: dict[int, int]) -> None:
        self.counts = counts
        self.step: dict[int, int] = {}
        size = 1
        for value, count in counts.items():
            self.step[value] = size
            size *= count + 1
        self.room = {
            (value, more): _repeated((1 << step * (count + 1 - more)) - 1, step * (count + 1), size)
            for (value, count), step in zip(counts.items(), self.step.values(), strict=True)
            for more in range(1, count + 1)
        }
        """The selections that leave so many more cards of a value."""

    def made_of(self, groups: Sequence[Counter[int]]) -> int:
        found = 1  # the empty selection
        for group in groups:
            shift = sum(self.step[value] * count for value, count in group.items())
            fitting = -1
            for need in group.items():
                fitting &= self.room[need]
            for _ in range(min(self.counts[value] // count for value, count in group.items())):
                found |= (found & fitting) << shift
        return found

    def smaller_than(self, selections: int) -> int:
        found = 0
        for value, count in self.counts.items():
            for _ in range(count):
                found |= (found | selections) >> self.step[value] & self.room[value, 1]
        return found

    def listed(self, selections: int) -> Iterator[dict[int, int]]:
        bits, number = f"{selections:b}"[::-1], -1
        while (number := bits.find("1", number + 1)) >= 0:
            yield {v: number // self.step[v] % (count + 1) for v, count in self.counts.items()}


def _repeated(pattern: int, period: int, size: int) -> int:
    while period < size:
        pattern |= pattern << period
        period *= 2
    return pattern & (1 << size) - 1
