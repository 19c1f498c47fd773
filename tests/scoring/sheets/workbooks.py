"""Workbooks for tests. Each is made from {sheet: {(row, column): value}}, counted from 0."""

import io
import re
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape

import openpyxl
import xlwt
from openpyxl.utils import get_column_letter

_OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_MANIFEST = f'<manifest:manifest xmlns:manifest="{_OFFICE}:manifest:1.0"/>'


class Hidden(NamedTuple):
    """The rows and columns are hidden in every sheet."""

    rows: tuple = ()
    columns: tuple = ()
    sheets: tuple = ()


NOTHING_HIDDEN = Hidden()


def cells_of(*rows):
    return {(r, c): v for r, row in enumerate(rows) for c, v in enumerate(row) if v is not None}


def _saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def _zipped(entries):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, entry in entries.items():
            archive.writestr(name, entry)
    return content.getvalue()


def xlsx(sheets, hidden=NOTHING_HIDDEN):
    book = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for (row, column), value in cells.items():
            sheet.cell(row + 1, column + 1, value)
        for row in hidden.rows:
            sheet.row_dimensions[row + 1].hidden = True
        for column in hidden.columns:
            sheet.column_dimensions[get_column_letter(column + 1)].hidden = True
        sheet.sheet_state = "hidden" if name in hidden.sheets else "visible"
    return _saved(book)


def xls(sheets, hidden=NOTHING_HIDDEN):
    book = xlwt.Workbook()
    for name, cells in sheets.items():
        sheet = book.add_sheet(name)
        for (row, column), value in cells.items():
            sheet.write(row, column, value)
        for row in hidden.rows:
            sheet.row(row).hidden = True
        for column in hidden.columns:
            sheet.col(column).hidden = True
        sheet.visibility = int(name in hidden.sheets)
    return _saved(book)


def rewritten(content, replacements):
    """The same zip of XML, as another program would write it."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        entries = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements.items():
        assert any(re.search(old, entry) for entry in entries.values()), old
        entries = {name: re.sub(old, new, entry) for name, entry in entries.items()}
    return _zipped(entries)


def strict(content):
    """An xlsx as Excel saves it in Strict Open XML."""
    usual, purl = "http://schemas.openxmlformats.org", "http://purl.oclc.org/ooxml"
    namespaces = {
        f"{usual}/spreadsheetml/2006/main": f"{purl}/spreadsheetml/main",
        f"{usual}/officeDocument/2006/relationships": f"{purl}/officeDocument/relationships",
    }
    return rewritten(content, namespaces)


def ods_cell(value=None, times=1):
    opening = f'<table:table-cell table:number-columns-repeated="{times}"'
    if value is None:
        return f"{opening}/>" if times else ""
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"{opening} office:value-type={kind}>{text}</table:table-cell>"


def ods_row(cells, times=1, visibility="visible"):
    about = f'table:number-rows-repeated="{times}" table:visibility="{visibility}"'
    row = f"<table:table-row {about}>{cells}</table:table-row>"
    return row if times else ""


def ods_of_rows(sheets, hidden_sheets=()):
    spaces = ("office", "table", "text", "style")
    names = " ".join(f'xmlns:{space}="{_OFFICE}:{space}:1.0"' for space in spaces)
    tables = ""
    for name, rows in sheets.items():
        style = ' table:style-name="hidden"' if name in hidden_sheets else ""
        tables += f'<table:table table:name="{name}"{style}>{rows}</table:table>'
    body = (
        '<office:automatic-styles><style:style style:name="hidden" style:family="table">'
        '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    )
    return _zipped(
        {
            "mimetype": _ODS,
            "META-INF/manifest.xml": _MANIFEST,
            "content.xml": f"<office:document-content {names}>{body}</office:document-content>",
        }
    )


def ods(sheets, hidden=NOTHING_HIDDEN):
    """As LibreOffice writes it, with empty cells repeated to the edges of the sheet."""

    def rows_of(cells):
        xml, done = "", 0
        for column in range(max(hidden.columns, default=0) + 1):
            visibility = "collapse" if column in hidden.columns else "visible"
            xml += f'<table:table-column table:visibility="{visibility}"/>'
        for row in sorted({row for row, _ in cells}):
            line, reached = "", 0
            for column in sorted(column for at, column in cells if at == row):
                line += ods_cell(None, column - reached) + ods_cell(cells[row, column])
                reached = column + 1
            xml += ods_row(ods_cell(None, 1024), row - done)
            visibility = "filter" if row in hidden.rows else "visible"
            xml += ods_row(line + ods_cell(None, 1024 - reached), 1, visibility)
            done = row + 1
        return xml + ods_row(ods_cell(None, 1024), 2**20 - done)

    return ods_of_rows({name: rows_of(cells) for name, cells in sheets.items()}, hidden.sheets)


def workbook(*rows):
    return xlsx({"Notes": cells_of(["Fill in the next sheet"]), "List": cells_of(*rows)})


def bomb():
    return _zipped({"xl/sharedStrings.xml": b" " * 30_000_000})
