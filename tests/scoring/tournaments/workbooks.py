"""Workbooks for tests. Each is made from {sheet: {(row, column): value}}, counted from 0."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import xlwt

_OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_MANIFEST = f'<manifest:manifest xmlns:manifest="{_OFFICE}:manifest:1.0"/>'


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


def xlsx(sheets):
    book = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for (row, column), value in cells.items():
            sheet.cell(row + 1, column + 1, value)
    return _saved(book)


def xls(sheets):
    book = xlwt.Workbook()
    for name, cells in sheets.items():
        sheet = book.add_sheet(name)
        for (row, column), value in cells.items():
            sheet.write(row, column, value)
    return _saved(book)


def ods_cell(value=None, times=1):
    opening = f'<table:table-cell table:number-columns-repeated="{times}"'
    if value is None:
        return f"{opening}/>" if times else ""
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"{opening} office:value-type={kind}>{text}</table:table-cell>"


def ods_row(cells, times=1):
    row = f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'
    return row if times else ""


def ods_of_rows(sheets):
    names = " ".join(f'xmlns:{name}="{_OFFICE}:{name}:1.0"' for name in ("office", "table", "text"))
    tables = "".join(f'<table:table table:name="{n}">{t}</table:table>' for n, t in sheets.items())
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return _zipped(
        {
            "mimetype": _ODS,
            "META-INF/manifest.xml": _MANIFEST,
            "content.xml": f"<office:document-content {names}>{body}</office:document-content>",
        }
    )


def ods(sheets):
    """As LibreOffice writes it, with empty cells repeated to the edges of the sheet."""

    def rows_of(cells):
        xml, done = "", 0
        for row in sorted({row for row, _ in cells}):
            line, reached = "", 0
            for column in sorted(column for at, column in cells if at == row):
                line += ods_cell(None, column - reached) + ods_cell(cells[row, column])
                reached = column + 1
            xml += ods_row(ods_cell(None, 1024), row - done)
            xml += ods_row(line + ods_cell(None, 1024 - reached))
            done = row + 1
        return xml + ods_row(ods_cell(None, 1024), 2**20 - done)

    return ods_of_rows({name: rows_of(cells) for name, cells in sheets.items()})


def workbook(*rows):
    return xlsx({"Notes": cells_of(["Fill in the next sheet"]), "List": cells_of(*rows)})


def bomb():
    return _zipped({"xl/sharedStrings.xml": b" " * 30_000_000})
