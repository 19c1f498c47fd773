"""Matches between the same sides, and their running tally."""

from collections import Counter
from collections.abc import Iterable

from referee.seating import Sides
from scoring.keys import fingerprint
from scoring.matches.models import Match


def _who(players: Iterable[str]) -> frozenset[str]:
    return frozenset(name.casefold() for name in players)


def line_up(sides: Iterable[Iterable[str]]) -> frozenset[frozenset[str]]:
    """The same for the same sides, however they sit."""
    return frozenset(map(_who, sides))


def prequel(matches: Iterable[Match], game: str, sides: Sides) -> Match | None:
    wanted = line_up(sides)
    return next((m for m in matches if m.game == game and line_up(m.sides) == wanted), None)


def side_ids(sides: Sides, sequel_to: Match | None) -> list[int]:
    """A side keeps its id through a series, so the tally survives a change of name or seat."""
    if sequel_to is None:
        return list(range(len(sides)))
    former = list(zip(map(_who, sequel_to.sides), sequel_to.side_ids, strict=True))
    return [former.pop([who for who, _ in former].index(_who(side)))[1] for side in sides]


def wins(match: Match) -> list[int]:
    """How many matches of the series each side of `match` has won."""
    finished = Match.objects.filter(series=match.series, winner__isnull=False)
    won = Counter(ids[winner] for ids, winner in finished.values_list("side_ids", "winner"))
    return [won[side] for side in match.side_ids]


def rematch(match: Match) -> Match | None:
    return Match.objects.filter(started_by=rematch_mark(match)).first()


def rematch_mark(match: Match) -> str:
    """What the rematch of `match` is started by."""
    return fingerprint(match.started_by, "rematch")
