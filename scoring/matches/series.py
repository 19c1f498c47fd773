"""Matches between the same people, and their running tally."""

from collections import Counter
from collections.abc import Iterable, Sequence

from referee.seating import Sides, by_seat
from scoring.keys import fingerprint
from scoring.matches.models import Match
from scoring.wording.names import side_name


def _who(players: Iterable[str]) -> frozenset[str]:
    return frozenset(name.casefold() for name in players)


def line_up(sides: Iterable[Iterable[str]]) -> frozenset[frozenset[str]]:
    """The same for the same sides, however they sit."""
    return frozenset(map(_who, sides))


def prequel(matches: Iterable[Match], game: str, sides: Sides) -> Match | None:
    """Of the same people in as many sides, whoever is whose partner."""
    wanted = game, len(sides), _who(by_seat(sides))
    return next((m for m in matches if (m.game, len(m.sides), _who(seats_of(m))) == wanted), None)


def side_ids(sides: Sides, sequel_to: Match | None) -> list[int]:
    """A side keeps its id through a series, and with it its colour."""
    if sequel_to is None or line_up(sequel_to.sides) != line_up(sides):
        return list(range(len(sides)))
    return _carried(map(_who, sides), map(_who, sequel_to.sides), sequel_to.side_ids)


def player_ids(sides: Sides, sequel_to: Match | None) -> list[int]:
    """A player keeps theirs too, so the tally survives a change of name, seat or partner."""
    if sequel_to is None:
        return []
    now, before = (map(str.casefold, seats) for seats in (by_seat(sides), seats_of(sequel_to)))
    return _carried(now, before, players(sequel_to))


def _carried(names: Iterable[object], before: Iterable[object], ids: Sequence[int]) -> list[int]:
    former = list(zip(before, ids, strict=True))
    return [former.pop([name for name, _ in former].index(name))[1] for name in names]


def seats_of(match: Match) -> tuple[str, ...]:
    return by_seat(tuple(map(tuple, match.sides)))


def players(match: Match) -> list[int]:
    return _players(match.player_ids, match.side_ids, len(match.sides[0]))


def _players(stored: list[int], side_ids: list[int], side_size: int) -> list[int]:
    """Where none are stored, partners have not changed, and the sides' ids tell players apart."""
    return stored or [2 * side + partner for partner in range(side_size) for side in side_ids]


def partnerships(match: Match) -> set[frozenset[int]]:
    return set(_sides(players(match), len(match.sides)))


def _sides(seats: list[int], count: int) -> list[frozenset[int]]:
    return [frozenset(seats[side::count]) for side in range(count)]


def tally(match: Match) -> list[tuple[str, int]]:
    """The matches that each side has won. Once partners have changed, those of each player."""
    seats, count = players(match), len(match.sides)
    finished = Match.objects.filter(series=match.series, winner__isnull=False)
    winners = [
        _sides(_players(stored, ids, len(seats) // count), count)[winner]
        for stored, ids, winner in finished.values_list("player_ids", "side_ids", "winner")
        if winner is not None
    ]
    sides = _sides(seats, count)
    if set(winners) <= set(sides):
        return list(zip(map(side_name, match.sides), map(winners.count, sides), strict=True))
    won = Counter(player for side in winners for player in side)
    each = zip(seats_of(match), map(won.__getitem__, seats), strict=True)
    return sorted(each, key=lambda player: -player[1])


def rematch(match: Match) -> Match | None:
    return Match.objects.filter(idempotency_key=rematch_mark(match)).first()


def rematch_mark(match: Match) -> str:
    """What the rematch of `match` is started by."""
    return fingerprint(match.idempotency_key, "rematch")
