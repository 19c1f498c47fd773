"""Splitting card values into groups of one total.

Suits play no part, so the searches run over how many cards there are of each value. Those counts
are packed into one integer, four bits to a value: taking a group away is a subtraction, and a
count that goes below zero sets the top bit of its four.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from referee.cards import SUITS

Values = tuple[int, ...]

HIGHEST_VALUE = 20
_ONES = sum(1 << 4 * value for value in range(HIGHEST_VALUE + 1))
_BELOW_ZERO = 8 * _ONES


@cache
def ways(total: int, highest: int = HIGHEST_VALUE) -> tuple[Values, ...]:
    """Every way that one pack can make `total` from values up to `highest`, each high to low."""
    if total == 0:
        return ((),)
    return tuple(
        (first, *rest)
        for first in range(min(total, highest), 0, -1)
        for rest in ways(total - first, first)
        if rest.count(first) < len(SUITS)
    )


def can_make(values: Iterable[int], total: int) -> bool:
    reached = 1
    for value in values:
        reached |= reached << value
    return bool(reached >> total & 1)


def split(values: Sequence[int], total: int) -> list[Values] | None:
    """Groups of `total` that use every value once, if there are any."""
    if sum(values) % total or max(values, default=0) > total:
        return None
    return _Search(total).groups(_packed(values), sum(values), 0)


def largest_split(values: Iterable[int], total: int) -> list[Values]:
    """Groups of `total` that use as many of the values as possible."""
    usable = [value for value in values if value <= total]
    search, counts, spare = _Search(total), _packed(usable), 0
    while (groups := search.groups(counts, sum(usable), spare)) is None:
        spare += 1
    return groups


def _packed(values: Iterable[int]) -> int:
    return sum(1 << 4 * value for value in values)


class _Group(NamedTuple):
    counts: int
    merges: int
    """The values that two or more of its lower cards add up to, one bit each."""
    values: Values


@cache
def _groups(total: int, highest: int) -> tuple[_Group, ...]:
    found = []
    for lower in ways(total - highest, highest):
        sums = merges = 0
        for value in lower:
            merges |= sums << 4 * value
            sums |= (sums | 1) << 4 * value
        found.append(_Group(_packed((highest, *lower)), merges, (highest, *lower)))
    return tuple(found)


class _Search:
    def __init__(self, total: int) -> None:
        self.total = total
        self.failed: dict[int, int] = {}
        """For counts that could not be split, the most cards that were allowed to stay out."""

    def groups(self, counts: int, worth: int, spare: int) -> list[Values] | None:
        """Splits cards that add up to `worth`, leaving out at most `spare` of them."""
        if not counts:
            return []
        highest = (counts.bit_length() - 1) // 4
        if self.failed.get(counts, -1) >= spare or worth % self.total > spare * highest:
            return None
        # A value with more cards than may stay out is sure to be in some group.
        sure = (7 - min(spare, 7)) * _ONES
        for taken, merges, values in _groups(self.total, highest):
            rest = counts - taken
            # If a sure card equals the sum of some in this group, they could trade places, so the
            # group with that card in their stead does at least as well. This prunes nearly all.
            if rest & _BELOW_ZERO or (rest + sure) >> 3 & merges:
                continue
            if (found := self.groups(rest, worth - self.total, spare)) is not None:
                return [values, *found]
        if spare:
            found = self.groups(counts - (1 << 4 * highest), worth - highest, spare - 1)
            if found is not None:
                return found
        self.failed[counts] = spare
        return None
