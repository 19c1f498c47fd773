"""Making a club of a run: the matches that the same people have played one after another."""

from collections.abc import Sequence

from django.db import transaction

from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.services import members
from scoring.clubs.services.matches import adopt, remember_game_of
from scoring.matches import series
from scoring.matches import services as matches
from scoring.matches.models import Match
from scoring.tournaments.lists.namesakes import told_apart


class AlreadyKept(Exception):
    """A match of the run is in another club."""


def in_a_club(match: Match) -> ClubMatch | None:
    """Any one match of its run."""
    return ClubMatch.objects.filter(match__series=match.series).first()


def roster_of(match: Match) -> list[str]:
    """By seat. A club cannot have two members of one name."""
    seats = [(name,) for name in series.seats_of(match)]
    return [name for (name,) in told_apart(seats, [])]


@transaction.atomic
def keep_run(name: str, match: Match, run: Sequence[Match], idempotency_key: str) -> Club:
    """The players of `match` become the members. A repeat gets the first club."""
    books = []
    for one in sorted(run, key=lambda one: one.pk):
        with matches.locked(one) as book:
            books.append(book)
    club, new = Club.objects.get_or_create(idempotency_key=idempotency_key, defaults={"name": name})
    if not new:
        return club
    if in_a_club(match):
        raise AlreadyKept
    # By player id, which stays the same through a change of seat, partner or spelling.
    numbers = [member.number for member in members.enrol(club, roster_of(match))]
    member_of = dict(zip(series.players(match), numbers, strict=True))
    for book in books:
        seats = [member_of.get(player) for player in series.players(book.match)]
        count = len(book.sides)
        adopt(club, book, tuple(tuple(seats[side::count]) for side in range(count)))
    remember_game_of(club, books[-1].record)
    club.save()
    return club
