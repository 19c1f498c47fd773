"""Files for people to keep."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from tempfile import SpooledTemporaryFile
from typing import cast

from django.http import FileResponse, HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.web import body_limits
from scoring.web.errors import Conflict

Cell = str | int | float | datetime | None
LongCell = str | int | date | None

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


IN_MEMORY = 4 * body_limits.MEGABYTE

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def download(content: bytes, content_type: str, title: str, extension: str) -> HttpResponse:
    return as_attachment(HttpResponse(content, content_type), title, extension)


def as_attachment(response: HttpResponse, title: str, extension: str) -> HttpResponse:
    name = f"{slugify(title)[:80] or 'kasino-referee'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response


def json_download(data: object, title: str) -> HttpResponse:
    text = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
    return download(text.encode(), "application/json", title, "json")


def export_reply(export: Mapping[str, object]) -> HttpResponse:
    """A whole tournament or club, written piece by piece so that it is never all in memory.

    One that would be too large to import again is refused, so that nobody relies on it.
    """
    limit = body_limits.IMPORT_MEGABYTES
    file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115  (the response closes it)
    for piece in json_pieces(export):
        file.write(piece.encode())
        if file.tell() > (limit * body_limits.MEGABYTE) - body_limits.ROOM_FOR_A_FORM:
            file.close()
            raise Conflict(Fault(Code.EXPORT_TOO_LARGE, (), {"limit": limit}))
    is_small = file.tell() <= IN_MEMORY
    file.seek(0)
    if is_small:
        with file:
            return HttpResponse(file.read(), "application/json")
    return cast(HttpResponse, FileResponse(file, content_type="application/json"))


def json_pieces(value: object) -> Iterator[str]:
    """An iterator is written as a list, one item at a time."""
    if isinstance(value, Iterator):
        yield "["
        for place, item in enumerate(value):
            yield "," if place else ""
            yield from json_pieces(item)
        yield "]"
    elif isinstance(value, Mapping) and any(isinstance(one, Iterator) for one in value.values()):
        for place, (name, field) in enumerate(value.items()):
            yield ("," if place else "{") + _encode(name) + ":"
            yield from json_pieces(field)
        yield "}"
    else:
        yield _encode(value)


def csv_download(rows: Iterable[Iterable[Cell]], title: str) -> HttpResponse:
    """Excel needs the byte order mark, and semicolons wherever the comma is the decimal sign."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return download(text.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8", title, "csv")


def xlsx_download(sheets: Mapping[str, Sequence[Sequence[Cell]]], title: str) -> HttpResponse:
    from openpyxl import Workbook  # slow to load, and seldom needed
    from openpyxl.styles import Font

    workbook, content = Workbook(), io.BytesIO()
    workbook.remove(workbook.worksheets[0])
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for column in sheet.columns:
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # or `=1+1` would be a formula, and `#N/A` an error
            column[0].font = Font(bold=True)
            width = max(len(str(cell.value or "")) for cell in column) + 3
            sheet.column_dimensions[column[0].column_letter].width = width
        sheet.freeze_panes = "A2"
    workbook.save(content)
    return download(content.getvalue(), XLSX, title, "xlsx")


def long_xlsx_download(
    name: str, headings: Sequence[str], rows: Iterable[Sequence[LongCell]], title: str
) -> HttpResponse:
    """One sheet, written a row at a time so that it is never all in memory."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet(name)
    sheet.freeze_panes = "A2"
    for number in range(1, len(headings) + 1):
        sheet.column_dimensions[get_column_letter(number)].width = 16

    def as_text(cell: LongCell) -> object:
        if not isinstance(cell, str) or not cell.startswith(("=", "#")):
            return cell
        text = WriteOnlyCell(sheet, cell)
        text.data_type = "s"  # or it would be a formula, or an error
        return text

    top = [WriteOnlyCell(sheet, heading) for heading in headings]
    for heading in top:
        heading.font = Font(bold=True)
    sheet.append(top)
    for row in rows:
        sheet.append([as_text(cell) for cell in row])
    workbook.save(content := io.BytesIO())
    return download(content.getvalue(), XLSX, title, "xlsx")


def _as_text(cell: Cell) -> Cell:
    """A spreadsheet would run `=1+1`, also after a separator that it prefers to ours."""
    if isinstance(cell, float):
        return str(cell).replace(".", get_format("DECIMAL_SEPARATOR"))
    return re.sub(r"(^|[;,\t\r\n])(?=\s*[=+\-@])", r"\1'", cell) if isinstance(cell, str) else cell
