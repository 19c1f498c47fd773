"""The sides, totals and winner of one row."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.reading import Node
from referee.score.matches import MAX_NAME_LENGTH
from referee.seating import Side, Sides, line_ups
from scoring.sheets.names.readings import GARBLED
from scoring.sheets.results import roles
from scoring.sheets.results.cells import (
    is_blank,
    partners_in,
    score_in_time,
    score_of,
    sides_in_match,
    total_of,
    without_guest_mark,
)
from scoring.sheets.results.dates import FIRST_YEAR, written
from scoring.sheets.results.headings import heading_of, is_initial_of_side
from scoring.sheets.results.outcomes import are_outcomes, has_won, winning_side
from scoring.wording.name_order import plain
from scoring.wording.names import stored_name

_LINE_UPS = set(line_ups())
_NO_NAME = re.compile(r"""[-?"”“〃]+|bye|vapaa""", re.I)


class Unfit(Exception):
    """Why a row gives no result, with the cell that shows it."""

    def __init__(self, code: Code, value: str = "") -> None:
        self.code, self.value = code, value


class Table(NamedTuple):
    """Who played, in the order of the columns."""

    sides: Sides
    totals: tuple[int, ...] | None
    winner: int | None
    """As the row names them, whatever the totals are."""
    is_winner_unreadable: bool = False
    was_time: bool = False
    """The spreadsheet had turned the score into a time."""
    may_have_totals_reversed: bool = False
    """The winner is told in a way that leaves open whose total is written first."""


class _Seated(NamedTuple):
    names: Side
    number: int
    """Which of the sheet's sides it is, from 0."""
    column: int


class RowReader:
    """Reads rows by one choice of columns."""

    def __init__(self, chosen: Sequence[str], joiner: str = "", has_outcomes: bool = False) -> None:
        """`joiner` is a mark that the user has said stands between partners, such as a comma.

        `has_outcomes` says that the winners' columns hold nothing but marks such as W and L.
        """
        self.has_outcomes = has_outcomes
        self.joiner = joiner
        self.persons = roles.having(chosen, roles.PERSON)
        self.matches = roles.having(chosen, roles.MATCH)
        self.totals = [roles.having(chosen, role) for role in roles.TOTALS]
        self.scores = roles.having(chosen, roles.SCORE)
        self.sides = [roles.having(chosen, role) for role in roles.SIDES]
        self.winners = roles.having(chosen, roles.WINNER)
        losers = roles.having(chosen, roles.LOSER)
        self.has_losers = bool(losers and self.winners)
        if self.has_losers:
            size = len(self.winners)
            self.sides = [self.winners] + [
                losers[n : n + size] for n in range(0, len(losers), size)
            ]

    def table(self, cells: Sequence[str], headings: Sequence[str]) -> Table:
        seated = self._seated(cells, headings)
        sides = tuple(side.names for side in seated)
        _check(sides)
        if self.persons and are_outcomes(outcomes := [cells[side.column] for side in seated]):
            return _table_by_outcomes(sides, outcomes)
        totals, was_time = self._totals(cells, seated)
        if self.has_losers:
            winner = next((n for n, side in enumerate(seated) if side.number == 0), None)
            return Table(
                sides, totals, winner, winner is None, was_time, may_have_totals_reversed=True
            )
        told = [cells[n] for n in self.winners if not is_blank(cells[n])]
        winner = _side_told(told, seated, headings) if told else None
        if winner is None and (winner := self._side_by_outcomes(cells, seated)) is not None:
            return Table(sides, totals, winner, was_time=was_time, may_have_totals_reversed=True)
        return Table(sides, totals, winner, bool(told) and winner is None, was_time)

    def _side_by_outcomes(self, cells: Sequence[str], seated: Sequence[_Seated]) -> int | None:
        if self.persons or not self.has_outcomes:
            return None
        number = winning_side([cells[n] for n in self.winners], len(seated))
        return next((n for n, side in enumerate(seated) if side.number == number), None)

    def name_cells(self, cells: Sequence[str], headings: Sequence[str]) -> list[str]:
        """Those that may hold a whole pair."""
        if self.persons:
            return [headings[n] for n in self.persons if not is_blank(cells[n])]
        if self.matches:
            return sides_in_match(cells[self.matches[0]])
        return [cells[side[0]] for side in self.sides if len(side) == 1 and cells[side[0]]]

    def _seated(self, cells: Sequence[str], headings: Sequence[str]) -> list[_Seated]:
        if self.persons:
            playing = [n for n in self.persons if not is_blank(cells[n])]
            return [_Seated(self._names(headings[n]), self.persons.index(n), n) for n in playing]
        if self.matches:
            sides = enumerate(sides_in_match(cells[self.matches[0]]))
            return [_Seated(self._names(side), n, self.matches[0]) for n, side in sides]
        seated = []
        for number, columns in enumerate(self.sides):
            # Where partners have columns of their own, a name is whole whatever it holds.
            names = tuple(cells[n] for n in columns if not _is_nobody(cells[n]))
            if names:
                names = self._names(names[0]) if len(columns) == 1 else names
                seated.append(_Seated(names, number, columns[0]))
        return sorted(seated, key=lambda side: side.column)

    def _names(self, cell: str) -> Side:
        return _partners(cell, self.joiner)

    def _totals(
        self, cells: Sequence[str], seated: Sequence[_Seated]
    ) -> tuple[tuple[int, ...] | None, bool]:
        if self.persons:
            return tuple(_total(cells[side.column]) for side in seated), False
        given = {
            number: cells[columns[0]]
            for number, columns in enumerate(self.totals)
            if columns and not is_blank(cells[columns[0]])
        }
        if given:
            if given.keys() != {side.number for side in seated}:
                raise Unfit(Code.ROW_TOTAL_MISSING)
            return tuple(_total(given[side.number]) for side in seated), False
        if not self.scores or is_blank(cell := cells[self.scores[0]]):
            return None, False
        from_time = score_in_time(cell)
        totals = from_time or score_of(cell)
        if written(cell) and not _may_be_score(totals, len(seated)):
            raise Unfit(Code.ROW_SCORE_IS_DATE, cell)
        if totals is None:
            raise Unfit(Code.ROW_BAD_TOTAL, cell)
        if len(totals) != len(seated):
            raise Unfit(Code.ROW_TOTAL_MISSING)
        return tuple(totals), bool(from_time)


@lru_cache(maxsize=32_768)
def _partners(cell: str, joiner: str) -> Side:
    return tuple(partners_in(cell, joiner))


def _table_by_outcomes(sides: Sides, outcomes: Sequence[str]) -> Table:
    """Where each person has W or L, two winners and two losers are two pairs."""
    won = [has_won(cell) for cell in outcomes]
    if won.count(True) == won.count(False) == 2 and len(sides[0]) == 1:
        players = [(side[0], outcome) for side, outcome in zip(sides, won, strict=True)]
        first_pair = tuple(name for name, outcome in players if outcome == won[0])
        second_pair = tuple(name for name, outcome in players if outcome != won[0])
        return Table((first_pair, second_pair), None, 0 if won[0] else 1)
    return Table(sides, None, won.index(True) if won.count(True) == 1 else None)


def _may_be_score(totals: Sequence[int] | None, sides: int) -> bool:
    """For a cell that also reads as a date. 16-9-12 is a score only if three sides played."""
    if totals is None or max(totals) >= FIRST_YEAR:
        return False
    return len(totals) != 3 or sides == 3


def _is_nobody(cell: str) -> bool:
    """Among totals an x marks somebody who did not play, but here it may be a name."""
    return is_blank(cell) and not cell.isalpha()


def _total(cell: str) -> int:
    total = total_of(cell)
    if total is None:
        raise Unfit(Code.ROW_BAD_TOTAL, cell)
    return total


def _check(sides: Sides) -> None:
    if tuple(map(len, sides)) not in _LINE_UPS:
        raise Unfit(Code.ROW_LINE_UP)
    seen = set()
    for side in sides:
        for name in side:
            bare = without_guest_mark(name)
            if code := _fault_in_name(bare):
                raise Unfit(code, bare)
            if bare == name and name.casefold() in seen:  # two guests may share a name
                raise Unfit(Code.ROW_SAME_PERSON, name)
            seen.add(name.casefold())


@lru_cache(maxsize=8192)
def _fault_in_name(name: str) -> Code | None:
    if _NO_NAME.fullmatch(name):
        return Code.ROW_LINE_UP
    found: list[Fault] = []
    Node(name, (), found).name(MAX_NAME_LENGTH)
    if found and found[0].code == Code.TEXT_TOO_LONG:
        return Code.NAME_TOO_LONG
    return Code.NAME_UNFIT if found or GARBLED.search(name) else None


def _side_told(
    told: Sequence[str], seated: Sequence[_Seated], headings: Sequence[str]
) -> int | None:
    """The one side that a winner's cell fits: by its names, its heading or its number."""
    whole = {cell.casefold() for cell in told}
    parts = {plain(name) for cell in told for name in partners_in(cell, joiner=",")}
    as_heading = heading_of(told[0])
    marks = as_heading.marks if as_heading.is_known or len(told[0]) < 3 else ()
    ways: list[Callable[[_Seated], bool]] = [
        lambda side: stored_name(side.names) == told[0],
        lambda side: whole <= set(map(str.casefold, side.names)),
        lambda side: bool(parts) and parts <= set(map(plain, side.names)),
        lambda side: plain(told[0]) == plain(headings[side.column]),
        lambda side: is_initial_of_side(told[0], headings[side.column]),
        lambda side: marks == (_number_of(side, headings),),
        lambda side: bool(parts) and parts <= {plain(name).split(" ")[0] for name in side.names},
    ]
    for fits in ways:
        if fitting := [n for n, side in enumerate(seated) if fits(side)]:
            return fitting[0] if len(fitting) == 1 else None
    return None


def _number_of(side: _Seated, headings: Sequence[str]) -> int:
    """Player 2 is the second side, even where that column comes first."""
    heading = heading_of(headings[side.column])
    return heading.marks[0] if len(heading.marks) == 1 and len(side.names) == 1 else side.number + 1
