"""A round's tables, laid out for reading."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from referee.formats.tournament_rounds import Call
from referee.tournaments import records
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.names import figure


class LiveMatch(NamedTuple):
    key: str
    watch_key: str
    revision: int
    totals: list[int]
    winner: int | None
    confirmed: bool


class AtTable(NamedTuple):
    """What goes on at a table, and is no part of the tournament's record."""

    match: LiveMatch | None = None
    call: str = ""
    call_note: str = ""
    same_phone: bool = False


class Seat(NamedTuple):
    entrant: int
    name: str
    figure: str
    won: bool
    has_left: bool
    """And the table still waits for a result or a forfeit."""


class TableLine(NamedTuple):
    round: int
    number: int | None
    table: records.Table
    seats: list[Seat]
    rematch: bool = False
    now: AtTable = AtTable()

    @property
    def match(self) -> LiveMatch | None:
        return self.now.match

    @property
    def reopened(self) -> bool:
        return bool(self.table.result and self.match and not self.match.confirmed)

    @property
    def finished(self) -> bool:
        """And waits to be confirmed."""
        return bool(self.match and self.match.winner is not None and not self.match.confirmed)

    @property
    def has_score(self) -> bool:
        return bool(self.match and any(self.match.totals))

    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.entrant not in self.table.absent]

    def state(self) -> str:
        table, match = self.table, self.match
        if table.is_void:
            return _("Struck out")
        if not table.is_match:
            return _("Sits out") if table.rests else _("Bye")
        if self.reopened:
            return _("Reopened")
        if table.result and self.now.call == Call.DISPUTE:
            return _("Being checked")
        if table.result and not table.result.totals:
            return _("Forfeit")
        if table.result:
            return _("From paper") if table.result.from_paper else _("Confirmed")
        if match is None:
            return ""
        if self.finished:
            return _("To be confirmed")
        return _("In play") if self.has_score else _("No score yet")


def seats_of(
    book: TournamentSheet, table: records.Table, live: LiveMatch | None = None
) -> list[Seat]:
    totals = table.totals()
    if live and table.result is None:
        totals = dict(zip(table.entrants, live.totals, strict=False))
    return [
        Seat(
            entrant,
            book.names[entrant],
            _("forfeit") if entrant in table.absent else _total(totals.get(entrant)),
            table.is_match and entrant == table.winner,
            table.is_open and book.record.by_id[entrant].withdrawn,
        )
        for entrant in table.entrants
    ]


def _total(total: int | None) -> str:
    return "" if total is None else figure(total)


def table_lines(
    book: TournamentSheet, number: int, at: Mapping[int, AtTable], live: bool = False
) -> list[TableLine]:
    """The tables in their order, then those who sit out."""
    round_, history = book.round(number), book.history_before(number)
    lines = []
    for table_number, table in sorted(round_.numbered()):
        now = at.get(table_number, AtTable())
        seats = seats_of(book, table, now.match if live else None)
        rematch = not round_.knockout and history.rematch(table.entrants)
        lines.append(TableLine(number, table_number, table, seats, rematch, now))
    alone = (table for table in round_.tables if len(table.entrants) == 1)
    return [*lines, *(TableLine(number, None, table, seats_of(book, table)) for table in alone)]


def lines_of(book: TournamentSheet, entrant: int) -> list[TableLine]:
    """One entrant's tables, the latest first."""
    lines = []
    for number, round_ in enumerate(book.counted.rounds, 1):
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


def places(
    book: TournamentSheet, number: int, entrants: Iterable[int] | None = None
) -> list[Place]:
    """Where each of them sits in a round, in alphabetical order."""
    tables = book.round(number).tables if number else ()
    where = {t.entrants[0]: _("Sits out") if t.rests else _("Bye") for t in tables if t.entrants}
    for table_number, table in book.round(number).numbered() if number else ():
        where |= dict.fromkeys(table.entrants, str(table_number))
        where |= dict.fromkeys(table.absent, _("Forfeit"))
    listed = book.by_name(where if entrants is None else entrants)
    return [Place(entrant, book.names[entrant], where.get(entrant, "")) for entrant in listed]


def seconds_left(ends_at: datetime | None) -> int | None:
    return max(0, round((ends_at - timezone.now()).total_seconds())) if ends_at else None
