"""The processes that serve, and the one that keeps them going."""

import gc
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module

from django.conf import settings
from django.urls import get_resolver
from uvicorn import Config
from uvicorn.supervisors import Multiprocess

from scoring.hosting.server import connections, lifetime, windows
from scoring.hosting.server.gateway import Gateway

ONE_PROCESS = sys.platform == "win32"
MOST_CONNECTIONS = 4096
SEND_BUFFER = 128 * 1024
"""Small, because a slow download shows that it is alive only by emptying it."""
HUNG_SECONDS = 60
SWITCH_SECONDS = 0.001
"""How long the event loop waits for the interpreter while a page is drawn. Python's own is 5 ms."""


def listen(address: str, port: int) -> socket.socket:
    listener = socket.create_server((address, port), backlog=MOST_CONNECTIONS)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(listener: socket.socket) -> None:
    """Until a signal says stop."""
    _allow_many_connections()
    config = Config(
        _load_worker,
        factory=True,
        interface="asgi3",
        http=connections.WatchedConnection,
        ws="none",
        lifespan="off",
        workers=1 if ONE_PROCESS else settings.KASINO_WORKERS,
        backlog=MOST_CONNECTIONS,
        timeout_keep_alive=connections.SILENT_SECONDS,
        timeout_graceful_shutdown=lifetime.GRACE_SECONDS,
        timeout_worker_healthcheck=HUNG_SECONDS,
        proxy_headers=False,  # the site reads them, as KASINO_PROXIES says
        server_header=False,
        access_log=False,
        log_level="error",
    )
    if ONE_PROCESS:
        windows.serve(config, listener)
    else:
        _Supervisor(config, listener).run()


def _load_worker() -> Gateway:
    lifetime.end_with_parent()
    if sys.platform != "win32":  # it goes to the whole group, and the supervisor stops us in order
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    import_module("scoring.wsgi")
    get_resolver().reverse_dict  # noqa: B018 (loads every view before the first request)
    _keep_pauses_short()
    return Gateway(settings.THREADS_PER_WORKER)


def _keep_pauses_short() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # the code that has been loaded stays, so no collection need look at it
    # Every request waits while garbage is collected. So young objects are collected often, in
    # small batches, and the whole heap seldom.
    gc.set_threshold(2000, 3, 100)


class _Supervisor(Multiprocess):
    """Starts a worker again however often it dies."""

    def __init__(self, config: Config, listener: socket.socket) -> None:
        under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        super().__init__(config, [listener])
        if under_nohup:
            signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def keep_subprocess_alive(self) -> None:
        # uvicorn keeps a copy of the worker's end of the pipe that it checks on the worker with.
        # While that copy is open, a worker that dies during a check looks merely slow, and the
        # site is down for HUNG_SECONDS.
        for worker in self.processes:
            worker.child_conn.close()
        super().keep_subprocess_alive()

    def handle_hup(self) -> None:
        """The terminal has been closed."""
        self.should_exit.set()

    def terminate_all(self) -> None:
        for listener in self.sockets:
            listener.close()  # or new connections would queue for workers that are leaving
        super().terminate_all()


def _allow_many_connections() -> None:
    """A shell usually allows a process only 256 or 1,024 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_CONNECTIONS if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
