"""Telling apart entrants of the same name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from referee.score.matches import MAX_NAME_LENGTH
from referee.seating import Side


def identity(players: Side) -> tuple[str, ...]:
    return tuple(sorted(name.casefold() for name in players))


def told_apart(newcomers: Sequence[Side], listed: Iterable[Side]) -> list[Side]:
    """The second Jonas becomes `Jonas (2)`."""
    taken, named = set(map(identity, listed)), []
    numbers = defaultdict[Side, Iterator[int]](lambda: count(2))
    for players in newcomers:
        unique = players
        while identity(unique) in taken:
            mark = f" ({next(numbers[players])})"
            unique = (*players[:-1], players[-1][: MAX_NAME_LENGTH - len(mark)].rstrip() + mark)
        taken.add(identity(unique))
        named.append(unique)
    return named
