"""Where a list has its titles, its row of headings and its entries."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scoring.sheets.names.headings import heading_of, is_title
from scoring.sheets.names.readings import NUMBERING, partners_in
from scoring.sheets.rows import Row, Sheet

DIGITS = re.compile(r"\d+|\b\w\b")
WORDY = re.compile(r"(?!\S*@|\d+[-./]\d).*[^\W\d_]")  # with letters, but no address or time
_AFTER_NUMBER = re.compile(r"(\.0*|\))$")  # as in "1.", "1)" and a program's "1.0"
_TOP = 10


class Layout(NamedTuple):
    """Rows are given by their places in the sheet."""

    header: int
    """The row of headings, or -1."""
    header_is_sure: bool
    headings: list[str]
    """One for each column, and empty where there is none."""
    titles: set[int]
    entries: set[int]
    """The rows under the header that may hold names, hidden ones too."""
    visible: set[int]
    """The entries that the file shows, or all of them if it shows none."""
    wordy: dict[int, list[str]]
    """The visible entries' cells, in each column that could hold names."""


def layout_of(sheet: Sheet) -> Layout:
    rows = sheet.rows
    titles = {place for place, row in enumerate(rows) if _is_title(row)}
    header, is_sure = _header(rows, titles)
    headings = rows[header].cells if header >= 0 else [""] * len(sheet.columns)
    entries = {
        place
        for place, row in enumerate(rows)
        if place > header and place not in titles and row.cells != headings and _is_entry(row)
    }
    visible = {place for place in entries if not rows[place].hidden} or entries
    cells = (rows[place].cells for place in sorted(visible))
    columns = dict(enumerate(map(list, zip(*cells, strict=True))))
    wordy = {n: column for n, column in columns.items() if any(map(WORDY.match, column))}
    return Layout(header, is_sure, headings, titles, entries, visible, wordy or columns)


def is_full_name(cell: str) -> bool:
    return " " in NUMBERING.sub("", cell)


def full_names(cells: Sequence[str]) -> set[bool]:
    return {is_full_name(cell) for cell in cells if cell}


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)


def _header(rows: Sequence[Row], titles: set[int]) -> tuple[int, bool]:
    """Its place, and whether that is sure."""
    known = _header_of_known_words(rows)
    # A lone "Players" above several columns is only their title, and the headings may follow.
    if known >= 0 and (_filled(rows[known]) > 1 or _filled(rows[-1]) == 1):
        return known, True
    for place in range(known + 1, min(len(rows), _TOP)):
        body = [row for n, row in enumerate(rows) if n > place and n not in titles]
        body = list(filter(_is_entry, body))
        above = map(_pattern, rows[:place])
        if not set(map(_pattern, body)).isdisjoint(above):
            break  # the entries have begun
        if _heads_a_count(rows[place], body):
            return place, not any(map(_may_be_of_an_entrant, rows[place].cells))
        if _heads_figures(rows[place], body):
            return place, False
    return known, True


def _may_be_of_an_entrant(cell: str) -> bool:
    """Somebody who has no number has a full name, or a blank or a mark in its place."""
    words = cell.split()
    is_a_mark = len(cell) <= 1 and cell not in ("#", "№")
    return is_a_mark or (len(words) > 1 and words[-1][0].isupper())


def _header_of_known_words(rows: Sequence[Row]) -> int:
    """A row such as "Player 1" is the header, unless "Player 2" stands under it."""
    shapes = {row.text(): DIGITS.sub("", row.text()) for row in rows[: _TOP + 1]}
    alike = Counter(shapes.values())
    ranks = {
        place: (headings, not _is_title(row))
        for place, row in enumerate(rows[:_TOP])
        if (headings := sum(bool(heading_of(cell)) for cell in row.cells))
        and alike[shapes[row.text()]] == 1
    }
    return max(ranks, key=ranks.__getitem__, default=-1)


def _heads_a_count(row: Row, body: Sequence[Row]) -> bool:
    """In any language, the row just above 1, 2, 3 is not one of those that are counted."""
    if len(body) < 2 or not _spans(row, body):
        return False
    for column, cell in enumerate(row.cells):
        counted = [_AFTER_NUMBER.sub("", entry.cells[column]) for entry in body]
        if counted == [str(n + 1) for n in range(len(body))] and not cell[:1].isdigit():
            return True
    return False


def _heads_figures(row: Row, body: Sequence[Row]) -> bool:
    """Words stand over a column of numbers, dates or addresses."""
    if not body or not _spans(row, body):
        return False
    for column, cell in enumerate(row.cells):
        below = [entry.cells[column] for entry in body if entry.cells[column]]
        if WORDY.match(cell) and not mostly(WORDY.match, below):
            return True
    return False


def _spans(row: Row, body: Sequence[Row]) -> bool:
    """Unlike a title, it has words over every column that always has words."""
    columns = zip(*(entry.cells for entry in body), strict=True)
    worded = [n for n, cells in enumerate(columns) if all(map(WORDY.match, cells))]
    return all(WORDY.match(row.cells[n]) for n in worded)


def _pattern(row: Row) -> tuple[tuple[bool, bool], ...]:
    """For each cell, whether it is filled and whether with words."""
    return tuple((bool(cell), bool(WORDY.match(cell))) for cell in row.cells)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _is_title(row: Row) -> bool:
    parts = [part for cell in row.cells if WORDY.match(cell) for part in partners_in(cell)]
    return len(parts) == 1 and is_title(parts[0])


def _is_entry(row: Row) -> bool:
    """Unlike a ruled line, or a number that nobody has signed up for."""
    if len(row.cells) == 1:
        return any(map(str.isalnum, NUMBERING.sub("", row.cells[0])))
    return any(map(WORDY.match, row.cells))
