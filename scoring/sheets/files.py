"""From the bytes of a file to its sheets."""

import codecs
from contextlib import suppress

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from scoring.sheets.rows import Shape, Sheet
from scoring.sheets.texts import sheet_of_text
from scoring.sheets.workbooks import is_workbook, sheets_of_workbook
from scoring.web.body_limits import MEGABYTE

WINDOWS = {"cp1252": "Windows-1252", "cp1257": "Windows-1257"}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Python takes these for text encodings, but no file is saved in them, and some take minutes.
_NOT_FOR_FILES = ("utf-7", "idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined")


def sheets_of_file(content: bytes, shape: Shape, encoding: str | None = None) -> list[Sheet]:
    """Text in a Windows encoding comes twice: as it was guessed, and then in the other one."""
    if encoding is not None:
        _check(encoding)
    if is_workbook(content):
        return sheets_of_workbook(content, shape)
    shape.megabytes.check(len(content) / MEGABYTE)
    if encoding is not None:
        return [_decoded(content, shape, encoding)]
    import chardet  # slow to load, and seldom needed

    guessed = chardet.detect(
        content, max_bytes=MEGABYTE, include_encodings=(*_UNICODE, *WINDOWS), compat_names=False
    )["encoding"]
    if guessed is None:
        raise Refused([Fault(Code.NOT_A_LIST_FILE)])
    sheet = _decoded(content, shape, guessed)
    if guessed not in WINDOWS or content.isascii():
        return [sheet]
    sheets = [sheet._replace(encoding=WINDOWS[guessed])]
    (other,) = WINDOWS.keys() - {guessed}
    with suppress(Refused):  # then there is no other to offer
        sheets.append(_decoded(content, shape, other)._replace(encoding=WINDOWS[other]))
    return sheets


def _check(encoding: str) -> None:
    with suppress(LookupError, ValueError):
        if codecs.lookup(encoding).name not in _NOT_FOR_FILES:
            "a".encode(encoding)  # fails for such codecs as zlib and hex
            return
    raise Refused([Fault(Code.UNKNOWN_ENCODING, ("encoding",), {"value": encoding})])


def _decoded(content: bytes, shape: Shape, encoding: str) -> Sheet:
    try:
        return sheet_of_text(content.decode(encoding), shape)
    except UnicodeError as error:
        raise Refused([Fault(Code.WRONG_ENCODING, (), {"value": encoding})]) from error
