"""What every change goes through: the lock, the history and the totals."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace

from django.db import connection, transaction
from django.http import Http404
from django.utils import timezone

from referee import write_record
from referee.amendments import with_time_called
from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.deals import write_deal
from referee.play.retracing import with_turn_order
from referee.score.deals import Deal
from referee.score.matches import Record
from scoring.matches import signals
from scoring.matches.history import Kind
from scoring.matches.models import Change, Entry, Match, Result
from scoring.matches.presenters.rescoring import Rescoring
from scoring.matches.results import MatchResult
from scoring.matches.scorebook import Scorebook, recent_scorebook
from scoring.matches.scoresheet import Slot
from scoring.people.mentions import save_line
from scoring.web import queries
from scoring.web.errors import Conflict, Forbidden

_MOVED_BY_A_DEAL = ("totals", "played_out", "revision", "pulse", "changed_at")
"""A new deal writes only these fields, because writing a key also rewrites its index."""


class OutOfDate(Conflict):
    """The request was made for a state that the match is no longer in."""

    def __init__(self, code: Code, rival: Slot | None = None, **values: int) -> None:
        self.fault = Fault(code, (), values)
        super().__init__(self.fault)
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
    line = Change(match=match, kind=kind, at=match.changed_at, revision=match.revision, **fields)
    save_line(line)


def save(match: Match, only: Sequence[str] | None = None) -> Scorebook:
    """Readers keep what they have read until the revision moves, so every write ends here."""
    book = Scorebook.of(match)
    match.totals = list(book.score.totals)
    match.played_out = book.score.winner is not None
    match.revision += 1
    touch(match, only)
    if book.result and book.result.is_agreed:
        return book
    result = MatchResult.of_deals(book.score)
    return store_result(book, result) if result or book.result else book


def store_result(book: Scorebook, result: MatchResult | None) -> Scorebook:
    """Returns the book with the new one. Only `confirm_results` also changes a stored result."""
    stored = Result.objects.filter(match=book.match)
    if result is None:
        stored.delete()
    elif book.result is None:
        Result.objects.create(match_id=book.match.pk, **result._asdict())
    elif result != book.result:
        stored.update(**result._asdict())
    after = replace(book, result=result)
    signals.result_changed.send(Match, book=after)
    return after


def setup_of(record: Record) -> dict[str, object]:
    setup = write_record(replace(record, deals=()))
    del setup["sides"]
    for stint in setup.get("earlier", ()):
        del stint["sides"], stint["until"]
    return setup


def store_setup(book: Scorebook, record: Record) -> None:
    """For what changes along with a deal. The caller logs that deal afterwards."""
    if record != book.record:
        book.match.setup = setup_of(record)
        book.match.save(update_fields=["setup"])


def entry_for(match: Match, deal: Deal, number: int | None, stint: int) -> Entry:
    written = write_deal(deal)
    return Entry(match=match, number=number, stint=stint, client_id=deal.id or "", deal=written)


def replace_entry(book: Scorebook, old: Slot, deal: Deal) -> None:
    book.match.entries.filter(pk=old.pk).update(number=None)
    was = book.deal(old.number)
    dealer = was.dealer if deal.dealer is None else deal.dealer
    deal = replace(deal, at=deal.at or was.at, dealer=dealer)
    new = entry_for(book.match, deal, old.number, book.at(old.number).stint)
    new.corrects_id = old.pk
    new.save()
    log(book, Kind.CORRECTED, number=old.number, before_id=old.pk, after=new)


def pin_turn_orders(book: Scorebook) -> None:
    """Before deals are renumbered, for those with moves that do not say who made them."""
    for slot, deal, scored in zip(book.entries, book.record.deals, book.score.deals, strict=True):
        if (pinned := with_turn_order(deal, book.at(slot.number).record, scored.dealer)) != deal:
            book.match.entries.filter(pk=slot.pk).update(deal=write_deal(pinned))


def touch(match: Match, only: Sequence[str] | None = None) -> None:
    """Makes open pages look again, for a change that leaves the record as it was."""
    match.pulse += 1
    match.changed_at = timezone.now()
    match.save(update_fields=only)


def check_revision(book: Scorebook, revision: int | None) -> None:
    if revision not in (None, book.match.revision):
        raise OutOfDate(Code.MATCH_CHANGED)


def check_open(book: Scorebook) -> None:
    if book.is_confirmed:
        raise Forbidden(Code.RESULT_CONFIRMED)
