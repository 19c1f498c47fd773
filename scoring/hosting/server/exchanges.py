"""One request and its reply as plain values, which a thread or another process can be given."""

import io
import os
import sys
import tempfile
from pathlib import Path
from typing import IO, Any, NamedTuple
from urllib.parse import unquote

from uvicorn._types import HTTPScope

IN_MEMORY = 256 * 1024
_BODILESS = (204, 304)
_UNPREFIXED = ("CONTENT_TYPE", "CONTENT_LENGTH")


class Body:
    """A large one waits in a file, so that slow phones cannot fill the memory."""

    def __init__(self) -> None:
        self.size, self.held = 0, bytearray()
        self.path: Path | None = None

    def add(self, piece: bytes) -> None:
        self.size += len(piece)
        self.held += piece
        if len(self.held) > IN_MEMORY:
            self._spill()

    def open(self) -> IO[bytes]:
        if self.path is None:
            return io.BytesIO(self.held)
        self._spill()
        return self.path.open("rb")

    def close(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)

    def _spill(self) -> None:
        if self.path is None:
            handle, name = tempfile.mkstemp(prefix="kasino-")
            os.close(handle)
            self.path = Path(name)
        with self.path.open("ab") as file:
            file.write(self.held)
        self.held = bytearray()


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: Body


def environ_of(scope: HTTPScope) -> dict[str, Any]:
    host, port = scope["server"] or ("", 0)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(scope["raw_path"].decode("latin-1"), "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": "http",
    }
    for header, content in scope["headers"]:
        if b"_" in header:  # it could pass for one that only the proxy may set
            continue
        name, value = header.decode("latin-1").upper().replace("-", "_"), content.decode("latin-1")
        name = name if name in _UNPREFIXED else f"HTTP_{name}"
        if name in environ:
            value = environ[name] + ("; " if name == "HTTP_COOKIE" else ",") + value
        environ[name] = value
    environ.pop("HTTP_TRANSFER_ENCODING", None)  # the gateway undoes it
    return environ


def answer(environ: dict[str, Any], body: Body) -> Reply:
    from scoring.wsgi import application  # a new process loads the site here

    begun: list[Any] = []
    content = Body()
    with body.open() as file:
        pieces: Any = application(
            {**environ, "wsgi.input": file, "wsgi.errors": sys.stderr},
            lambda *status_and_headers: begun.extend(status_and_headers),  # type: ignore[arg-type]
        )
        try:
            for piece in pieces:
                content.add(piece)
        finally:
            pieces.close()
    headers = [(name.encode("latin-1"), text.strip().encode("latin-1")) for name, text in begun[1]]
    status = int(begun[0][:3])
    has_length = any(name.lower() == b"content-length" for name, _ in headers)
    if not has_length and status not in _BODILESS:
        # Without one uvicorn sends chunks, which an HTTP/1.0 client cannot read.
        headers.append((b"Content-Length", b"%d" % content.size))
    return Reply(status, headers, content)
