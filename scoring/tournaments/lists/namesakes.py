"""Telling apart entrants of the same name."""

from collections.abc import Iterable, Sequence

from referee.score.matches import MAX_NAME_LENGTH
from referee.seating import Side


def _identity(players: Side) -> tuple[str, ...]:
    return tuple(sorted(name.casefold() for name in players))


def told_apart(newcomers: Sequence[Side], listed: Iterable[Side]) -> list[Side]:
    """The second Jonas becomes `Jonas (2)`."""
    taken, named = set(map(_identity, listed)), []
    for players in newcomers:
        unique, number = players, 1
        while _identity(unique) in taken:
            number += 1
            mark = f" ({number})"
            unique = (*players[:-1], players[-1][: MAX_NAME_LENGTH - len(mark)].rstrip() + mark)
        taken.add(_identity(unique))
        named.append(unique)
    return named
