"""Reading a file that may be hundreds of megabytes."""

import mmap
from collections.abc import Iterable
from tempfile import TemporaryFile

from django.http import HttpRequest

from scoring.web.body_limits import MEGABYTE, UPLOAD_MEGABYTES

Content = bytes | mmap.mmap


def content_of(chunks: Iterable[bytes], size: int) -> Content:
    """A large one is mapped from a file, so that the system need not keep it all in memory."""
    if size <= UPLOAD_MEGABYTES * MEGABYTE:
        return b"".join(chunks)
    with TemporaryFile() as file:
        file.writelines(chunks)
        file.flush()
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if file.tell() else b""


def body_of(request: HttpRequest) -> Content:
    size = int(request.headers.get("Content-Length") or 0)
    return content_of(iter(lambda: request.read(MEGABYTE), b""), size)
