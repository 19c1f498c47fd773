"""Between typed or CSV text and a sheet."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from scoring.sheets.rows import INVISIBLE, Cells, Shape, Sheet, sheet_of
from scoring.web.body_limits import MEGABYTE

_NO_LIST = re.compile(r"\x00|\A(?:%PDF|{\\rtf|<\?xml|<!doctype|<html)", re.I)
_ROWS_SAMPLED = 5000


def sheet_of_text(text: str, shape: Shape) -> Sheet:
    shape.megabytes.check(len(text) / MEGABYTE)
    text = re.sub(r"\r\r?\n|[\r\u2028\u2029\x85]", "\n", text.translate(INVISIBLE))
    if _NO_LIST.search(text):
        raise Refused([Fault(Code.NOT_A_LIST_FILE)])
    if hint := re.match(r'"?sep=([;,\t|])"?[^\n]*', text):  # Excel's own way to name it
        text, mark = text[hint.end() :], hint[1]
    else:
        mark = _separator(text, shape)
    return sheet_of(_split(text, mark, shape.rows.most + 1), shape)


def _separator(text: str, shape: Shape) -> str:
    sampled = min(shape.rows.most + 1, _ROWS_SAMPLED)
    splits = {mark: _split(text, mark, sampled) for mark in ";\t|," if mark == ";" or mark in text}

    def rows_split(mark: str) -> float:
        count = sum(max(cells) > 0 for _, cells in splits[mark])
        if mark != ",":
            return count
        # A comma is often part of a name, so it separates only when the others plainly do not.
        greeting = count == 1 and splits[mark][2:] and ", " in text.lstrip().partition("\n")[0]
        return 0 if greeting or shape.has_commas_in_cells(text) else count / 2

    return max(splits, key=rows_split)


def text_of_sheet(sheet: Sheet) -> str:
    """Without what the file hides, as text has no way to mark that."""

    def quoted(cell: str) -> str:
        return '"{}"'.format(cell.replace('"', '""')) if set(cell) & set(',;|"') else cell

    places = [place for place, column in enumerate(sheet.columns) if not column.hidden]
    rows = (row for row in sheet.rows if not row.hidden)
    return "\n".join("; ".join(quoted(row.cells[place]) for place in places) for row in rows)


def _split(text: str, mark: str, most_rows: int) -> list[tuple[int, Cells]]:
    """A quote that is never closed is part of a name, and must not swallow the lines after it."""
    text = re.sub(rf'" +(?={re.escape(mark)}|$)', '"', text, flags=re.M)

    def lines(quoted: bool) -> Iterator[tuple[int, Cells]]:
        reader = csv.reader(
            io.StringIO(text),
            delimiter=mark,
            skipinitialspace=True,
            strict=True,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        )
        for line, row in enumerate(reader, 1):
            if any(row) and (cells := {n: cell for n, cell in enumerate(row) if cell.strip()}):
                yield line, cells

    for quoted in (True, False):
        with suppress(csv.Error):
            return list(islice(lines(quoted), most_rows))
    raise Refused([Fault(Code.NOT_A_LIST_FILE)])  # a cell of absurd length
