"""A round's tables, laid out for reading."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from referee.tournaments import records
from scoring.matches.models import Match
from scoring.tournaments.book import TournamentBook
from scoring.tournaments.models import Table
from scoring.wording.names import figure

UNSHOWN = ("entrants", "absent", "match__setup", "match__side_ids", "match__started_at")


class Seat(NamedTuple):
    entrant: int
    name: str
    figure: str
    won: bool


class TableLine(NamedTuple):
    round: int
    number: int | None
    table: records.Table
    seats: list[Seat]
    rematch: bool = False
    row: Table | None = None

    @property
    def match(self) -> Match | None:
        return self.row.match if self.row else None

    @property
    def finished(self) -> bool:
        """And waits to be confirmed."""
        return bool(self.match and self.match.winner is not None and not self.match.confirmed)

    def state(self) -> str:
        table, match = self.table, self.match
        if not table.is_match:
            return _("Sits out") if table.rests else _("Bye")
        if self.row and self.row.reopened:
            return _("Reopened")
        if table.result and not table.result.totals:
            return _("Forfeit")
        if table.result:
            return _("From paper") if table.result.from_paper else _("Confirmed")
        if match is None:
            return ""
        if self.finished:
            return _("To be confirmed")
        return _("In play") if any(match.totals) else _("No score yet")


def seats_of(book: TournamentBook, table: records.Table, live: Match | None = None) -> list[Seat]:
    totals = table.totals()
    if live and table.result is None:
        totals = dict(zip(table.entrants, live.totals, strict=False))
    return [
        Seat(
            entrant,
            book.names[entrant],
            _("forfeit") if entrant in table.absent else _total(totals.get(entrant)),
            table.is_match and entrant == table.winner,
        )
        for entrant in table.entrants
    ]


def _total(total: int | None) -> str:
    return "" if total is None else figure(total)


def table_lines(book: TournamentBook, number: int, live: bool = False) -> list[TableLine]:
    """The tables in their order, then those who sit out."""
    round_, history = book.round(number), book.history_before(number)
    stored = Table.objects.filter(round__tournament=book.tournament, round__number=number)
    rows = {row.number: row for row in stored.select_related("match").defer(*UNSHOWN)}
    lines = []
    for table_number, table in round_.numbered():
        row = rows.get(table_number)
        seats = seats_of(book, table, row.match if row and live else None)
        rematch = not round_.knockout and history.rematch(table.entrants)
        lines.append(TableLine(number, table_number, table, seats, rematch, row))
    alone = (table for table in round_.tables if len(table.entrants) == 1)
    return [*lines, *(TableLine(number, None, table, seats_of(book, table)) for table in alone)]


def line_for(book: TournamentBook, row: Table) -> TableLine:
    table = book.round(row.round.number).tables[row.slot]
    return TableLine(row.round.number, row.number, table, seats_of(book, table, row.match), row=row)


def lines_of(book: TournamentBook, entrant: int) -> list[TableLine]:
    """One entrant's tables, the latest first."""
    lines = []
    for number, round_ in enumerate(book.record.rounds, 1):
        numbers = round_.numbers()
        lines += [
            TableLine(number, numbers.get(table.entrants), table, seats_of(book, table))
            for table in round_.tables
            if entrant in table.entrants
        ]
    return lines[::-1]


class Place(NamedTuple):
    entrant: int
    name: str
    table: str


def places(book: TournamentBook, number: int, entrants: Iterable[int] | None = None) -> list[Place]:
    """Where each of them sits in a round, in alphabetical order."""
    tables = book.round(number).tables if number else ()
    where = {t.entrants[0]: _("Sits out") if t.rests else _("Bye") for t in tables if t.entrants}
    for table_number, table in book.round(number).numbered() if number else ():
        where |= dict.fromkeys(table.entrants, str(table_number))
    listed = book.by_name(where if entrants is None else entrants)
    return [Place(entrant, book.names[entrant], where.get(entrant, "")) for entrant in listed]


def seconds_left(ends_at: datetime | None) -> int | None:
    return max(0, round((ends_at - timezone.now()).total_seconds())) if ends_at else None
