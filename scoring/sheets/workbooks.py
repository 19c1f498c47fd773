"""Reading xlsx, xls and ods in a process of their own, within limits of work and memory.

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
from scoring.sheets.rows import Limit, Shape, Sheet, sheet_of
from scoring.sheets.workbook_reader import Printed
from scoring.web.body_limits import MEGABYTE

UNPACKED_PER_TEXT = 20
"""A workbook may unpack to so many times the limit of its text."""
MEMORY_MEGABYTES = 200
PROCESSOR_SECONDS = 10
"""Time spent waiting for a busy machine does not count."""
MOST_SHEETS = 50

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_READER = "scoring.sheets.workbook_reader"
_ABOVE_THE_PACKAGE = Path(__file__).parents[2]
_PRINTED_PER_TEXT = 4  # the text, with its escapes and column numbers


class _OutOfMemory(Exception):
    pass


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _XLS))


def sheets_of_workbook(content: bytes, shape: Shape) -> list[Sheet]:
    """Those that hold anything. Hidden ones come only if no visible one does."""
    sheets = [_sheet(printed, shape) for printed in _read(content, shape)]
    if len(sheets := [sheet for sheet in sheets if sheet.rows]) > MOST_SHEETS:
        raise Refused([Fault(Code.TOO_MANY_SHEETS, (), {"limit": MOST_SHEETS})])
    letters = sum(len(row.text()) for sheet in sheets for row in sheet.rows)
    shape.megabytes.check(letters / MEGABYTE)
    return sheets or [Sheet([], [])]


def _sheet(printed: Printed, shape: Shape) -> Sheet:
    lines = ((line, dict(cells)) for line, cells in printed["lines"])
    sheet = sheet_of(lines, shape, printed["name"])
    hidden_lines, hidden_columns = set(printed["hidden_lines"]), set(printed["hidden_columns"])
    return sheet._replace(
        rows=[row._replace(hidden=row.line in hidden_lines) for row in sheet.rows],
        columns=[col._replace(hidden=col.number in hidden_columns) for col in sheet.columns],
        hidden=printed["hidden"],
    )


def _read(content: bytes, shape: Shape) -> list[Printed]:
    """calamine reads more files than openpyxl, but fills the rectangle out to the farthest cell."""
    kind = _kind_of(content, shape)
    with suppress(_OutOfMemory):
        return _run_reader(content, kind, "calamine", shape)
    if kind == "xlsx":
        with suppress(_OutOfMemory, Refused):
            if sheets := _run_reader(content, kind, "openpyxl", shape):
                return sheets
    raise Refused([Fault(Code.WORKBOOK_TOO_HEAVY)])


def _kind_of(content: bytes, shape: Shape) -> str:
    if content.startswith(_XLS):
        return "xls"
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            sizes = [(entry.filename, entry.file_size) for entry in archive.infolist()]
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise Refused([Fault(Code.NOT_A_LIST_FILE)]) from error
    unpacked = Limit.of(UNPACKED_PER_TEXT * shape.megabytes.most, Code.WORKBOOK_TOO_LARGE)
    unpacked.check(sum(size for _, size in sizes) / MEGABYTE)
    return "ods" if "content.xml" in dict(sizes) else "xlsx"


def _run_reader(content: bytes, kind: str, library: str, shape: Shape) -> list[Printed]:
    command = [sys.executable, "-m", _READER, kind, library, str(shape.rows.most + 1)]
    most_printed = _PRINTED_PER_TEXT * shape.megabytes.most * MEGABYTE
    with TemporaryFile() as given, TemporaryFile() as output:
        given.write(content)
        given.seek(0)
        with subprocess.Popen(
            command, cwd=_ABOVE_THE_PACKAGE, stdin=given, stdout=output, stderr=subprocess.DEVNULL
        ) as reader:
            try:
                _watch(reader, PROCESSOR_SECONDS * shape.patience)
            finally:
                reader.kill()
        if reader.returncode == 1:  # Python's own, after an exception
            raise Refused([Fault(Code.NOT_A_LIST_FILE)])
        if reader.returncode != 0:  # an allocation failed, or the system ended it
            raise _OutOfMemory
        output.seek(0)
        printed = output.read(most_printed + 1)
    if len(printed) > most_printed:
        raise Refused([shape.megabytes.fault])
    sheets: list[Printed] = json.loads(printed)
    return sheets


def _watch(reader: subprocess.Popen[bytes], seconds: float) -> None:
    """Until it ends or passes a limit. Only Linux would hold it to a limit of memory for us."""
    import psutil  # seldom needed

    while reader.poll() is None:
        with suppress(psutil.NoSuchProcess):
            started = psutil.Process(reader.pid)
            # On Windows a virtual environment's python only launches the real one.
            family = [started, *(started.children() if sys.platform == "win32" else ())]
            if sum(member.memory_info().rss for member in family) > MEMORY_MEGABYTES * MEGABYTE:
                raise _OutOfMemory
            times = [member.cpu_times() for member in family]
            if sum(spent.user + spent.system for spent in times) >= seconds:
                raise Refused([Fault(Code.WORKBOOK_TOO_HEAVY)])
        time.sleep(0.005)
