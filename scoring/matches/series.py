"""Matches between the same sides, and their running tally."""

from collections import Counter
from collections.abc import Iterable, Sequence

from scoring.matches.models import Match


def _who(players: Iterable[str]) -> frozenset[str]:
    return frozenset(name.casefold() for name in players)


def line_up(sides: Iterable[Iterable[str]]) -> frozenset[frozenset[str]]:
    """The same for the same sides, however they sit."""
    return frozenset(map(_who, sides))


def series_among(matches: Iterable[Match], game: str, sides: Sequence[Sequence[str]]) -> str | None:
    wanted = line_up(sides)
    return next((m.series for m in matches if m.game == game and line_up(m.sides) == wanted), None)


def wins(match: Match) -> list[int]:
    """How many matches of the series each side of `match` has won."""
    ours = line_up(match.sides)
    if len(ours) < len(match.sides):
        return []  # sides of one name cannot be told apart
    won = Counter(
        _who(setup["sides"][winner])
        for setup, winner in Match.objects.filter(
            series=match.series, winner__isnull=False
        ).values_list("setup", "winner")
        if line_up(setup["sides"]) == ours
    )
    return [won[_who(side)] for side in match.sides]
