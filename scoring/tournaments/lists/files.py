"""From a file or pasted text to rows of cells."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.tournaments.records import MAX_ENTRANTS
from scoring.web.body_limits import MEGABYTE

Rows = list[list[str]]

MOST_ROWS = 8 * MAX_ENTRANTS
MOST_COLUMNS = 40
MOST_SHEETS = 8
UNPACKED_MEGABYTES = 20
LEGACY_ENCODINGS = ("cp1257", "cp1252")

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_INVISIBLE = dict.fromkeys((0xFEFF, 0x200B, 0x200E, 0x200F, 0x00AD, 0x1A))


def rows_of_file(content: bytes) -> list[Rows]:
    """The likeliest reading first. The others are further sheets, or another encoding."""
    if content.startswith(b"PK\x03\x04"):
        return sorted(_sheets(content), key=lambda rows: -sum(map(any, rows))) or [[]]
    if content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Refused([Fault(Code.NOT_A_LIST_FILE)])
    return [rows_of_text(text) for text in _decodings(content)]


def rows_of_text(text: str) -> Rows:
    text = re.sub(r"\r+\n|[\r\u2028\u2029\x85]", "\n", text.translate(_INVISIBLE))
    if re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise Refused([Fault(Code.NOT_A_LIST_FILE)])
    if hint := re.match(r'"?sep=([;,\t|])"?[^\n]*\n', text):  # Excel's own way to name it
        return _split(text[hint.end() :], hint[1])

    def rows_split(rows: Rows) -> int:
        return sum(len(row) > 1 for row in rows)

    # A comma is often part of a name, so it separates only when the others plainly do not.
    semicolons, tabs, commas = (_split(text, delimiter) for delimiter in ";\t,")
    best = max(semicolons, tabs, key=rows_split)
    return best if 2 * rows_split(best) >= rows_split(commas) else commas


def _split(text: str, delimiter: str) -> Rows:
    """A quote that is never closed is part of a name, and must not swallow the lines after it."""
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        with suppress(csv.Error):
            lines = io.StringIO(re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.M))
            return _tidy(
                csv.reader(
                    lines, delimiter=delimiter, skipinitialspace=True, strict=True, quoting=quoting
                )
            )
    raise Refused([Fault(Code.NOT_A_LIST_FILE)])  # a cell of absurd length


def _decodings(content: bytes) -> list[str]:
    marked = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    if marked is None and content.count(0) > len(content) / 4:
        marked = "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    try:
        return [content.decode(marked or "utf-8")]
    except UnicodeDecodeError as error:
        # Letters that only UTF-8 would give mean a UTF-8 file with another pasted into it.
        if marked or re.search(
            rb"\xc3[\x80-\x9f\xa4\xa5\xb6]|[\xc4\xc5][\x84\x85\x8c\x8d\x96-\x99\xa0\xa1\xab\xb3\xbd\xbe]",
            content,
        ):
            raise Refused([Fault(Code.NOT_UNICODE)]) from error
    import chardet  # its models are large, and few lists need them

    guess = chardet.detect(content, include_encodings=LEGACY_ENCODINGS)["encoding"] or "cp1252"
    texts = []
    for name in sorted(LEGACY_ENCODINGS, key=lambda name: name != codecs.lookup(guess).name):
        text = content.decode(name, "replace")
        if "\ufffd" not in text and text not in texts:
            texts.append(text)
    if not texts:
        raise Refused([Fault(Code.NOT_UNICODE)])
    return texts


def _sheets(content: bytes) -> list[Rows]:
    import openpyxl

    found = []
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile stops at the size that an entry declares, so the declaration can be trusted.
            if sum(entry.file_size for entry in archive.infolist()) > UNPACKED_MEGABYTES * MEGABYTE:
                raise Refused([Fault(Code.WORKBOOK_TOO_LARGE, (), {"limit": UNPACKED_MEGABYTES})])
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in (
                sheet
                for sheet in workbook.worksheets[:MOST_SHEETS]
                if sheet.sheet_state == "visible"
            ):
                sheet.reset_dimensions()  # some programs understate them
                cells = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
                if any(map(any, rows := _tidy(cells))):
                    found.append(rows)
        return found
    except Refused:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Refused([Fault(Code.NOT_A_LIST_FILE)]) from error


def _tidy(rows: Iterable[Iterable[object]]) -> Rows:
    def text(cell: object) -> str:
        words = ("" if cell is None else str(cell)).translate(_INVISIBLE).split()
        return unicodedata.normalize("NFC", " ".join(words))

    queue = iter(rows)
    tidied = [
        [text(cell) for cell in islice(row, MOST_COLUMNS)] for row in islice(queue, MOST_ROWS)
    ]
    if any(any(row) for row in islice(queue, MOST_ROWS)):
        raise Refused([Fault(Code.TOO_MANY_ENTRANTS, (), {"limit": MAX_ENTRANTS})])
    return tidied
