"""Whatever changes a place or discards the organiser's work waits for them to agree."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.shortcuts import get_object_or_404

from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.models import Table, Tournament
from scoring.tournaments.presenters.effects import Effects, moves_between
from scoring.tournaments.services.changes import opened


class NeedsAgreement(Exception):
    def __init__(self, effects: Effects, revision: int) -> None:
        super().__init__("needs_agreement")
        self.effects, self.revision = effects, revision


@contextmanager
def asking_first(tournament: Tournament, agreed: int | None, ranks: bool = False) -> Iterator[None]:
    """Makes the change, looks at what it did, and rolls it back unless that was agreed to.

    In mid-event places move with every result, so they count only for a change to how it `ranks`.
    `agreed` is the revision at which the effects were shown.
    """
    book = recent_book(get_object_or_404(Tournament, pk=tournament.pk))
    if not (ranks or book.played_out or (book.draft and has_swaps(book))):
        yield  # nothing is at stake, so the tables need not wait for a second reading
        return
    with opened(tournament) as (now, before):
        swaps = bool(before.draft) and has_swaps(before)
        placed = before.played_out or (ranks and before.current)
        yield
        if agreed != now.revision:
            after = TournamentBook.of(Tournament.objects.get(pk=now.pk))
            effects = Effects(
                moves=moves_between(before, after) if placed else (),
                goes_on=before.played_out and not after.played_out,
                swaps=swaps and after.draft is None,
            )
            if any(effects):
                raise NeedsAgreement(effects, now.revision)


@contextmanager
def keeping_swaps(tournament: Tournament) -> Iterator[None]:
    """One transaction, for a program: it may change places, but not discard work done by hand."""
    with opened(tournament) as (now, book):
        swaps = bool(book.draft) and has_swaps(book)
        yield
        if swaps and not now.rounds.filter(published=False).exists():
            raise NeedsAgreement(Effects(swaps=True), now.revision)


def check_redraw(book: TournamentBook, number: int, agreed: int | None) -> None:
    rows = Table.objects.filter(round__tournament=book.tournament, round__number=number)
    effects = Effects(
        swaps=has_swaps(book),
        forfeits=[book.names[e] for table in book.round(number).tables for e in table.absent],
        start_totals=rows.filter(match__setup__has_key="start_totals").exists(),
        clock=book.clocks.get(number) is not None,
    )
    if any(effects) and agreed != book.tournament.revision:
        raise NeedsAgreement(effects, book.tournament.revision)


def has_swaps(book: TournamentBook) -> bool:
    """Whether the latest round was changed by hand after it was drawn."""
    lines = book.tournament.log.filter(kind__in=("drawn", "swapped")).order_by("pk")
    return lines.values_list("kind", flat=True).last() == "swapped"
