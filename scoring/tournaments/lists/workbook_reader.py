"""The program that `workbooks` runs: a workbook comes in, and its filled cells go out as JSON.

It imports nothing of the site, so that it starts quickly.
"""

import faulthandler
import io
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

Rows = Iterable[Sequence[object]]


def _by_openpyxl(file: io.BytesIO) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs understate them
            yield sheet.title, sheet.iter_rows(values_only=True)


def _by_calamine(file: io.BytesIO) -> Iterator[tuple[str, Rows]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(file)
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name)
            yield about.name, sheet.to_python(skip_empty_area=False)


def _text(cell: object) -> str:
    whole = isinstance(cell, float) and cell.is_integer()
    return f"{cell:.0f}" if whole else str(cell).strip()


def _filled(rows: Rows) -> Iterator[tuple[int, list[tuple[int, str]]]]:
    for line, row in enumerate(rows, 1):
        texts = ((n, _text(cell)) for n, cell in enumerate(row) if cell not in (None, ""))
        if row and (cells := [(n, text) for n, text in texts if text]):
            yield line, cells


def main(library: str, most_rows: str, seconds: str) -> None:
    faulthandler.dump_traceback_later(int(seconds), exit=True)  # even if the server has gone
    read = _by_openpyxl if library == "openpyxl" else _by_calamine
    sheets = read(io.BytesIO(sys.stdin.buffer.read()))
    print(
        json.dumps([(name, list(islice(_filled(rows), int(most_rows)))) for name, rows in sheets])
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
