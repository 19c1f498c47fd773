"""A sheet as rows of cells, whatever file it came in."""

import unicodedata
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from referee.fault_codes import Code
from referee.faults import Fault, Refused

MOST_COLUMNS = 60
TEXT_MEGABYTES = 1

# Chats and web pages leave these in what is copied from them.
INVISIBLE = dict.fromkeys((0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060, 0x00AD, 0x1A))

Cells = Mapping[int, str]


class Shape(NamedTuple):
    """What the caller expects of a sheet."""

    most_rows: int
    too_many_rows: Fault
    may_be_one_line: bool
    """Whether a lone line of many cells is a list, with a row for each cell."""


class Row(NamedTuple):
    line: int
    """Its number in the file, where empty rows count too."""
    cells: list[str]
    hidden: bool = False
    """By hand or by a filter, in a workbook."""

    def text(self) -> str:
        return " ".join(filter(None, self.cells))


class Column(NamedTuple):
    number: int
    """Its number in the file, from 1."""
    hidden: bool = False


class Sheet(NamedTuple):
    """Without its empty rows and columns."""

    rows: list[Row]
    columns: list[Column]
    name: str = ""
    encoding: str = ""
    """Given only if it is a Windows one, which can only be guessed."""
    hidden: bool = False


def sheet_of(lines: Iterable[tuple[int, Cells]], shape: Shape, name: str = "") -> Sheet:
    """Each line has its number, and its cells by their places from 0."""
    tidied = (
        (line, {place: text for place, cell in cells.items() if (text := _tidy(cell))})
        for line, cells in lines
    )
    filled = list(islice(((line, cells) for line, cells in tidied if cells), shape.most_rows + 1))
    if shape.may_be_one_line and len(filled) == 1 and len(filled[0][1]) > 2:
        line, cells = filled[0]
        first = min(cells)
        filled = [(line, {first: cell}) for cell in cells.values()]
    if len(filled) > shape.most_rows:
        raise Refused([shape.too_many_rows])
    places = sorted({place for _, cells in filled for place in cells})
    if len(places) > MOST_COLUMNS:
        raise Refused([Fault(Code.TOO_MANY_COLUMNS, (), {"limit": MOST_COLUMNS})])
    rows = [Row(line, [cells.get(place, "") for place in places]) for line, cells in filled]
    return Sheet(rows, [Column(place + 1) for place in places], _tidy(name))


def too_much_text() -> Refused:
    return Refused([Fault(Code.LIST_TOO_LARGE, (), {"limit": TEXT_MEGABYTES})])


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.translate(INVISIBLE).split()))
