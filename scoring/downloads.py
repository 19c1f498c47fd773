"""Files for people to keep."""

import csv
import io
import json
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify

Cell = str | int | None


def download(content: bytes, content_type: str, title: str, extension: str) -> HttpResponse:
    name = f"{slugify(title)[:80] or 'kasino-referee'}.{extension}"
    disposition = content_disposition_header(True, name) or "attachment"
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def json_download(data: object, title: str) -> HttpResponse:
    text = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
    return download(text.encode(), "application/json", title, "json")


def csv_download(rows: Iterable[Iterable[Cell]], title: str) -> HttpResponse:
    """Excel needs the byte order mark, and semicolons wherever the comma is the decimal sign."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return download(text.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8", title, "csv")


def _as_text(cell: Cell) -> Cell:
    """A spreadsheet would run `=1+1`, also after a separator that it prefers to ours."""
    return re.sub(r"(^|[;,\t\r\n])(?=\s*[=+\-@])", r"\1'", cell) if isinstance(cell, str) else cell
