"""Which rows and columns a workbook hides. calamine, which reads the cells, does not tell."""

import io
import posixpath
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile


class Numbers:
    """A set kept as runs, because a few bytes of a file can hide a million rows."""

    def __init__(self) -> None:
        self._runs: list[range] = []

    def add(self, first: int, count: int = 1) -> None:
        """Runs are added from the lowest up."""
        self._runs.append(range(first, first + count))

    def __contains__(self, number: int) -> bool:
        after = bisect_right(self._runs, number, key=lambda run: run.start)
        return after > 0 and number in self._runs[after - 1]


@dataclass
class Hidden:
    """Both are numbered from 1."""

    rows: Numbers = field(default_factory=Numbers)
    columns: Numbers = field(default_factory=Numbers)


def hidden_in(content: bytes, kind: str, last_lines: dict[str, int]) -> dict[str, Hidden]:
    """By the name of the sheet. Rows below a sheet's last line are of no interest."""
    found: dict[str, Hidden] = defaultdict(Hidden)
    if kind == "xls":
        found.update(_in_xls(content))
    elif kind == "ods":
        found.update(_in_ods(ZipFile(io.BytesIO(content))))
    else:
        found.update(_in_xlsx(ZipFile(io.BytesIO(content)), last_lines))
    return found


def _in_xls(content: bytes) -> Iterator[tuple[str, Hidden]]:
    import xlrd

    try:
        workbook = xlrd.open_workbook(
            file_contents=content,
            logfile=io.StringIO(),  # its warnings would otherwise be printed among the cells
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
        )
    except Exception:
        return  # xlrd is stricter than calamine, and the cells have already been read
    for sheet in workbook.sheets():
        hidden = Hidden()
        for place, row in sorted(sheet.rowinfo_map.items()):
            if row.hidden:
                hidden.rows.add(place + 1)
        for place, column in sorted(sheet.colinfo_map.items()):
            if column.hidden or not column.width:
                hidden.columns.add(place + 1)
        yield sheet.name, hidden


def _in_ods(archive: ZipFile) -> Iterator[tuple[str, Hidden]]:
    hidden, row, column = Hidden(), 1, 1
    for tag, given in _tags(archive.open("content.xml"), "table", "table-row", "table-column"):
        is_hidden = given.get("visibility", "visible") != "visible"
        if tag == "table":
            hidden, row, column = Hidden(), 1, 1
            yield given.get("name", ""), hidden
        elif tag == "table-row":
            count = int(given.get("number-rows-repeated", 1))
            if is_hidden:
                hidden.rows.add(row, count)
            row += count
        else:
            count = int(given.get("number-columns-repeated", 1))
            if is_hidden:
                hidden.columns.add(column, count)
            column += count


def _in_xlsx(archive: ZipFile, last_lines: dict[str, int]) -> Iterator[tuple[str, Hidden]]:
    # The names of an xlsx's parts ignore case, and some programs write them with backslashes.
    parts = {"/" + name.replace("\\", "/").lower(): name for name in archive.namelist()}

    def part(path: str) -> IO[bytes]:
        return archive.open(parts[posixpath.normpath(posixpath.join("/xl", path)).lower()])

    links = _tags(part("_rels/workbook.xml.rels"), "Relationship")
    paths = {link["Id"]: link["Target"] for _, link in links}
    for _, sheet in _tags(part("workbook.xml"), "sheet"):
        if last_line := last_lines.get(sheet["name"]):
            yield sheet["name"], _in_xlsx_sheet(part(paths[sheet["id"]]), last_line)


def _in_xlsx_sheet(xml: IO[bytes], last_line: int) -> Hidden:
    hidden, row = Hidden(), 0
    for tag, given in _tags(xml, "row", "col"):
        size = float(given.get("ht" if tag == "row" else "width", 1))
        is_hidden = given.get("hidden") in ("1", "true") or size == 0
        if tag == "row":
            row = int(given.get("r", row + 1))
            if row > last_line:
                break
            if is_hidden:
                hidden.rows.add(row)
        elif is_hidden:
            first, last = int(given["min"]), int(given["max"])
            hidden.columns.add(first, last - first + 1)
    return hidden


def _tags(xml: IO[bytes], *wanted: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each with its attributes, and without namespaces, as Strict Open XML has its own."""
    for event, element in iterparse(xml, ("start", "end")):
        if event == "end":
            element.clear()
        elif (tag := _bare(element.tag)) in wanted:
            yield tag, {_bare(name): value for name, value in element.items()}


def _bare(name: str) -> str:
    return name.rpartition("}")[2]
