"""Dropping a phone that has gone silent. uvicorn has a timeout only between requests."""

import asyncio
import socket
import struct
import sys
from contextlib import suppress

from uvicorn._types import ASGI3Application
from uvicorn.protocols.http.httptools_impl import RequestResponseCycle

from scoring.hosting.server.upgrade_offers import DecliningConnection

SILENT_SECONDS = 30
LOOKS = 15
"""How often a connection is looked at in that time."""
LONGEST_HEAD = 256 * 1024


class WatchedConnection(DecliningConnection):
    answering: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.heard_at, self.unsent, self.head_size = self.loop.time(), 0, 0
        self.watch = self.loop.call_later(SILENT_SECONDS / LOOKS, self.look)

    def connection_lost(self, exc: Exception | None) -> None:
        self.watch.cancel()
        if self.answering:  # of requests that came in a row, uvicorn tells only the last
            self.answering.disconnected = True
        super().connection_lost(exc)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        self.answering = cycle
        super()._start_asgi_task(cycle, app)

    def data_received(self, data: bytes) -> None:
        self.heard_at = self.loop.time()
        self.head_size += len(data)
        super().data_received(data)
        if self.head_size > LONGEST_HEAD:  # the parser would collect it without end
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self.head_size = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self.head_size = 0
        super().on_body(body)

    def resume_writing(self) -> None:
        self.heard_at = self.loop.time()
        super().resume_writing()

    def look(self) -> None:
        now, unsent = self.loop.time(), self.transport.get_write_buffer_size()
        request = self.cycle
        our_turn = request and not (request.more_body or request.response_complete or unsent)
        if our_turn or unsent != self.unsent:
            self.heard_at, self.unsent = now, unsent
        if (left := self.heard_at + SILENT_SECONDS - now) > 0:
            self.watch = self.loop.call_later(min(left, SILENT_SECONDS / LOOKS), self.look)
        elif unsent:
            self.drop()
        else:
            self.transport.close()  # a slow phone may still be reading what the kernel holds

    def drop(self) -> None:
        """At once, or the kernel would go on trying to deliver what it holds."""
        no_linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
        with suppress(OSError):
            own = self.transport.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        self.transport.abort()
