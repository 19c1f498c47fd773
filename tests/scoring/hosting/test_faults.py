import itertools
import json
import os
import signal
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from random import Random

import pytest

from tests import marks
from tests.postgres import free_port
from tests.records import CARDS_TIED, record
from tests.servers import COMMAND, run, serving


@marks.posix
@pytest.mark.slow
def test_a_killed_server_loses_no_acknowledged_deal_and_leaves_no_half_round(tmp_path):
    random, acknowledged, desks = Random(1), {}, []

    def score(server):
        while True:
            key = server.new_match(record(target=1000))["key"]
            for number in range(1, 50):
                assert server.api("PUT", f"matches/{key}/deals/{number}", CARDS_TIED)[0] == 201
                acknowledged[key] = number

    def organise(server):
        while True:
            desks.append(desk := server.new_tournament(200))
            server.post(desk + "rounds/1/draw/")
            server.post(desk + "rounds/1/publish/")

    def until_killed(work, server):
        with suppress(OSError, HTTPException):
            work(server)

    for _ in range(3):
        with serving(tmp_path) as server:
            threads = [
                threading.Thread(target=until_killed, args=(w, server))
                for w in (score, score, organise)
            ]
            known = len(desks)
            for thread in threads:
                thread.start()
            while len(desks) < known + 2 and threads[-1].is_alive():
                time.sleep(0.01)
            time.sleep(random.random() / 3)
            os.killpg(server.process.pid, signal.SIGKILL)
            for thread in threads:
                thread.join()

    with serving(tmp_path) as server:
        assert acknowledged
        for key, number in acknowledged.items():
            assert len(server.state(key)["record"]["deals"]) in (number, number + 1)
        for desk in desks:
            published = len(server.export(desk)["rounds"])
            assert server.page(desk).count('class="table__number"') in (0, 100)
            assert server.page(desk + "rounds/1/cards/").count("<svg role") == 100 * published


@marks.posix
@pytest.mark.sqlite
@pytest.mark.slow
def test_a_full_disk_gives_a_plain_error_and_loses_nothing(tmp_path):
    with serving(tmp_path) as server:
        key = server.new_match(record(target=1000))["key"]
    # No file of the server's may grow past this, which is how a full disk looks to SQLite.
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000)); "
    with serving(tmp_path, [*COMMAND[:2], limit + COMMAND[2]]) as server:
        for number in itertools.count(1):
            status, reply = server.api("PUT", f"matches/{key}/deals/{number}", CARDS_TIED)
            if status != 201:
                break
        assert (status, reply["errors"][0]["code"]) == (503, "storage_failed")
    with serving(tmp_path) as server:
        assert len(server.state(key)["record"]["deals"]) == number - 1
        assert server.api("PUT", f"matches/{key}/deals/{number}", CARDS_TIED)[0] == 201


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("KASINO_URL", "cards.example.org/x", "KASINO_URL must be"),
        ("KASINO_WORKERS", "many", "KASINO_WORKERS must be a number"),
        ("KASINO_SECRET_KEY", "short", "at least 32"),
        ("KASINO_ALLOWED_HOSTS", "http://a", "no scheme or port"),
        ("KASINO_DATA_DIR", f"{os.devnull}/data", "Cannot write to the data folder"),
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/x", "DATABASE_URL must be"),
        ("DATABASE_URL", "nonsense", "DATABASE_URL must be"),
        ("DATABASE_URL", f"postgres://u:hunter2@127.0.0.1:{free_port()}/x", "The database failed"),
    ],
    ids=range(8),
)
def test_a_bad_setting_stops_start_up_with_one_line(tmp_path, name, value, said):
    result = run(tmp_path, "serve", "--port", free_port(), **{name: value})
    [line] = result.stderr.splitlines()
    assert (result.returncode, said in line, "hunter2" in line) == (1, True, False)


def test_behind_an_https_proxy(tmp_path):
    public = {"KASINO_URL": "https://cards.example.org"}
    checked = run(tmp_path, "check", "--deploy", "--fail-level", "WARNING", manage=True, **public)
    assert "no issues (0 silenced)" in checked.stdout
    with serving(tmp_path, **public) as server:
        proxied = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}
        assert server.request("GET", "/", headers={"Host": "cards.example.org"})[0] == 301
        assert server.request("GET", "/", headers=proxied | {"Host": "other.example"})[0] == 400
        _, reply = server.request("POST", "/api/v1/matches", json.dumps(record()), proxied)
        assert json.loads(reply)["url"].startswith("https://cards.example.org/m/")
