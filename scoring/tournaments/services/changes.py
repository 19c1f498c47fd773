"""What every change goes through: the lock and the log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from scoring.matches.models import Match
from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.models import Tournament

T = TypeVar("T")


@contextmanager
def locked(tournament: Tournament) -> Iterator[Tournament]:
    """The tournament as it is now, with every other writer waiting."""
    with transaction.atomic():
        now = get_object_or_404(Tournament.objects.select_for_update(), pk=tournament.pk)
        now.reached_by = tournament.reached_by
        yield now


@contextmanager
def prepared(
    tournament: Tournament, work: Callable[[TournamentBook], T]
) -> Iterator[tuple[Tournament, TournamentBook, T]]:
    """Like `locked`, but the tournament is read, and `work` done on it, before the lock is taken.

    If it changes meanwhile, that is done again. The organiser waits, and the tables do not.
    """
    while True:
        book = recent_book(get_object_or_404(Tournament, pk=tournament.pk))
        done = work(book)
        with locked(tournament) as now:
            if now.revision == book.tournament.revision:
                yield now, book, done
                return


@contextmanager
def opened(tournament: Tournament) -> Iterator[tuple[Tournament, TournamentBook]]:
    with prepared(tournament, lambda book: book.stored_names) as (now, book, _):
        yield now, book


def log(tournament: Tournament, kind: str, **details: object) -> None:
    """Readers keep what they have read until the revision moves, so every write ends here."""
    tournament.revision += 1
    tournament.changed_at = timezone.now()
    tournament.save()
    noted = {name: str(value) for name, value in details.items() if value != ""}
    noted["link"] = tournament.reached_by.value
    tournament.log.create(kind=kind, at=tournament.changed_at, details=noted)


def drop_draft(tournament: Tournament) -> None:
    """A draw that is not published yet must not outlive what it was made from."""
    for draft in tournament.rounds.filter(published=False):
        draft.delete()
        log(tournament, "undrawn", round=draft.number)


def matches_of(tournament: Tournament) -> QuerySet[Match]:
    return Match.objects.filter(table__round__tournament=tournament)
