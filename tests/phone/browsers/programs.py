"""Finding, starting and ending the programs that a browser needs."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from selenium.webdriver import Proxy, Remote
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection


def find(package, *names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"This test needs {names[0]} on PATH. Debian has it in the package {package}."
    )


@contextmanager
def listening(command, port, folder, **env):
    """Runs a program with `folder` as its home, from the moment that it answers on `port`."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    log = folder / "browser.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            env={**own, "HOME": str(folder), "TMPDIR": str(folder), **env},
            stdout=output,
            stderr=output,
            start_new_session=True,  # so that its children end along with it
        )
    try:
        _wait_for(process, port, log)
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


def wait_until_ended(processes, seconds=10):
    """psutil's own wait also waits for the system to clear them away, which can take seconds."""
    deadline = time.monotonic() + seconds
    while any(map(_is_at_work, processes)) and time.monotonic() < deadline:
        time.sleep(0.02)


def _is_at_work(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


def remote(port, options):
    """Selenium's class for each browser may call on Selenium Manager, and this one does not."""
    direct = ClientConfig(
        f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": "direct"}), timeout=120
    )
    return Remote(
        RemoteConnection(client_config=direct), options=options, file_detector=UselessFileDetector()
    )


def _wait_for(process, port, log):
    for _ in range(3000):
        assert process.poll() is None, log.read_text()
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise TimeoutError(log.read_text())
