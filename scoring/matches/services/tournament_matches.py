"""What a tournament does to the matches at its tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from threading import Lock

from django.db.models import F
from django.utils import timezone

from referee.score.matches import Record
from scoring.matches import signals
from scoring.matches.history import Kind
from scoring.matches.models import Match, MatchQuerySet, Result
from scoring.matches.results import MatchResult, Status
from scoring.matches.scorebook import Scorebook, recent_scorebook
from scoring.matches.services.changes import locked, log, save, setup_of, store_result, touch
from scoring.matches.services.seats import set_people
from scoring.people.mentions import mention, mentions_by_side
from scoring.people.who import Who

_calling = Lock()


def reseat(match: Match, record: Record, people: Sequence[Who]) -> bool:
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
        set_people(match, people)
        before = mentions_by_side(book.people, len(was.sides))
        after = mentions_by_side(people, len(record.sides))
        log(book, Kind.RESEATED, details={"before": before, "after": after})
        return True


def substitute(match: Match, people: Sequence[Who]) -> None:
    """Other people play for the same entrants. The deals and the result stay with the seats."""
    with locked(match) as book:
        if list(people) == list(book.people):
            return
        set_people(book.match, people)
        dealer = book.record.first_dealer
        details = {
            "before": {"seats": [mention(who) for who in book.people], "first_dealer": dealer},
            "after": {"seats": [mention(who) for who in people], "first_dealer": dealer},
            "came_from": list(range(len(people))),
        }
        log(book, Kind.PLAYERS, details=details)
        signals.result_changed.send(Match, book=Scorebook.of(book.match))


def confirm_results(results: Mapping[int, MatchResult]) -> None:
    """By the ids of their matches, which stay locked until the caller's transaction ends."""
    found = Match.objects.filter(pk__in=results)
    ids = list(found.order_by("pk").select_for_update().values_list("pk", flat=True))
    found.update(pulse=F("pulse") + 1, changed_at=timezone.now())
    Result.objects.bulk_create(
        [Result(match_id=pk, **results[pk]._asdict() | {"status": Status.CONFIRMED}) for pk in ids],
        update_conflicts=True,
        unique_fields=["match"],
        update_fields=MatchResult._fields,
    )
    signals.results_confirmed.send(Match, match_ids=ids)


def reopen_result(book: Scorebook, result: MatchResult) -> None:
    """Under the match's lock."""
    touch(book.match)
    store_result(book, result._replace(status=Status.REOPENED))


def take_result_back(book: Scorebook) -> None:
    """Under the match's lock. Its result is again whatever its deals give."""
    touch(book.match)
    store_result(book, MatchResult.of_deals(book.score))


def release(match: Match) -> None:
    """It is no part of a tournament any more."""
    with locked(match) as book:
        book.match.in_tournament = False
        book.match.ends_at = None
        take_result_back(book)


def set_clocks(
    matches: MatchQuerySet, ends_at: datetime | None, max_deals: int | None
) -> list[Match]:
    """For the unconfirmed. Returns those where time was called, which need `play_on`."""
    playing = matches.unconfirmed().select_for_update(of=["self"])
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
        if book.is_confirmed:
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
