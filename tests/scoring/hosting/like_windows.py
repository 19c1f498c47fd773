"""`kasino-referee` as it serves on Windows: in one process, on asyncio's proactor loop.

The loop is the real one. Only the part that calls Windows is imitated, and it fails on purpose: the
second connection is reset while it is accepted, and the third just afterwards. SIGUSR1 stands for
closing the console window.
"""

import select
import signal
import socket
import sys
import threading
from asyncio.proactor_events import BaseProactorEventLoop

from uvicorn import Config

from scoring.hosting import cli
from scoring.hosting.server import windows, workers


class Proactor:
    def __init__(self):
        self.waiting = {}
        self.accepted = 0

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        def accept():
            connection, address = listener.accept()
            self.accepted += 1
            if self.accepted == 2:
                connection.close()
                raise ConnectionResetError("The specified network name is no longer available")
            return (
                Reset(fileno=connection.detach()) if self.accepted == 3 else connection
            ), address

        return self._when_readable(listener, accept)

    def recv(self, source, size):
        return self._when_readable(source, lambda: source.recv(size))

    def recv_into(self, source, buffer):
        return self._when_readable(source, lambda: source.recv_into(buffer))

    def send(self, target, data):
        target.sendall(data)
        sent = self.loop.create_future()
        sent.set_result(len(data))
        return sent

    def select(self, timeout):
        self.waiting = {source: job for source, job in self.waiting.items() if not job[0].done()}
        for source in select.select(self.waiting, [], [], timeout)[0]:
            future, act = self.waiting.pop(source)
            try:
                future.set_result(act())
            except OSError as error:
                future.set_exception(error)
        return []

    def close(self):
        pass

    def _when_readable(self, source, act):
        self.waiting[source] = (future := self.loop.create_future()), act
        return future


class Reset(socket.socket):
    def __init__(self, fileno):
        super().__init__(proto=socket.IPPROTO_TCP, fileno=fileno)

    def setsockopt(self, *_):
        raise ConnectionResetError("An existing connection was forcibly closed")

    recv_into = setsockopt


def new_loop():
    loop = BaseProactorEventLoop(Proactor())
    loop.call_soon(loop._loop_self_reading)
    return loop


def close_the_window(*_):
    server = signal.getsignal(signal.SIGTERM).__self__

    def as_windows_does():
        server.on_console(windows.CTRL_CLOSE_EVENT)
        signal.raise_signal(signal.SIGKILL)

    threading.Thread(target=as_windows_does, daemon=True).start()


if __name__ == "__main__":
    workers.ONE_PROCESS = True
    Config.get_loop_factory = lambda _: new_loop
    signal.signal(signal.SIGUSR1, close_the_window)
    sys.exit(cli.main())
