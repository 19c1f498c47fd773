"""Bringing an export in. It is written in short turns, and stays hidden until it is whole."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.db import IntegrityError, models, transaction
from django.http import Http404
from django.utils import timezone

from referee.formats.tournament_rounds import NOTHING
from referee.formats.tournament_settings import write_settings
from referee.formats.tournaments import Export
from scoring.keys import new_key
from scoring.tournaments.models import Entrant, LogLine, Penalty, Tournament
from scoring.tournaments.services import tables
from scoring.tournaments.services.changes import log
from scoring.tournaments.services.deleting import clear_away
from scoring.web.locking import batches, in_turns

ROWS_AT_ONCE = 200


def restore(export: Export, idempotency_key: str | None = None) -> Tournament:
    """As a new tournament, with new links. A repeat of `idempotency_key` gets the first one."""
    earlier = Tournament.objects.filter(
        idempotency_key=(idempotency_key := idempotency_key or new_key())
    )
    if tournament := earlier.first():
        return tournament
    settings = write_settings(export.tournament.settings)
    tournament = Tournament.objects.create(
        name=export.name,
        settings=settings,
        play_offs=export.tournament.play_offs,
        sign_up_open=export.door.open,
        cap=export.door.cap,
        hidden=True,
        **export.occasion._asdict(),
    )
    try:
        in_turns(_steps(tournament, export), partial(_take, tournament))
        with suppress(IntegrityError), transaction.atomic():  # a repeat may have finished first
            tournament.hidden, tournament.idempotency_key = False, idempotency_key
            _take(tournament, partial(log, tournament, "imported"))
    finally:
        clear_away(Tournament.stored.filter(pk=tournament.pk))
    return earlier.get()


def _take(tournament: Tournament, step: Callable[[], object]) -> None:
    # The time tells an import under way from one that a crash left behind.
    if not Tournament.stored.filter(pk=tournament.pk).update(changed_at=timezone.now()):
        raise Http404
    step()


def _steps(tournament: Tournament, export: Export) -> Iterator[Callable[[], object]]:
    record = export.tournament
    entrants = {
        entrant.id: Entrant(
            tournament=tournament,
            number=entrant.id,
            seed=seed,
            arrived=entrant.id in export.door.arrived,
            waits=export.door.waiting.get(entrant, ""),
            **{name: value for name, value in entrant._asdict().items() if name != "id"},
        )
        for seed, entrant in enumerate((*record.entrants, *export.door.waiting), 1)
    }
    yield from _inserts(iter(entrants.values()))
    yield from _inserts(
        Penalty(entrant=entrants[entrant], points=points, reason=reason)
        for entrant, points, reason in (*record.penalties, *export.door.penalties)
    )
    for index, round_ in enumerate(record.rounds):
        row = tables.round_row(tournament, index + 1, round_)
        played = export.played.get(index, NOTHING)
        row.published, row.ends_at = True, played.ends_at
        yield row.save
        laid = tables.laid(row, round_, record, played)
        for batch in batches(laid, ROWS_AT_ONCE, tables.Laid.rows):
            yield partial(tables.store, batch)
    if export.draft:
        yield partial(tables.store_draft, tournament, len(record.rounds) + 1, export.draft)
    yield from _inserts(
        LogLine(tournament=tournament, at=_moment(at), kind=kind, details=details)
        for at, kind, details in export.log
    )


def _inserts(rows: Iterator[models.Model]) -> Iterator[Callable[[], object]]:
    for batch in batches(rows, ROWS_AT_ONCE):
        model: Any = type(batch[0])
        yield partial(model.objects.bulk_create, batch)


def _moment(text: str) -> datetime:
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    return timezone.now()
