"""What every change goes through: the lock, the log, and dropping a draw that no longer fits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from referee.tournaments.draw_inputs import draw_inputs
from scoring.matches.models import Match, MatchQuerySet
from scoring.people.mentions import save_line, save_lines
from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.models import LogLine, Tournament
from scoring.web import queries
from scoring.web.log import as_details

T = TypeVar("T")

CHANGES_THE_DRAW = {"drawn", "undrawn", "swapped", "fixed_table", "settings"}
"""After a change of these kinds, a page that showed the draw is out of date."""


@contextmanager
def locked(tournament: Tournament) -> Iterator[Tournament]:
    """The tournament as it is now, with every other writer waiting.

    `touch` saves the whole row. So when one change calls another, the outer one must not save its
    own copy afterwards.

    A draw that is not published yet is dropped if the change alters what it was made from.
    """
    with transaction.atomic():
        now = _lock(tournament)
        before = recent_book(now) if _has_draft(now) else None
        yield now
        if before and _has_draft(now):
            _drop_draft_if_stale(before, _lock(tournament))


def _lock(tournament: Tournament) -> Tournament:
    now = get_object_or_404(Tournament.objects.select_for_update(), pk=tournament.pk)
    now.via = tournament.via
    return now


def _has_draft(tournament: Tournament) -> bool:
    sql = "SELECT 1 FROM tournaments_round WHERE tournament_id = %s AND NOT published"
    return bool(queries.rows(sql, tournament.pk))


def _drop_draft_if_stale(before: TournamentBook, now: Tournament) -> None:
    if now.revision == before.tournament.revision:
        return
    after = TournamentBook.of(now, with_draft=False)  # it may seat somebody who has gone
    same_inputs = draw_inputs(after.record) == draw_inputs(before.record)
    reopened = any(
        not disputed and place not in before.unsettled
        for place, disputed in after.unsettled.items()
    )
    if reopened or not same_inputs:
        drop_round(now, after.current + 1)


def drop_round(tournament: Tournament, number: int) -> None:
    tournament.rounds.filter(number=number).delete()
    tournament.draw_dropped = True
    log(tournament, "undrawn", round=number)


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
    touch(tournament, changes_the_draw=kind in CHANGES_THE_DRAW)
    noted = as_details(**details, link=tournament.via)
    save_line(LogLine(tournament=tournament, kind=kind, at=tournament.changed_at, details=noted))


def log_each(tournament: Tournament, lines: Sequence[tuple[str, Mapping[str, object]]]) -> None:
    """As `log`, for many kinds and their details. None of them may change the draw."""
    touch(tournament)
    at, link = tournament.changed_at, tournament.via
    save_lines(
        [
            LogLine(tournament=tournament, kind=kind, at=at, details=as_details(**noted, link=link))
            for kind, noted in lines
        ]
    )


def touch(tournament: Tournament, changes_the_draw: bool = False) -> None:
    tournament.revision += 1
    tournament.changed_at = timezone.now()
    if changes_the_draw:
        tournament.draw_revision = tournament.revision
    tournament.save()


def matches_of(tournament: Tournament) -> MatchQuerySet:
    return Match.objects.filter(leg__table__round__tournament=tournament)
