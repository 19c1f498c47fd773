"""The program that `workbooks` runs: a workbook comes in, and its filled cells go out as JSON.

It imports nothing of Django, so that it starts quickly.
"""

import faulthandler
import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypedDict

from scoring.sheets.hidden_cells import hidden_in

# The server stops a reader that works too long. This stops one whose server has gone.
_ORPHAN_SECONDS = 600

Lines = list[tuple[int, list[tuple[int, str]]]]
Rows = Iterable[Sequence[object]]
Library = Callable[[bytes, bool], Iterator[tuple[str, Rows, int]]]
"""Gives the visible sheets or the hidden ones: the name, the rows, and the first cell's place."""


class Printed(TypedDict):
    name: str
    lines: Lines
    hidden: bool
    hidden_lines: list[int]
    hidden_columns: list[int]


def _by_calamine(content: bytes, visible: bool) -> Iterator[tuple[str, Rows, int]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for about in workbook.sheets_metadata:
        is_visible = about.visible == SheetVisibleEnum.Visible
        if is_visible == visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name)
            if sheet.start:  # it gives the empty rows above, but not the empty columns before
                yield about.name, sheet.iter_rows(), sheet.start[1]


def _by_openpyxl(content: bytes, visible: bool) -> Iterator[tuple[str, Rows, int]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def unescaped(row: Sequence[object]) -> list[object]:
        """An xlsx writes some characters as `_x000D_`, which openpyxl leaves to its caller."""
        return [unescape(cell) if isinstance(cell, str) else cell for cell in row]

    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        if (sheet.sheet_state == "visible") == visible:
            sheet.reset_dimensions()  # some programs understate them
            yield sheet.title, map(unescaped, sheet.iter_rows(values_only=True)), 0


def _text(cell: object) -> str:
    whole = isinstance(cell, float) and cell.is_integer()
    return f"{cell:.0f}" if whole else str(cell).strip()


@lru_cache(maxsize=32_768)
def _shared(place: int, text: str) -> tuple[int, str]:
    """Like cells of a column are kept once, as a long sheet repeats its names and dates."""
    return place, text


def _filled(rows: Rows, first_place: int) -> Iterator[tuple[int, list[tuple[int, str]]]]:
    for line, row in enumerate(rows, 1):
        placed = enumerate(row, first_place)
        texts = ((place, _text(cell)) for place, cell in placed if cell not in (None, ""))
        if row and (cells := [_shared(place, text) for place, text in texts if text]):
            yield line, cells


def _sheets(library: Library, content: bytes, most_rows: int, visible: bool) -> dict[str, Lines]:
    sheets = {}
    for name, rows, first_place in library(content, visible):
        if lines := list(islice(_filled(rows, first_place), most_rows)):
            sheets[name] = lines
    return sheets


def _read(content: bytes, kind: str, library: Library, most_rows: int) -> Iterator[Printed]:
    """Hidden sheets are mostly the workings of the others, so they count only if they are all."""
    visible = _sheets(library, content, most_rows, visible=True)
    sheets = visible or _sheets(library, content, most_rows, visible=False)
    hidden = hidden_in(content, kind, {name: lines[-1][0] for name, lines in sheets.items()})
    for name, lines in sheets.items():
        columns = {place + 1 for _, cells in lines for place, _ in cells}
        yield Printed(
            name=name,
            lines=lines,
            hidden=not visible,
            hidden_lines=[line for line, _ in lines if line in hidden[name].rows],
            hidden_columns=[number for number in columns if number in hidden[name].columns],
        )


def main(kind: str, library: str, most_rows: str) -> None:
    faulthandler.dump_traceback_later(_ORPHAN_SECONDS, exit=True)
    chosen = _by_openpyxl if library == "openpyxl" else _by_calamine
    print(json.dumps(list(_read(sys.stdin.buffer.read(), kind, chosen, int(most_rows)))))


if __name__ == "__main__":
    main(*sys.argv[1:])
