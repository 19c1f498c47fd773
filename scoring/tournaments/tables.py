"""Reading what goes on at the tables, which moves without the tournament's revision."""

from functools import lru_cache
from operator import attrgetter

from django.db.models import Q, Sum

from referee.tournaments.best_of import leg_in_play, leg_of
from scoring.matches.history import Kind
from scoring.matches.models import Change, Match
from scoring.matches.presenters.history import SavedRuling
from scoring.matches.scorebook import change_of
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Table, Tournament
from scoring.tournaments.presenters.desk import Desk
from scoring.tournaments.presenters.seatings import (
    AtTable,
    LiveMatch,
    TableLine,
    seats_of,
    table_lines,
)

MOST_RULINGS = 3


AtTables = dict[tuple[int, int], AtTable]
"""By their numbers in the hall, and their legs."""


def at_tables(tournament: Tournament, round_number: int) -> AtTables:
    rows = Table.objects.filter(round__tournament=tournament, round__number=round_number)
    columns = [*AtTable._fields[1:], *(f"match__{name}" for name in LiveMatch._fields)]
    return {
        (number, leg): AtTable(LiveMatch(*match) if match[0] else None, call, note, same_phone)
        for number, leg, call, note, same_phone, *match in rows.values_list(
            "number", "leg", *columns
        )
    }


def at_tables_when_changed(book: TournamentBook) -> AtTables:
    """Will do for a page that shows no running totals, and that a whole hall asks for."""
    row = book.tournament
    return _at_tables_at(row, book.current, row.key, row.revision, row.changed_at)


@lru_cache(maxsize=4)
def _at_tables_at(tournament: Tournament, number: int, *version: object) -> AtTables:
    return at_tables(tournament, number)


def round_lines(book: TournamentBook, number: int, live: bool = False) -> list[TableLine]:
    return table_lines(book, number, at_tables(book.tournament, number), live)


def leg_lines(book: TournamentBook, number: int) -> list[TableLine]:
    """Each match of a published round, needed or not."""
    rows = Table.objects.filter(round__tournament=book.tournament, round__number=number)
    found = rows.exclude(match=None).select_related("round", "match").order_by("number", "leg")
    return [line_for(book, row) for row in found]


def line_for(book: TournamentBook, row: Table) -> TableLine:
    """Of a best of three, the one leg."""
    table = leg_of(book.round(row.round.number).tables[row.slot], row.leg)
    match = LiveMatch(*attrgetter(*LiveMatch._fields)(row.match)) if row.match else None
    now = AtTable(match, row.call, row.call_note, row.same_phone)
    seats, leg = seats_of(book, table, match), row.leg if row.best_of > 1 else None
    return TableLine(row.round.number, row.number, table, seats, now=now, leg=leg)


def rulings_at(row: Table) -> list[SavedRuling]:
    if row.match is None:
        return []
    saved = Change.objects.filter(match=row.match, kind=Kind.RULING).order_by("-pk")
    return [SavedRuling.of(change_of(one), row.match.watch_key) for one in saved[:MOST_RULINGS]]


def desk_of(book: TournamentBook) -> Desk:
    number = book.current + bool(book.draft)
    wanting = ~Q(call="") | Q(result__isnull=False, match__confirmed=False)
    for earlier, round_ in enumerate(book.record.rounds[:-1], 1):
        for at, table in round_.numbered() if round_.knockout else ():
            if table.is_open:  # a correction has made a best of three level
                wanting |= Q(round__number=earlier, number=at, leg=leg_in_play(table))
    rows = Table.objects.filter(wanting, round__tournament=book.tournament)
    rows = rows.filter(round__number__lte=book.current).select_related("round", "match")
    between_rounds = not (book.draft or book.under_way)
    return Desk(
        book,
        number,
        round_lines(book, number, live=True) if number else [],
        [(line_for(book, row), rulings_at(row)) for row in rows.order_by("pk")],
        between_rounds and book.tournament.log.latest("pk").kind == "undrawn",
    )


def desk_pulse(tournament: Tournament) -> str:
    """Moves with the tournament and with any match of it that is still open."""
    playing = Match.objects.filter(table__round__tournament=tournament, confirmed=False)
    return f"{tournament.revision}-{playing.aggregate(pulses=Sum('pulse'))['pulses'] or 0}"
