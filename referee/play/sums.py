"""Splitting cards into groups of one total. A card is given as its worth, and found by its place.

Suits play no part, so the searches run over how many cards there are of each value. Those counts
are packed into one integer, five bits to a value: taking a group away is a subtraction, and a
count that goes below zero sets the top bit of its five.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, count, product
from typing import NamedTuple

from referee.games.parts.values import Worth

Values = tuple[int, ...]
Places = tuple[int, ...]

HIGHEST_VALUE = 20
MOST_DEAD_ENDS = 1000
"""Then a search for the most cards settles for what it finds. Twenty cards never come near it."""
_BITS = 5
_FULL = 2 ** (_BITS - 1) - 1
_ONES = sum(1 << _BITS * value for value in range(HIGHEST_VALUE + 1))
_BELOW_ZERO = (_FULL + 1) * _ONES


@cache
def ways(total: int, highest: int, alike: int) -> tuple[Values, ...]:
    """Every way to make `total` from at most `alike` of each value up to `highest`, high to low."""
    if total == 0:
        return ((),)
    return tuple(
        (first, *rest)
        for first in range(min(total, highest), 0, -1)
        for rest in ways(total - first, first, alike)
        if rest.count(first) < alike
    )


def can_make(worths: Iterable[Worth], total: int) -> bool:
    """From some of the cards."""
    reached = 1
    for worth in worths:
        before = reached
        for value in worth:
            reached |= before << value
    return bool(reached >> total & 1)


def terms(worths: Sequence[Worth], total: int) -> list[int] | None:
    """A value for each card, so that all of them add up to `total`."""
    ways_to_count = _countings(worths, total) if _all_fit(worths, total) else ()
    return next((values for values in ways_to_count if sum(values) == total), None)


def split(worths: Sequence[Worth], total: int) -> list[Places] | None:
    """Groups of `total` that use every card once, if there are any."""
    if total > HIGHEST_VALUE or not _all_fit(worths, total):
        return None
    even = [values for values in _countings(worths, total) if sum(values) % total == 0]
    return _first_split(even, total, [0])


def largest_split(worths: Sequence[Worth], total: int) -> list[Places]:
    """Groups of `total` that use as many cards as possible, and earlier ones before later."""
    return _first_split(list(_countings(worths, total)), total, count()) or []


def _all_fit(worths: Sequence[Worth], total: int) -> bool:
    return all(worth and worth[0] <= total for worth in worths)


def _countings(worths: Sequence[Worth], total: int) -> Iterator[list[int]]:
    """A value for each card, in every way that matters. One that is of no use counts 0."""
    lowest = [worth[0] if worth and worth[0] <= total else 0 for worth in worths]
    open_: defaultdict[Worth, list[int]] = defaultdict(list)
    for place, worth in enumerate(worths):
        if len(worth) > 1 and worth[1] <= total:
            open_[tuple(value for value in worth if value <= total)].append(place)
    if not open_:
        yield lowest
        return
    choices = (combinations_with_replacement(worth, len(at)) for worth, at in open_.items())
    for chosen in product(*choices):
        values = lowest.copy()
        for places, picked in zip(open_.values(), chosen, strict=True):
            for place, value in zip(places, picked, strict=True):
                values[place] = value
        yield values


def _first_split(
    countings: list[list[int]], total: int, spares: Iterable[int]
) -> list[Places] | None:
    alike = (values.count(value) for values in countings for value in set(values) if value)
    search = _Search(total, max(alike, default=1))
    packed = [(_packed(filter(None, values)), sum(values), values) for values in countings]
    for spare in spares:
        for counts, worth, values in packed:
            if (groups := search.groups(counts, worth, spare)) is not None:
                return _placed(groups, values)
    return None


def _placed(groups: list[Values], values: list[int]) -> list[Places]:
    waiting: defaultdict[int, list[int]] = defaultdict(list)
    for place in reversed(range(len(values))):
        waiting[values[place]].append(place)
    return [tuple(waiting[value].pop() for value in group) for group in groups]


def _packed(values: Iterable[int]) -> int:
    return sum(1 << _BITS * value for value in values)


class _Group(NamedTuple):
    counts: int
    merges: int
    """The values that two or more of its lower cards add up to, one bit each."""
    values: Values


@cache
def _groups(total: int, highest: int, alike: int) -> tuple[_Group, ...]:
    found = []
    for lower in ways(total - highest, highest, alike):
        sums = merges = 0
        for value in lower:
            merges |= sums << _BITS * value
            sums |= (sums | 1) << _BITS * value
        found.append(_Group(_packed((highest, *lower)), merges, (highest, *lower)))
    return tuple(found)


class _Search:
    def __init__(self, total: int, alike: int) -> None:
        self.total, self.alike = total, alike
        self.failed: dict[int, int] = {}
        """For counts that could not be split, the most cards that were allowed to stay out."""

    def groups(self, counts: int, worth: int, spare: int) -> list[Values] | None:
        """Splits cards that add up to `worth`, leaving out at most `spare` of them."""
        if not counts:
            return []
        if spare and len(self.failed) > MOST_DEAD_ENDS:
            spare = worth
        highest = (counts.bit_length() - 1) // _BITS
        if self.failed.get(counts, -1) >= spare or worth % self.total > spare * highest:
            return None
        # A value with more cards than may stay out is sure to be in some group.
        sure = (_FULL - min(spare, _FULL)) * _ONES
        for taken, merges, values in _groups(self.total, highest, self.alike):
            rest = counts - taken
            # If a sure card equals the sum of some in this group, they could trade places, so the
            # group with that card in their stead does at least as well. This prunes nearly all.
            if rest & _BELOW_ZERO or (rest + sure) >> _BITS - 1 & merges:
                continue
            if (found := self.groups(rest, worth - self.total, spare)) is not None:
                return [values, *found]
        if spare:
            found = self.groups(counts - (1 << _BITS * highest), worth - highest, spare - 1)
            if found is not None:
                return found
        self.failed[counts] = spare
        return None
