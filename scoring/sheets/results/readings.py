"""The results that a sheet gives, once its rows and columns are chosen."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.faults import Fault
from referee.score.matches import MAX_NAME_LENGTH
from referee.seating import Sides, by_seat
from scoring.sheets.choices import Choice, Reading
from scoring.sheets.questions import Answers, Inquiry
from scoring.sheets.results import inquiries, roles
from scoring.sheets.results.cells import game_of, is_blank, without_guest_mark
from scoring.sheets.results.days import days_of
from scoring.sheets.results.layouts import layout_of
from scoring.sheets.results.odd_rows import names_persons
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
    answers = choice.answers
    days = days_of(sheet, choice, today)
    reading = Reading[Result](odd=days.odd)
    reader = RowReader(choice.roles, by_comma=answers.get("comma") == inquiries.PAIR)
    rows = list(_with_headings(sheet, choice))
    comma = inquiries.about_commas(reader.name_cells(row.cells, top) for _place, row, top in rows)
    zeros = inquiries.about_zeros([row for _place, row, _top in rows], reader.persons)
    game_columns = roles.having(choice.roles, roles.GAME)

    tables, games = {}, {}
    for place, row, headings in rows:
        cells = row.cells
        if zeros and answers.get("zeros") == inquiries.ABSENT:
            cells = ["" if cell == "0" else cell for cell in cells]
        try:
            table = reader.table(cells, headings)
            games[place] = _game(row, game_columns)
            if place in days.unfit:
                raise Unfit(*days.unfit[place])
            tables[place] = table
        except Unfit as unfit:
            reading.unfit[place] = _fault(unfit.code, row, unfit.value)

    pairs = inquiries.about_pairs(tables.values()) if reader.persons else None
    undecided = {}
    for place, table in tables.items():
        if pairs and answers.get("pairs") == inquiries.PAIR:
            table = inquiries.as_pairs(table) or table
        answer = inquiries.winner_answered(answers, place, table)
        winner = _winner(table)
        winner = answer if winner is None and isinstance(answer, int) else winner
        if winner is None:
            reading.passed_over[place] = _fault(Code.ROW_NO_WINNER, sheet.rows[place])
            if answer is None:
                undecided[place] = table
            continue
        reading.found[place] = _result(table, winner, days.found.get(place), games[place])
        if table.was_time:
            reading.odd[place] = _WAS_A_TIME
        elif reader.has_losers and reader.scores and _leader(table) not in (winner, None):
            reading.odd[place] = _WINNER_HAS_LESS

    reading.odd = {place: why for place, why in reading.odd.items() if place in reading.found}
    unanswered = (one for one in (comma, zeros, pairs) if one and not _is_answered(one, answers))
    reading.inquiry = (
        days.inquiry
        or next(unanswered, None)
        or inquiries.about_winners(sheet, undecided, days.found)
    )
    return reading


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


def _is_answered(inquiry: Inquiry, answers: Answers) -> bool:
    return all(answers.get(question.key) in question.options for question in inquiry.questions)


def _fault(code: Code, row: Row, value: str = "") -> Fault:
    return Fault(code, (), {"line": row.line, "value": value[:200], "limit": MAX_NAME_LENGTH})
