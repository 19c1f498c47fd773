"""Drawing and publishing rounds, and their clock."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone

from referee.matches import Record
from referee.tournaments import draws, events
from referee.tournaments.events import Event
from scoring.matches import transactions as matches
from scoring.matches.models import Entry, Match
from scoring.tournaments.eventbook import recent_eventbook
from scoring.tournaments.models import Round, Table, Tournament
from scoring.tournaments.transactions.ledger import locked, log, matches_of, refuse


def draw(tournament: Tournament, number: int) -> None:
    """Asking twice for round `number` draws it once."""
    with locked(tournament) as now:
        book = recent_eventbook(now)
        if book.draft or number <= book.current:
            return
        _draw(now, book.event)


def draw_again(tournament: Tournament, number: int, revision: int | None) -> None:
    """The latest round, as long as no card has been played in it."""
    with locked(tournament) as now:
        book = recent_eventbook(now)
        if number != book.current + bool(book.draft):
            raise refuse("tournament_changed")
        if book.draft and revision != now.revision:
            return  # a double click
        found = matches_of(now).filter(table__round__number=number)
        held = list(found.select_for_update(of=["self"]).values_list("pk", flat=True))
        begun = Entry.objects.filter(match__in=held, number__isnull=False).exists()
        if begun or any(table.totals() for table in book.round(number).tables):
            raise refuse("round_begun")
        Match.objects.filter(pk__in=held).delete()
        now.rounds.filter(number=number).delete()
        log(now, "undrawn", round=number)
        if not draws.is_over(earlier := book.event.until(number - 1)):
            _draw(now, earlier)


def swap(tournament: Tournament, revision: int | None, one: int, other: int) -> None:
    with locked(tournament) as now:
        book = recent_eventbook(now)
        drawn = {e for table in book.draft.tables for e in table.entrants} if book.draft else set()
        if revision != now.revision or not drawn >= {one, other}:
            raise refuse("tournament_changed")
        for table in Table.objects.filter(round__tournament=now, round__published=False):
            if {one, other} & set(table.entrants):
                table.entrants = list(draws.swapped(table.entrants, one, other))
                table.save()
        log(now, "swapped", round=book.current + 1, name=book.names[one], other=book.names[other])


def publish(tournament: Tournament, number: int, revision: int | None = None) -> None:
    """`revision` is the one that the organiser saw the draw at."""
    with locked(tournament) as now:
        book = recent_eventbook(now)
        if number <= book.current:
            return
        if book.draft is None or number > book.current + 1 or revision not in (None, now.revision):
            raise refuse("tournament_changed")
        open_tables(now.rounds.get(number=number), book.event, book.draft, {})
        log(now, "published", round=number)


def set_clock(tournament: Tournament, minutes: int | None) -> None:
    """Gives the current round so many minutes from now, or no limit."""
    with locked(tournament) as now:
        book = recent_eventbook(now)
        if not book.current:
            raise refuse("tournament_changed")
        ends_at = None if minutes is None else timezone.now() + timedelta(minutes=minutes)
        now.rounds.filter(number=book.current).update(ends_at=ends_at)
        for match in matches_of(now).filter(table__round__number=book.current, winner=None):
            matches.set_clock(match, ends_at, book.plan.deals)
        if minutes is None:
            log(now, "clock_off", round=book.current)
        else:
            log(now, "clock", round=book.current, minutes=minutes)


def store(tournament: Tournament, number: int, round_: events.Round) -> Round:
    stored = tournament.rounds.create(number=number, knockout=round_.knockout)
    numbers = round_.numbers()
    Table.objects.bulk_create(
        Table(round=stored, slot=slot, number=numbers.get(table.entrants), **Table.fields_of(table))
        for slot, table in enumerate(round_.tables)
    )
    return stored


def open_tables(
    stored: Round, event: Event, round_: events.Round, played: Mapping[int, Record]
) -> None:
    """Gives each table its match: the one in `played` under its slot, or a new one."""
    rows = list(stored.tables.filter(number__isnull=False).order_by("slot"))
    started = matches.start_refereed(
        [played.get(row.slot) or event.record_for(round_.tables[row.slot].seated) for row in rows]
    )
    for row, match in zip(rows, started, strict=True):
        row.match = match
    Table.objects.bulk_update(rows, ["match"], batch_size=200)
    Match.objects.filter(table__round=stored, table__result__isnull=False).update(confirmed=True)
    stored.published = True
    stored.save()


def _draw(tournament: Tournament, event: Event) -> None:
    reopened = Table.objects.filter(
        round__tournament=tournament, result__isnull=False, match__confirmed=False
    )
    if table := reopened.first():
        raise refuse("results_missing", number=table.round.number, tables=[table.number])
    if (round_ := draws.draw(event)) is None:
        raise refuse("tournament_over")
    store(tournament, len(event.rounds) + 1, round_)
    log(tournament, "drawn", round=len(event.rounds) + 1)
