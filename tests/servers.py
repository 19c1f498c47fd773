"""The real `kasino-referee serve` on loopback, for tests and benchmarks."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from tests.postgres import database_for, free_port

COMMAND = [sys.executable, "-c", "import sys, scoring.cli; sys.exit(scoring.cli.main())"]


@dataclass
class Server:
    port: int
    process: subprocess.Popen
    log: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def request(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def api(self, method, path, data=None, headers=None):
        body = None if data is None else json.dumps(data)
        status, content = self.request(method, f"/api/v1/{path}", body, headers)
        return status, json.loads(content)

    def new_match(self, record):
        status, links = self.api("POST", "matches", record)
        assert status == 201, links
        return links

    def state(self, key):
        return self.api("GET", f"matches/{key}")[1]


def environment(data_dir, **more):
    own = {"KASINO_DATA_DIR": str(data_dir), "DATABASE_URL": database_for(data_dir)}
    return {**os.environ, **own, **more}


def run(data_dir, *arguments, stdin=None, **env):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        env=environment(data_dir, PYTHONUTF8="1", **env),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@contextmanager
def serving(data_dir, command=COMMAND, port=None, **env):
    port = port or free_port()
    log = Path(data_dir) / f"serve-{port}.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "serve", "--port", str(port)],
            env=environment(data_dir, **env),
            cwd=data_dir,
            stdout=output,
            stderr=output,
            start_new_session=True,  # so that a test can kill the workers along with it
        )
    server = Server(port, process, log)
    try:
        _wait_for(server)
        yield server
    finally:
        process.terminate()
        process.wait(30)


def _wait_for(server):
    for _ in range(600):
        assert server.process.poll() is None, server.log.read_text()
        try:
            if server.request("GET", "/healthz")[0] == 200:
                return
        except OSError:
            pass
        time.sleep(0.1)
    raise TimeoutError(server.log.read_text())
