"""The real `kasino-referee serve` on loopback, for tests and benchmarks."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from tests.postgres import database_for, free_port

COMMAND = [
    sys.executable,
    "-c",
    "import sys; from scoring.hosting.cli import main; sys.exit(main())",
]
MANAGE = [sys.executable, Path(__file__).parents[1] / "manage.py"]
FORM_HEADERS = {
    "Content-Type": "application/x-www-form-urlencoded",
    "Cookie": f"csrftoken={'t' * 32}",
    "X-CSRFToken": "t" * 32,
}


@dataclass
class Server:
    port: int
    process: subprocess.Popen
    log: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def processes(self):
        """The ids of the server and of all that it has started. Linux only."""
        found = []
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                state, _, _, session, *_ = (folder / "stat").read_text().rpartition(")")[2].split()
                if int(session) == self.process.pid and state != "Z":
                    found.append(int(folder.name))
        return found

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=1800)

    def exchange(self, method, path, body=None, headers=None):
        connection = self.connect()
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response, response.read()
        finally:
            connection.close()

    def request(self, *args, **kwargs):
        response, content = self.exchange(*args, **kwargs)
        return response.status, content

    def page(self, path):
        return self.request("GET", path)[1].decode()

    def post(self, path, headers=None, **fields):
        """Sends a form. Returns the status, and where it leads."""
        headers = FORM_HEADERS | (headers or {})
        response, _ = self.exchange("POST", path, urlencode(fields, doseq=True), headers)
        return response.status, response.headers["Location"]

    def upload(self, path, content):
        """Sends a file. Returns the status, and where it leads or else the page."""
        head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
        headers = FORM_HEADERS | {"Content-Type": "multipart/form-data; boundary=cut"}
        response, page = self.exchange("POST", path, head + content + b"\r\n--cut--\r\n", headers)
        return response.status, response.headers["Location"] or page.decode()

    def new_tournament(self, entrants, **settings):
        """Returns the path of its desk."""
        plan = {"name": "Cup", "game": "kasino", "pairs": "no", "table_size": 2, "system": "swiss"}
        _, desk = self.post("/tournaments/new/", **plan | {"seed": 1} | settings)
        names = [[f"Player {number}"] for number in range(1, entrants + 1)]
        self.post(desk + "entrants/add/", entrants=json.dumps(names))
        return desk

    def table_keys(self, desk, round_number):
        return re.findall(r"/m/(\w+)/", self.page(f"{desk}rounds/{round_number}/cards/"))

    def export(self, desk):
        return json.loads(self.page(desk + "tournament.json"))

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
    return {**os.environ, "DJANGO_SETTINGS_MODULE": "scoring.settings", **own, **more}


def run(data_dir, *arguments, stdin=None, manage=False, **env):
    return subprocess.run(
        [*(MANAGE if manage else COMMAND), *map(str, arguments)],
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


def until(look, seconds=30):
    """What `look` gives, once that is something."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return seen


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
