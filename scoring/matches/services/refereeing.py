"""What a tournament does to the matches at its tables."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from threading import Lock
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from referee.score.matches import Record
from referee.seating import Sides
from scoring.matches import signals
from scoring.matches.history import Kind
from scoring.matches.models import Change, Entry, Match
from scoring.matches.scorebook import Scorebook, recent_scorebook
from scoring.matches.services.changes import (
    entry_for,
    fields_of,
    locked,
    log,
    save,
    setup_of,
    touch,
)

_calling = Lock()


class Unstored(NamedTuple):
    match: Match
    entries: list[Entry]


def for_referee(record: Record, confirmed: bool = False) -> Unstored:
    side_ids = list(range(len(record.sides)))
    match = Match(**fields_of(record), side_ids=side_ids, in_tournament=True, confirmed=confirmed)
    return Unstored(match, [entry_for(match, deal, n) for n, deal in enumerate(record.deals, 1)])


def start_in_tournament(started: Sequence[Unstored]) -> None:
    """A whole round in three queries."""
    Match.objects.bulk_create(match for match, _ in started)
    Entry.objects.bulk_create(entry for _, entries in started for entry in entries)
    Change.objects.bulk_create(
        Change(match=match, kind=Kind.STARTED, number=len(entries)) for match, entries in started
    )


def rename_sides(match: Match, sides: Sides) -> None:
    with locked(match) as book:
        if sides != book.record.sides:
            book.match.setup = setup_of(replace(book.record, sides=sides))
            signals.decided.send(Match, book=save(book.match))


def reseat(match: Match, record: Record) -> bool:
    """Other entrants can sit down only until a deal is entered. The links stay good."""
    with locked(match) as book:
        if book.entries:
            return False
        was, match = book.record, book.match
        match.changes.exclude(before=None, after=None).delete()
        match.entries.all().delete()  # removed ones, which fit the new sides no longer
        match.own_piles.all().delete()
        staying = dict(zip(was.sides, was.totals_at_start, strict=True))
        record = record.with_start_totals([staying.get(side, 0) for side in record.sides])
        match.setup = setup_of(replace(record, max_deals=was.max_deals, started=was.started))
        match.side_ids = list(range(len(record.sides)))
        log(book, Kind.RESEATED, details={"before": was.sides, "after": record.sides})
        return True


def set_confirmed(match: Match, confirmed: bool) -> None:
    with locked(match) as book:
        book.match.confirmed = confirmed
        touch(book.match)
        signals.decided.send(Match, book=book)


def release(match: Match) -> None:
    """It is no part of a tournament any more."""
    with locked(match) as book:
        book.match.in_tournament, book.match.confirmed, book.match.ends_at = False, False, None
        touch(book.match)
        signals.decided.send(Match, book=book)


def set_clocks(
    matches: QuerySet[Match], ends_at: datetime | None, max_deals: int | None
) -> list[Match]:
    """For the unconfirmed. Returns those where time was called, which need `play_on`."""
    playing = matches.filter(confirmed=False).select_for_update(of=["self"])
    called: list[Match] = []
    uncalled: list[Match] = []
    for match in playing.only("setup"):
        (uncalled if match.setup.get("max_deals") == max_deals else called).append(match)
    Match.objects.filter(pk__in=[match.pk for match in uncalled]).update(
        ends_at=ends_at, pulse=F("pulse") + 1, changed_at=timezone.now()
    )
    return called


def play_on(match: Match, ends_at: datetime | None, max_deals: int | None) -> None:
    """`max_deals` is the limit without a clock, which comes back."""
    with locked(match) as book:
        if book.match.confirmed:
            return
        book.match.ends_at = ends_at
        if book.score.winner is None and max_deals != book.record.max_deals:
            book.match.setup = setup_of(replace(book.record, max_deals=max_deals))
            save(book.match)
        else:
            touch(book.match)


def call_time(match: Match, skip_if_busy: bool = False) -> Scorebook:
    """A whole hall polls at this moment. Were all to queue for the lock, no Save would get it."""
    book = recent_scorebook(match)
    if not _calling.acquire(blocking=not skip_if_busy):
        return book  # the next poll tries again
    try:
        with locked(match) as book:
            return book
    finally:
        _calling.release()
