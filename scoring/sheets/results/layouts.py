"""Where a sheet's headings are, and which of its rows may be results."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scoring.sheets.results.cells import Kind, kind_of
from scoring.sheets.results.headings import heading_of, is_bare_sum_label, is_sum_label
from scoring.sheets.rows import Row, Sheet

_TOP = 30
"""The headings are within so many rows."""
_SAMPLED = 300
_VALUES = (Kind.NUMBER, Kind.SCORE, Kind.DATE)


class Layout(NamedTuple):
    header: int
    """The place of the row of headings, or -1."""
    headings: list[str]
    body: list[int]
    """The rows below it, without titles, notes and headings that come again."""
    later_headers: list[int]


def layout_of(sheet: Sheet) -> Layout:
    rows = sheet.rows
    header = _known_header(rows[:_TOP])
    if header < 0:
        header = _unknown_header(rows[:_SAMPLED])
    headings = rows[header].cells if header >= 0 else [""] * len(sheet.columns)
    body, later_headers = [], []
    for place in range(header + 1, len(rows)):
        cells = filled(rows[place])
        if header >= 0 and _is_header_again(rows[place], headings):
            later_headers.append(place)
        elif len(cells) > 1:
            body.append(place)
    return Layout(header, headings, body, later_headers)


def filled(row: Row) -> list[str]:
    return list(filter(None, row.cells))


def has_sum_label(row: Row) -> bool:
    """A label has at most one other text beside it. More would be the players of a match."""
    texts = [cell for cell in row.cells if cell and kind_of(cell) is Kind.TEXT]
    if len(set(texts)) != 1 or not is_sum_label(texts[0]):
        return False
    # Further along the row it may be a note on a match, such as "Total disaster".
    begins_the_row = filled(row)[0] == texts[0]
    return begins_the_row or is_bare_sum_label(texts[0])


def values_in(row: Row) -> int:
    return sum(kind_of(cell) in _VALUES for cell in filled(row))


def _known_headings(row: Row) -> int:
    """How many it has, if it can be a row of headings at all."""
    known = 0
    for cell in filled(row):
        if kind_of(cell) in _VALUES and not heading_of(cell).marks:
            return 0
        if kind_of(cell) in (Kind.DATE, Kind.SCORE):
            return 0
        known += heading_of(cell).is_known
    return known if known > 1 else 0


def _known_header(rows: Sequence[Row]) -> int:
    """The row with the most words of headings, before the results begin."""
    best, most = -1, 0
    for place, row in enumerate(rows):
        if (known := _known_headings(row)) > most:
            best, most = place, known
        elif not known and _is_like_a_result(row):
            break
    return best


def _unknown_header(rows: Sequence[Row]) -> int:
    """The fullest row of words that stand above numbers or dates."""
    of_values = []
    for cells in zip(*(row.cells for row in rows), strict=True):
        kinds = Counter(kind_of(cell) in _VALUES for cell in cells if cell)
        of_values.append(kinds[True] > 0 and kinds[True] + 1 >= kinds[False])
    best, most = -1, 1
    for place, row in enumerate(rows[:_TOP]):
        if _is_like_a_result(row):
            break
        above_values = [cell for cell, is_so in zip(row.cells, of_values, strict=True) if is_so]
        is_words = any(above_values) and not values_in(row)
        if is_words and len(filled(row)) >= max(most, 2):
            best, most = place, len(filled(row))
    return best


def _is_like_a_result(row: Row) -> bool:
    """A title may have a year or a date, but it does not fill the sheet's width."""
    count = len(filled(row))
    return values_in(row) > 0 and count > 2 and (values_in(row) > 1 or count > len(row.cells) / 2)


def _is_header_again(row: Row, headings: Sequence[str]) -> bool:
    if row.cells == headings:
        return True
    if any(kind_of(cell) in _VALUES for cell in row.cells if cell):
        return False
    same = sum(cell == heading for cell, heading in zip(row.cells, headings, strict=True) if cell)
    cells = filled(row)
    is_of_headings = _known_headings(row) >= len(cells) / 2 or bool(same)
    return len(cells) > 1 and is_of_headings
