"""Whatever changes a place or discards the organiser's work waits for them to confirm it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.shortcuts import get_object_or_404

from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.models import Tournament
from scoring.tournaments.presenters.effects import Effects, moves_between
from scoring.tournaments.services.changes import matches_of, opened
from scoring.web.confirming import NeedsConfirmation, unless_confirmed


@contextmanager
def confirming(
    tournament: Tournament, confirmed: int | None, ranks: bool = False
) -> Iterator[None]:
    """In mid-event places move with every result, so they count only if the change `ranks` anew."""
    book = recent_book(get_object_or_404(Tournament, pk=tournament.pk))
    if not (ranks or book.played_out or _has_swapped_draft(book)):
        yield  # nothing is at stake, so the tables need not wait for a second reading
        return
    with (
        opened(tournament) as (now, before),
        unless_confirmed(now.revision, confirmed, lambda: effects_since(before, ranks)),
    ):
        yield


def effects_since(before: TournamentBook, ranks: bool = False) -> Effects | None:
    after = recent_book(Tournament.objects.get(pk=before.tournament.pk))
    places_count = before.played_out or (ranks and before.current)
    effects = Effects(
        moves=moves_between(before, after) if places_count else (),
        goes_on=before.played_out and not after.played_out,
        swaps=_has_swapped_draft(before) and after.draft is None,
        too_late=before.played_out and after.played_out and len(after.names) > len(before.names),
    )
    return effects if any(effects) else None


@contextmanager
def keeping_swaps(tournament: Tournament) -> Iterator[None]:
    """One transaction, for a program: it may change places, but not discard work done by hand."""
    with opened(tournament) as (now, book):
        yield
        if _has_swapped_draft(book) and not now.rounds.filter(published=False).exists():
            raise NeedsConfirmation(Effects(swaps=True), now.revision)


def check_redraw(book: TournamentBook, number: int, confirmed: int | None) -> None:
    matches = matches_of(book.tournament).filter(leg__table__round__number=number)
    effects = Effects(
        swaps=book.has_swaps,
        forfeits=[book.names[e] for table in book.round(number).tables for e in table.absent],
        start_totals=matches.filter(setup__has_key="start_totals").exists(),
        clock=book.clocks.get(number) is not None,
    )
    if any(effects) and confirmed != book.tournament.revision:
        raise NeedsConfirmation(effects, book.tournament.revision)


def _has_swapped_draft(book: TournamentBook) -> bool:
    return book.draft is not None and book.has_swaps
