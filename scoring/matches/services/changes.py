"""What every change goes through: the lock, the history and the totals."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace

from django.db import connection, transaction
from django.http import Http404
from django.utils import timezone

from referee import score_match, write_record
from referee.amendments import with_time_called
from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.deals import write_deal
from referee.play.retracing import with_turn_order
from referee.score.deals import Deal
from referee.score.matches import Record
from scoring.matches import signals
from scoring.matches.history import Kind
from scoring.matches.models import Change, Entry, Match
from scoring.matches.presenters.rescoring import Rescoring
from scoring.matches.scorebook import Scorebook, recent_scorebook
from scoring.matches.scoresheet import Slot
from scoring.web import queries
from scoring.web.errors import Forbidden

_MOVED_BY_A_DEAL = ("totals", "winner", "revision", "pulse", "changed_at")
"""A new deal writes only these fields, because writing a key also rewrites its index."""


class Conflict(Exception):
    """The request was made for a state that the match is no longer in."""

    def __init__(self, code: Code, rival: Slot | None = None, **values: int) -> None:
        super().__init__(code)
        self.fault = Fault(code, (), values)
        self.rival = rival
        """The stored deal that stands where this one was meant to go."""


@contextmanager
def locked(match: Match) -> Iterator[Scorebook]:
    """The match as it is now, with every other writer waiting."""
    with transaction.atomic():
        now = _lock(match)
        book = replace(recent_scorebook(copy(now)), match=now)  # readers must not see it change
        yield _with_time_called(book) if now.time_is_up else book


def _lock(match: Match) -> Match:
    # SQLite locks no rows. There, the transaction has taken the whole database's write lock.
    for_update = " FOR UPDATE" if connection.features.has_select_for_update else ""
    found = queries.where(Match, "id = %s" + for_update, match.pk)
    if not found:
        raise Http404
    return found[0]


def _with_time_called(book: Scorebook) -> Scorebook:
    """No job watches the clock: the first request after it has run out does this."""
    match, record = book.match, with_time_called(book.record, book.score)
    match.ends_at = None
    if record != book.record:
        match.setup = setup_of(record)
        log(book, Kind.TIME, number=book.next_number)
    else:
        touch(match)
    return Scorebook.of(match)


def log(book: Scorebook, kind: Kind, **fields: object) -> None:
    """`book` is the match as it was before the change."""
    match = book.match
    after = save(match, only=_MOVED_BY_A_DEAL if kind == Kind.ENTERED else None)
    if kind != Kind.ENTERED and (unasked := Rescoring(book, after).sweeps_unasked):
        match.entries.filter(pk__in=[slot.pk for slot in unasked]).update(sweeps_unasked=True)
    Change(match=match, kind=kind, at=match.changed_at, revision=match.revision, **fields).save()


def save(match: Match, only: Sequence[str] | None = None) -> Scorebook:
    """Readers keep what they have read until the revision moves, so every write ends here."""
    book = Scorebook.of(match)
    match.totals, match.winner = list(book.score.totals), book.score.winner
    match.revision += 1
    touch(match, only)
    if not match.in_tournament:
        signals.rescored.send(Match, book=book)
    return book


def setup_of(record: Record) -> dict[str, object]:
    return write_record(replace(record, deals=()))


def fields_of(record: Record) -> dict[str, object]:
    score, times = score_match(record), (deal.at for deal in record.deals if deal.at)
    return {
        "setup": setup_of(record),
        "started_at": record.started or min(times, default=timezone.now()),
        "totals": list(score.totals),
        "winner": score.winner,
    }


def entry_for(match: Match, deal: Deal, number: int | None) -> Entry:
    return Entry(match=match, number=number, client_id=deal.id or "", deal=write_deal(deal))


def replace_entry(book: Scorebook, old: Slot, deal: Deal) -> None:
    book.match.entries.filter(pk=old.pk).update(number=None)
    new = entry_for(book.match, replace(deal, at=deal.at or book.deal(old.number).at), old.number)
    new.save()
    log(book, Kind.CORRECTED, number=old.number, before_id=old.pk, after=new)


def pin_turn_orders(book: Scorebook) -> None:
    """Before deals are renumbered, for those with moves that do not say who made them."""
    for slot, deal, scored in zip(book.entries, book.record.deals, book.score.deals, strict=True):
        if (pinned := with_turn_order(deal, book.record, scored.dealer)) != deal:
            book.match.entries.filter(pk=slot.pk).update(deal=write_deal(pinned))


def touch(match: Match, only: Sequence[str] | None = None) -> None:
    """Makes open pages look again, for a change that leaves the record as it was."""
    match.pulse += 1
    match.changed_at = timezone.now()
    match.save(update_fields=only)


def check_open(book: Scorebook) -> None:
    if book.match.confirmed:
        raise Forbidden(Code.RESULT_CONFIRMED)
