"""A list as rows of cells, whatever file it came in."""

import unicodedata
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.tournaments.records import MAX_ENTRANTS

MOST_ROWS = 2 * MAX_ENTRANTS
MOST_COLUMNS = 60
TEXT_MEGABYTES = 1

# Chats and web pages leave these in what is copied from them.
INVISIBLE = dict.fromkeys((0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060, 0x00AD, 0x1A))

Cells = Mapping[int, str]


class Row(NamedTuple):
    line: int
    """Its number in the file, where empty rows count too."""
    cells: list[str]

    def text(self) -> str:
        return " ".join(filter(None, self.cells))


class Sheet(NamedTuple):
    """Without its empty rows and columns."""

    rows: list[Row]
    columns: list[int]
    """Where each stood in the file, from 0."""
    name: str = ""
    encoding: str = ""
    """Given only if it is a Windows one, which can only be guessed."""


def sheet_of(lines: Iterable[tuple[int, Cells]], name: str = "") -> Sheet:
    tidied = (
        (line, {column: text for column, cell in cells.items() if (text := _tidy(cell))})
        for line, cells in lines
    )
    filled = list(islice(((line, cells) for line, cells in tidied if cells), MOST_ROWS + 1))
    if len(filled) == 1 and len(filled[0][1]) > 2:  # all the names on one line
        filled = [(filled[0][0], {0: cell}) for cell in filled[0][1].values()]
    if len(filled) > MOST_ROWS:
        raise Refused([Fault(Code.TOO_MANY_ENTRANTS, (), {"limit": MAX_ENTRANTS})])
    columns = sorted({column for _, cells in filled for column in cells})
    if len(columns) > MOST_COLUMNS:
        raise Refused([Fault(Code.TOO_MANY_COLUMNS, (), {"limit": MOST_COLUMNS})])
    rows = [Row(line, [cells.get(column, "") for column in columns]) for line, cells in filled]
    return Sheet(rows, columns, _tidy(name))


def too_much_text() -> Refused:
    return Refused([Fault(Code.LIST_TOO_LARGE, (), {"limit": TEXT_MEGABYTES})])


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.translate(INVISIBLE).split()))
