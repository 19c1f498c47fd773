"""Drawing and publishing rounds, and their clock."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.utils import timezone

from referee.fault_codes import Code
from referee.tournaments import draws, records
from scoring.matches import transactions as matches
from scoring.matches.models import Entry, Match
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Round, Table, Tournament
from scoring.tournaments.transactions import tables
from scoring.tournaments.transactions.changes import (
    locked,
    log,
    matches_of,
    opened,
    prepared,
    refuse,
)
from scoring.web.locking import in_turns


def draw(tournament: Tournament, number: int) -> None:
    """Asking twice for round `number` draws it once."""
    draw_from = _drawer(tournament)

    def work(book: TournamentBook) -> records.Round | None:
        return None if book.draft or number <= book.current else draw_from(book.record)

    with prepared(tournament, work) as (now, book, round_):
        if round_:
            _store_draw(now, book.current + 1, round_)


def draw_again(tournament: Tournament, number: int, revision: int | None) -> None:
    """The latest round, as long as no card has been played in it."""
    draw_from = _drawer(tournament)

    def work(book: TournamentBook) -> records.Round | None:
        if number != book.current + bool(book.draft):
            raise refuse(Code.TOURNAMENT_CHANGED)
        if any(table.totals() for table in book.round(number).tables):
            raise refuse(Code.ROUND_BEGUN)
        earlier = book.record.until(number - 1)
        return None if draws.is_over(earlier) else draw_from(earlier)

    with prepared(tournament, work) as (now, book, round_):
        if book.draft and revision != now.revision:
            return  # a double click
        found = matches_of(now).filter(table__round__number=number)
        held = list(found.select_for_update(of=["self"]).values_list("pk", flat=True))
        if Entry.objects.filter(match__in=held, number__isnull=False).exists():
            raise refuse(Code.ROUND_BEGUN)
        now.rounds.filter(number=number).delete()
        Match.objects.filter(pk__in=held).only("pk").delete()
        log(now, "undrawn", round=number)
        if round_:
            _store_draw(now, number, round_)


def swap(tournament: Tournament, revision: int | None, one: int, other: int) -> None:
    with opened(tournament) as (now, book):
        drawn = {e for table in book.draft.tables for e in table.entrants} if book.draft else set()
        if revision != now.revision or not drawn >= {one, other}:
            raise refuse(Code.TOURNAMENT_CHANGED)
        for table in Table.objects.filter(round__tournament=now, round__published=False):
            if {one, other} & set(table.entrants):
                table.entrants = list(draws.swapped(table.entrants, one, other))
                table.save()
        log(now, "swapped", round=book.current + 1, name=book.names[one], other=book.names[other])


def publish(tournament: Tournament, number: int, revision: int | None = None) -> None:
    """`revision` is the one that the organiser saw the draw at."""

    def work(book: TournamentBook) -> list[tables.Laid] | None:
        if number <= book.current:
            return None
        seen = revision in (None, book.tournament.revision)
        row = book.tournament.rounds.filter(number=number).first()
        if book.draft is None or row is None or not seen:
            raise refuse(Code.TOURNAMENT_CHANGED)
        return list(tables.laid(row, book.draft, book.record))

    with prepared(tournament, work) as (now, _, laid):
        if laid is not None:
            # Writing the rows anew is many times quicker than giving each its match.
            Table.objects.filter(round__tournament=now, round__number=number).delete()
            tables.store(laid)
            now.rounds.filter(number=number).update(published=True)
            log(now, "published", round=number)


def set_clock(tournament: Tournament, minutes: int | None) -> None:
    """Gives the current round so many minutes from now, or no limit."""
    with opened(tournament) as (now, book):
        if not book.current:
            raise refuse(Code.TOURNAMENT_CHANGED)
        ends_at = None if minutes is None else timezone.now() + timedelta(minutes=minutes)
        now.rounds.filter(number=book.current).update(ends_at=ends_at)
        playing = matches_of(now).filter(table__round__number=book.current)
        called = matches.set_clocks(playing, ends_at, book.settings.deals)
        if minutes is None:
            log(now, "clock_off", round=book.current)
        else:
            log(now, "clock", round=book.current, minutes=minutes)
    in_turns(called, partial(_play_on, tournament, book.settings.deals))


def _play_on(tournament: Tournament, max_deals: int | None, match: Match) -> None:
    """By the round's clock as it is now, which may have been set again."""
    with locked(tournament):
        for round_ in Round.objects.filter(tables__match=match):
            matches.play_on(match, round_.ends_at, max_deals)


def _drawer(tournament: Tournament) -> Callable[[records.Tournament], records.Round]:
    """A call from a table moves the revision, but is no reason to work a long draw out again."""
    known: list[tuple[records.Tournament, records.Round | None]] = []

    def draw_from(record: records.Tournament) -> records.Round:
        _check_none_reopened(tournament, len(record.rounds))
        if not known or known[-1][0] != record:
            known.append((record, draws.draw(record)))
        if (round_ := known[-1][1]) is None:
            raise refuse(Code.TOURNAMENT_OVER)
        return round_

    return draw_from


def _check_none_reopened(tournament: Tournament, until: int) -> None:
    reopened = Table.objects.filter(result__isnull=False, match__confirmed=False)
    if table := reopened.filter(round__tournament=tournament, round__number__lte=until).first():
        raise refuse(Code.RESULTS_MISSING, number=table.round.number, tables=[table.number])


def _store_draw(tournament: Tournament, number: int, round_: records.Round) -> None:
    row = tournament.rounds.create(number=number, knockout=round_.knockout)
    Table.objects.bulk_create(tables.drawn(row, round_))
    log(tournament, "drawn", round=number)
