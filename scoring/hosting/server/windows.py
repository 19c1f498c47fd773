"""Serving in a single process, as on Windows, where processes cannot share a listening socket."""

import asyncio
import ctypes
import signal
import socket
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import Any

from uvicorn import Config, Server
from uvicorn.server import HANDLED_SIGNALS

RETRY_SECONDS = 0.01
"""So that an error that lasts, such as a lack of memory, does not take the whole processor."""
CTRL_CLOSE_EVENT = 2


def serve(config: Config, listener: socket.socket) -> None:
    """Returns however it is told to stop, so that the caller can still make a backup."""
    server = AcceptingServer(config, listener)
    for stop in HANDLED_SIGNALS:
        # uvicorn raises the signal again when it has stopped, which by default ends the process.
        signal.signal(stop, server.handle_exit)
    if sys.platform == "win32":
        # The server holds the callback, because Windows keeps only its address.
        server.console_handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(server.on_console)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(server.console_handler, True)
    server.run()


class AcceptingServer(Server):
    """Accepts connections itself.

    If a phone resets its connection while it is being accepted, asyncio's server on Windows closes
    the listening socket, and the process lives on serving nothing.
    """

    console_handler: object = None

    def __init__(self, config: Config, listener: socket.socket) -> None:
        super().__init__(config)
        self.listener = listener
        self.opening: set[asyncio.Task[None]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self.listener.setblocking(False)
        self.accepting = asyncio.create_task(self._accept())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.accepting.cancel()
        with suppress(asyncio.CancelledError):
            await self.accepting
        await super().shutdown(sockets=[self.listener])

    def on_console(self, event: int) -> bool:
        """Windows calls this in a thread of its own. False leaves Ctrl+C and Ctrl+Break to Python.

        When the window is closed, the process is ended as soon as this returns, or else after five
        seconds. So the server waits for no request, and this waits for the process to end itself.
        """
        if event >= CTRL_CLOSE_EVENT:
            self.should_exit = self.force_exit = True
            threading.Event().wait()
        return False

    async def _accept(self) -> None:
        while True:
            try:
                accepted, _address = await asyncio.get_running_loop().sock_accept(self.listener)
            except OSError:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            task = asyncio.create_task(self._open(accepted))
            self.opening.add(task)  # or it could be collected as garbage
            task.add_done_callback(self.opening.discard)

    async def _open(self, accepted: socket.socket) -> None:
        protocol: Any = self.config.http_protocol_class
        new_connection = partial(protocol, self.config, self.server_state, self.lifespan.state)
        with suppress(OSError):  # it has been reset, and its first read will close it
            await asyncio.get_running_loop().connect_accepted_socket(new_connection, accepted)
