"""A sheet as rows of cells, whatever file it came in."""

import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from referee.fault_codes import Code
from referee.faults import Fault, Refused

MOST_CELLS = 3_000_000
"""Empty ones too, because a row has a place for every column."""

# Chats and web pages leave these in what is copied from them.
INVISIBLE = dict.fromkeys((0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060, 0x00AD, 0x1A))

Cells = Mapping[int, str]


class Limit(NamedTuple):
    most: int
    fault: Fault

    @classmethod
    def of(cls, most: int, code: Code) -> "Limit":
        return cls(most, Fault(code, (), {"limit": most}))

    def check(self, count: float) -> None:
        if count > self.most:
            raise Refused([self.fault])


class Shape(NamedTuple):
    """What the caller expects of a sheet."""

    rows: Limit
    columns: Limit
    megabytes: Limit
    """Of text."""
    rows_shown: int
    """On one page. More would make a phone slow to follow each tick."""
    patience: int = 1
    """A workbook may take so many times the usual processor time."""
    is_list: bool = False
    """A list can be changed as text on the page, and a lone line of it has a row for each cell."""
    has_commas_in_cells: Callable[[str], bool] = lambda text: False
    """Whether a text shows that its commas separate nothing."""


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
    filled = list(islice(((line, cells) for line, cells in tidied if cells), shape.rows.most + 1))
    if shape.is_list and len(filled) == 1 and len(filled[0][1]) > 2:
        line, cells = filled[0]
        first = min(cells)
        filled = [(line, {first: cell}) for cell in cells.values()]
    shape.rows.check(len(filled))
    places = sorted({place for _, cells in filled for place in cells})
    shape.columns.check(len(places))
    Limit.of(MOST_CELLS, Code.TOO_MANY_CELLS).check(len(filled) * len(places))
    rows = [Row(line, [cells.get(place, "") for place in places]) for line, cells in filled]
    return Sheet(rows, [Column(place + 1) for place in places], _tidy(name))


def _tidy(cell: str) -> str:
    """Like cells share one string, as a long sheet has the same names on row after row."""
    return sys.intern(unicodedata.normalize("NFC", " ".join(cell.translate(INVISIBLE).split())))
