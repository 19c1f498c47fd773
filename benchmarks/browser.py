import asyncio
import re
import ssl
from typing import NamedTuple
from urllib.parse import urlencode

from scoring.keys import new_key
from tests.servers import FORM_HEADERS

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Door(NamedTuple):
    """Where on loopback the site is reached."""

    port: int
    host: str = "127.0.0.1"
    trust: ssl.SSLContext | None = None


class Browser:
    """One kept-alive connection. Hand-made, because a client library would outweigh the server."""

    def __init__(self, door: Door, new: bool = False) -> None:
        self.door, self.streams = door, None
        origin = f"http{'s' * bool(door.trust)}://{door.host}:{door.port}"
        headers = FORM_HEADERS | {
            **{"Host": f"{door.host}:{door.port}", "Origin": origin},
            **{"Accept-Encoding": "gzip", "Accept-Language": "en-GB,en;q=0.9"},
            "Cookie": "" if new else f"{FORM_HEADERS['Cookie']}; phone={new_key()}",
        }
        self.headers = "".join(f"{name}: {value}\r\n" for name, value in headers.items())

    async def send(self, path: str, form: dict | None = None, more_headers: str = "") -> bytes:
        if self.streams is None or self.streams[0].at_eof():
            port, host, trust = self.door
            self.streams = await asyncio.open_connection(
                "127.0.0.1", port, ssl=trust, server_hostname=trust and host
            )
        reader, writer = self.streams
        body = urlencode(form, doseq=True) if form else ""
        writer.write(
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n{self.headers}{more_headers}"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        if (status := int(head[9:12])) >= 400:
            raise RuntimeError(status)
        length = status != 204 and _LENGTH.search(head)
        return await reader.readexactly(int(length[1])) if length else b""

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None
