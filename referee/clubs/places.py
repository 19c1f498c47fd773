"""Places in a list in which those who are level share one, as in 1, 2, 2, 4."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def with_places(best_first: Iterable[T], merit: Callable[[T], object]) -> Iterator[tuple[int, T]]:
    place, above = 0, None
    for position, one in enumerate(best_first, 1):
        if position == 1 or merit(one) != above:
            place, above = position, merit(one)
        yield place, one
