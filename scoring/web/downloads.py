"""Files for people to keep."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify

Cell = str | int | float | datetime | None

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(content: bytes, content_type: str, title: str, extension: str) -> HttpResponse:
    name = f"{slugify(title)[:80] or 'kasino-referee'}.{extension}"
    disposition = content_disposition_header(True, name) or "attachment"
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def json_download(data: object, title: str, indent: int | None = 1) -> HttpResponse:
    text = json.dumps(data, ensure_ascii=False, indent=indent) + "\n"
    return download(text.encode(), "application/json", title, "json")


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


def _as_text(cell: Cell) -> Cell:
    """A spreadsheet would run `=1+1`, also after a separator that it prefers to ours."""
    if isinstance(cell, float):
        return str(cell).replace(".", get_format("DECIMAL_SEPARATOR"))
    return re.sub(r"(^|[;,\t\r\n])(?=\s*[=+\-@])", r"\1'", cell) if isinstance(cell, str) else cell
