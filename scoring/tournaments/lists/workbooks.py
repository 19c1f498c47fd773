"""Reading xlsx, xls and ods in a process of their own, within limits of time and memory.

A file of 5 KB can ask calamine for gigabytes, and a failed allocation ends the process.
"""

import io
import json
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from scoring.tournaments.lists.sheets import (
    MOST_ROWS,
    TEXT_MEGABYTES,
    Sheet,
    sheet_of,
    too_much_text,
)
from scoring.web.body_limits import MEGABYTE

UNPACKED_MEGABYTES = 20
MEMORY_MEGABYTES = 200
SECONDS = 10
MOST_SHEETS = 50

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_READER = Path(__file__).with_name("workbook_reader.py")
_MOST_PRINTED = 4 * TEXT_MEGABYTES * MEGABYTE  # the text, with its escapes and column numbers


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _XLS))


def sheets_of_workbook(content: bytes) -> list[Sheet]:
    """Those that are visible and hold anything."""
    printed = _run_reader(content, _library_for(content))
    if len(printed) > _MOST_PRINTED:
        raise too_much_text()
    found = json.loads(printed)
    sheets = [sheet_of(((n, dict(cells)) for n, cells in lines), name) for name, lines in found]
    if len(sheets := [sheet for sheet in sheets if sheet.rows]) > MOST_SHEETS:
        raise Refused([Fault(Code.TOO_MANY_SHEETS, (), {"limit": MOST_SHEETS})])
    if sum(len(row.text()) for sheet in sheets for row in sheet.rows) > TEXT_MEGABYTES * MEGABYTE:
        raise too_much_text()
    return sheets or [Sheet([], [])]


def _library_for(content: bytes) -> str:
    if content.startswith(_XLS):
        return "calamine"
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            sizes = [(entry.filename, entry.file_size) for entry in archive.infolist()]
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise Refused([Fault(Code.NOT_A_LIST_FILE)]) from error
    if sum(size for _, size in sizes) > UNPACKED_MEGABYTES * MEGABYTE:
        raise Refused([Fault(Code.WORKBOOK_TOO_LARGE, (), {"limit": UNPACKED_MEGABYTES})])
    return "calamine" if "content.xml" in dict(sizes) else "openpyxl"


def _run_reader(content: bytes, library: str) -> bytes:
    # -P keeps the reader's own folder out of its imports.
    command = [sys.executable, "-P", str(_READER), library, str(MOST_ROWS + 1), str(SECONDS + 5)]
    with TemporaryFile() as given, TemporaryFile() as printed:
        given.write(content)
        given.seek(0)
        with subprocess.Popen(
            command, stdin=given, stdout=printed, stderr=subprocess.DEVNULL
        ) as reader:
            try:
                status = _watch(reader)
            finally:
                reader.kill()
        if status == 1:  # Python's own, after an exception
            raise Refused([Fault(Code.NOT_A_LIST_FILE)])
        if status != 0:
            raise Refused([Fault(Code.WORKBOOK_TOO_HEAVY)])
        printed.seek(0)
        return printed.read(_MOST_PRINTED + 1)


def _watch(reader: subprocess.Popen[bytes]) -> int | None:
    """Its exit status, or None at a limit. Only Linux would hold it to a limit of memory for us."""
    import psutil  # seldom needed

    deadline = time.monotonic() + SECONDS
    while reader.poll() is None and time.monotonic() < deadline:
        with suppress(psutil.NoSuchProcess):
            started = psutil.Process(reader.pid)
            # On Windows a virtual environment's python only launches the real one.
            family = [started, *(started.children() if sys.platform == "win32" else ())]
            if sum(member.memory_info().rss for member in family) > MEMORY_MEGABYTES * MEGABYTE:
                break
        time.sleep(0.005)
    return reader.returncode
