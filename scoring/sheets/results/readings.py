"""The results that a sheet gives, once its rows and columns are chosen."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.faults import Fault
from referee.score.matches import MAX_NAME_LENGTH
from referee.seating import Sides, by_seat
from scoring.sheets.choices import Choice, Reading
from scoring.sheets.questions import Inquiry
from scoring.sheets.results import inquiries, roles
from scoring.sheets.results.cells import game_of, is_blank, without_guest_mark
from scoring.sheets.results.days import days_of
from scoring.sheets.results.headings import says_pair
from scoring.sheets.results.layouts import layout_of
from scoring.sheets.results.odd_rows import names_persons
from scoring.sheets.results.outcomes import all_answer_won
from scoring.sheets.results.row_results import RowReader, Table, Unfit
from scoring.sheets.rows import Row, Sheet

_WAS_A_TIME = _("The spreadsheet had turned the score into a time")
_WINNER_HAS_LESS = _("The winner has fewer points")


class Result(NamedTuple):
    day: date | None
    sides: Sides
    """In the order of the sheet's columns."""
    totals: tuple[int, ...] | None
    winner: int
    game: str | None = None
    guests: tuple[int, ...] = ()
    """The seats of those whom the sheet marks as guests."""


def reading_of(sheet: Sheet, choice: Choice, today: date) -> Reading[Result]:
    return _Reader(sheet, choice, today).read()


class _Reader:
    """Reads who played on each row, and then who won. It notes what to ask as it goes."""

    def __init__(self, sheet: Sheet, choice: Choice, today: date) -> None:
        self.sheet = sheet
        self.choice = choice
        self.answers = choice.answers
        self.days = days_of(sheet, choice, today)
        self.ticked = list(_with_headings(sheet, choice))
        self.persons = roles.having(choice.roles, roles.PERSON)
        self.reading = Reading[Result](inquiry=self.days.inquiry)
        self.games: dict[int, str | None] = {}

    def read(self) -> Reading[Result]:
        tables = self._tables()
        about_pairs = inquiries.about_pairs(tables.values()) if self.persons else None
        if self._ask(about_pairs) == inquiries.PAIR:
            tables = {place: inquiries.as_pairs(one) or one for place, one in tables.items()}
        undecided = self._find_winners(tables)
        self._ask(inquiries.about_winners(self.sheet, undecided, self.days.found))
        return self.reading

    def _ask(self, inquiry: Inquiry | None) -> str | None:
        """Returns the answer to its first question. Without one, the earliest inquiry is asked."""
        if inquiry is None:
            return None
        question = inquiry.questions[0]
        if (answer := self.answers.get(question.key)) in question.options:
            return answer
        self.reading.inquiry = self.reading.inquiry or inquiry
        return None

    def _joiner(self) -> str:
        """The unusual mark between partners, if the user has said that it is one."""
        reader = RowReader(self.choice.roles)
        names = [reader.name_cells(row.cells, headings) for _place, row, headings in self.ticked]
        headings = self.ticked[0][2] if self.ticked else []
        doubtful = inquiries.doubtful_pair(names, any(map(says_pair, headings)))
        if doubtful is None:
            return ""
        cell, joiner = doubtful
        return joiner if self._ask(inquiries.about_joined_names(cell)) == inquiries.PAIR else ""

    def _winners_are_outcomes(self) -> bool:
        columns = roles.having(self.choice.roles, roles.WINNER)
        cells = {row.cells[n] for _place, row, _headings in self.ticked for n in columns}
        return all_answer_won(cells - {"", "-"})

    def _tables(self) -> dict[int, Table]:
        reader = RowReader(self.choice.roles, self._joiner(), self._winners_are_outcomes())
        zeros = inquiries.about_zeros([row for _place, row, _headings in self.ticked], self.persons)
        zero_is_absent = self._ask(zeros) == inquiries.ABSENT
        game_columns = roles.having(self.choice.roles, roles.GAME)

        tables = {}
        for place, row, headings in self.ticked:
            cells = row.cells
            if zero_is_absent:
                cells = ["" if cell == "0" else cell for cell in cells]
            try:
                table = reader.table(cells, headings)
                self.games[place] = _game(row, game_columns)
                if place in self.days.unfit:
                    raise Unfit(*self.days.unfit[place])
                tables[place] = table
            except Unfit as unfit:
                self.reading.unfit[place] = _fault(unfit.code, row, unfit.value)
        return tables

    def _find_winners(self, tables: Mapping[int, Table]) -> dict[int, Table]:
        """Returns those that have none, and that the user has yet to answer for."""
        undecided = {}
        for place, table in tables.items():
            winner = _winner(table)
            if winner is None:
                answer = inquiries.winner_answered(self.answers, place, table)
                winner = answer if isinstance(answer, int) else None
                if answer is None:
                    undecided[place] = table
            if winner is None:
                self.reading.passed_over[place] = _fault(Code.ROW_NO_WINNER, self.sheet.rows[place])
            else:
                self._keep(place, table, winner)
        return undecided

    def _keep(self, place: int, table: Table, winner: int) -> None:
        day = self.days.found.get(place)
        self.reading.found[place] = _result(table, winner, day, self.games[place])
        if place in self.days.odd:
            self.reading.odd[place] = self.days.odd[place]
        elif table.was_time:
            self.reading.odd[place] = _WAS_A_TIME
        elif table.may_have_totals_reversed and _leader(table) not in (winner, None):
            self.reading.odd[place] = _WINNER_HAS_LESS


def _with_headings(sheet: Sheet, choice: Choice) -> Iterator[tuple[int, Row, Sequence[str]]]:
    """The ticked rows. A later row of names heads the columns of persons from there on."""
    layout = layout_of(sheet)
    persons = roles.having(choice.roles, roles.PERSON)
    headings = layout.headings
    for place, row in enumerate(sheet.rows):
        if place in choice.ticked:
            yield place, row, headings
        elif place > layout.header and names_persons(row, persons):
            headings = row.cells


def _game(row: Row, columns: Sequence[int]) -> str | None:
    if not columns or is_blank(cell := row.cells[columns[0]]):
        return None
    if game := game_of(cell):
        return game
    raise Unfit(Code.ROW_UNKNOWN_GAME, cell)


def _winner(table: Table) -> int | None:
    if table.winner is not None or table.is_winner_unreadable:
        return table.winner
    return _leader(table)


def _leader(table: Table) -> int | None:
    totals = table.totals
    return totals.index(max(totals)) if totals and totals.count(max(totals)) == 1 else None


def _result(table: Table, winner: int, day: date | None, game: str | None) -> Result:
    seats = by_seat(table.sides)
    guests = tuple(seat for seat, name in enumerate(seats) if without_guest_mark(name) != name)
    sides = table.sides
    if guests:
        sides = tuple(tuple(map(without_guest_mark, side)) for side in sides)
    return Result(day, sides, table.totals, winner, game, guests)


def _fault(code: Code, row: Row, value: str = "") -> Fault:
    return Fault(code, (), {"line": row.line, "value": value[:200], "limit": MAX_NAME_LENGTH})
