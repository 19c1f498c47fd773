"""A series is a run of matches between the same people, with a running tally."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import F, Q, QuerySet, Value

from referee.seating import Sides, by_seat, sides_of
from scoring.keys import fingerprint
from scoring.matches import hooks
from scoring.matches.models import EarlierWin, Match, Seat
from scoring.matches.scorebook import Scorebook
from scoring.matches.scoresheet import Scoresheet


def _folded(players: Iterable[str]) -> frozenset[str]:
    return frozenset(name.casefold() for name in players)


def line_up(sides: Iterable[Iterable[str]]) -> frozenset[frozenset[str]]:
    """The same for the same sides, however they sit."""
    return frozenset(map(_folded, sides))


def prequel(matches: Iterable[Match], game: str, sides: Sides) -> Match | None:
    """The first of `matches` with the same names in as many sides, whoever is whose partner."""
    for match in matches:
        same_game = match.game == game and len(match.sides) == len(sides)
        if same_game and _folded(by_seat(match.sides)) == _folded(by_seat(sides)):
            return match
    return None


def side_ids(sides: Sides, earlier: Scoresheet | None) -> list[int]:
    """A side keeps its id through a series, and with it its colour."""
    if earlier is None or line_up(earlier.record.sides) != line_up(sides):
        return list(range(len(sides)))
    return _carried(map(_folded, sides), map(_folded, earlier.record.sides), earlier.side_ids)


def same_people(sides: Sides, earlier: Scoresheet) -> list[int] | None:
    """By their new seats. None if a name has been changed since `prequel` compared them."""
    folded = [name.casefold() for name in by_seat(sides)]
    folded_before = [who.name.casefold() for who in earlier.people]
    if sorted(folded) != sorted(folded_before):
        return None
    return _carried(folded, folded_before, [who.person for who in earlier.people])


def _carried(names: Iterable[object], before: Iterable[object], ids: Sequence[int]) -> list[int]:
    """The id that each name had before. Two of the same name get theirs in order."""
    waiting = defaultdict(list)
    for name, id_ in zip(before, ids, strict=True):
        waiting[name].append(id_)
    return [waiting[name].pop(0) for name in names]


def partnerships(book: Scoresheet) -> list[frozenset[int]]:
    """The people of each side."""
    people = [who.person for who in book.people]
    return [frozenset(side) for side in sides_of(people, len(book.record.sides))]


def tally(book: Scorebook) -> list[tuple[str, int]]:
    """The matches that each side has won. Once partners have changed, those of each player."""
    winners = list(_winners(book.match).values())
    sides = partnerships(book)
    seated = frozenset().union(*sides)
    if all(side in sides or side.isdisjoint(seated) for side in winners):
        return [(side.name, winners.count(sides[side.number])) for side in book.sides]
    won = Counter(person for side in winners for person in side)
    each = [(who.name, won[who.person]) for who in book.people]
    return sorted(each, key=lambda name_and_wins: -name_and_wins[1])


def _winners(match: Match) -> dict[tuple[int, int], frozenset[int]]:
    """In its run. By a match's id, and 0 for its own win or the number of one that it carries."""
    seats = Seat.objects.filter(match__series=match.series, match__result__winner=F("side"))
    seats = seats.exclude(match__in=hooks.OTHER_VERSIONS(match))
    earlier = EarlierWin.objects.filter(match__series=match.series)
    rows = seats.values_list("match", Value(0), "person").union(
        earlier.values_list("match", "number", "person"), all=True
    )
    winners: dict[tuple[int, int], frozenset[int]] = defaultdict(frozenset)
    for match_id, number, person in rows:
        winners[match_id, number] |= {person}
    return winners


def other_wins_by_seat(book: Scorebook) -> list[list[int]]:
    """For each other match of the run that any of its players won, the seats that they have now."""
    wins = (
        [seat for seat, who in enumerate(book.people) if who.person in winners]
        for win, winners in sorted(_winners(book.match).items())
        if win != (book.match.pk, 0)
    )
    return [seats for seats in wins if seats]


def earlier_matches(match: Match) -> QuerySet[Match]:
    """The latest first. A restored backup may give an early match a late id."""
    started = match.started_at
    is_earlier = Q(started_at__lt=started) | Q(started_at=started, pk__lt=match.pk)
    run = Match.objects.filter(series=match.series).exclude(pk__in=hooks.OTHER_VERSIONS(match))
    return run.filter(is_earlier).order_by("-started_at", "-pk")


def rematch(match: Match) -> Match | None:
    return Match.objects.filter(idempotency_key=rematch_key(match)).first()


def rematch_key(match: Match) -> str:
    """The idempotency key of its rematch, so that everyone who asks gets the same one."""
    return fingerprint(match.idempotency_key, "rematch")
