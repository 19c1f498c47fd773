"""Making a club of a run: the matches that the same people have played one after another."""

from collections.abc import Sequence

from django.db import transaction

from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.services import setup
from scoring.clubs.services.changes import changing
from scoring.clubs.services.matches import adopt, lock_all, remember_game_of
from scoring.matches.models import Match
from scoring.people.namesakes import told_apart


class AlreadyKept(Exception):
    """A match of the run is in another club."""


def in_a_club(match: Match) -> ClubMatch | None:
    """Any one match of its run."""
    return ClubMatch.objects.filter(match__series=match.series).first()


def roster_of(names: Sequence[str]) -> list[str]:
    """A club cannot have two members of one name."""
    return [name for (name,) in told_apart([(name,) for name in names], [])]


@transaction.atomic
def keep_run(name: str, match: Match, run: Sequence[Match], idempotency_key: str) -> Club:
    """The players of `match` become the members. A repeat gets the first club."""
    books = lock_all(run)
    if earlier := Club.objects.filter(idempotency_key=idempotency_key).first():
        return earlier
    if in_a_club(match):
        raise AlreadyKept
    [players] = [book.people for book in books if book.match == match]
    club = setup.start(name, roster_of([who.name for who in players]), idempotency_key)
    members = dict(zip((who.person for who in players), club.roster(), strict=True))
    numbers = {person: member.id for person, member in members.items()}
    with changing(club) as now:
        adopt(now, books, lambda who: numbers.get(who.person))
        remember_game_of(now, books[-1].record)
    return now
