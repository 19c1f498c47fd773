"""Reading a file that may be hundreds of megabytes."""

import codecs
import json
import mmap
from collections.abc import Iterable, Iterator
from itertools import chain
from tempfile import TemporaryFile

from django.http import HttpRequest

from referee.fault_codes import Code
from referee.faults import refuse
from scoring.web.body_limits import MEGABYTE, UPLOAD_MEGABYTES

Content = bytes | mmap.mmap


def content_of(chunks: Iterable[bytes], size: int) -> Content:
    """A large one is mapped from a file, so that the system need not keep it all in memory."""
    if size <= UPLOAD_MEGABYTES * MEGABYTE:
        return b"".join(chunks)
    with TemporaryFile() as file:
        file.writelines(_as_utf8(iter(chunks)))
        file.flush()
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if file.tell() else b""


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A chunk at a time, because the parser would convert the whole file in memory."""
    first = next(chunks, b"")
    try:
        for text in codecs.iterdecode(chain([first], chunks), json.detect_encoding(first)):
            yield text.encode()
    except UnicodeError:
        raise refuse(Code.NOT_UNICODE) from None


def body_of(request: HttpRequest) -> Content:
    size = int(request.headers.get("Content-Length") or 0)
    return content_of(iter(lambda: request.read(MEGABYTE), b""), size)
