"""The server, its workers and its database, each ended by surprise."""

import json
import os
import shutil
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from django.conf import settings

from tests import marks
from tests.postgres import cluster
from tests.records import record
from tests.scoring.hosting.test_stalls import sent, upload
from tests.servers import COMMAND, serving, until

pytestmark = [marks.linux, pytest.mark.slow]


def workers_of(server):
    found = []
    for pid in server.processes():
        with suppress(OSError):
            if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes():
                found.append(pid)
    return found


def port_is_free(server):
    with suppress(OSError), socket.create_server(("127.0.0.1", server.port)):
        return True
    return False


def test_closing_the_terminal_stops_the_server(tmp_path):
    default = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL); "
    with serving(tmp_path, [*COMMAND[:2], default + COMMAND[2]]) as server:
        body = json.dumps(record()).encode()
        with sent(server, upload("/api/v1/score", len(body), "POST") + body[:9]) as phone:
            time.sleep(0.5)
            os.killpg(server.process.pid, signal.SIGHUP)
            time.sleep(1)
            phone.sendall(body[9:])
            assert phone.recv(12) == b"HTTP/1.1 200"  # a request under way is still answered
        assert server.process.wait(30) == 0
        assert until(lambda: not server.processes())


def test_under_nohup_it_goes_on(tmp_path):
    with serving(tmp_path, [shutil.which("nohup"), *COMMAND]) as server:
        os.killpg(server.process.pid, signal.SIGHUP)
        time.sleep(1.5)
        assert server.request("GET", "/healthz")[0] == 200


def test_workers_end_with_a_killed_server_and_free_the_port(tmp_path):
    with serving(tmp_path, KASINO_WORKERS="2") as server:
        assert len(workers_of(server)) == 2
        server.process.kill()
        server.process.wait()
        assert until(lambda: not server.processes())
        assert port_is_free(server)


def test_a_worker_comes_back_however_often_it_dies(tmp_path):
    with serving(tmp_path, KASINO_WORKERS="1") as server:
        killed = set()
        for _ in range(4):
            [worker] = until(lambda: set(workers_of(server)) - killed)
            os.kill(worker, signal.SIGKILL)
            killed.add(worker)
        assert server.request("GET", "/healthz")[0] == 200


def test_a_worker_that_dies_before_it_answers_the_health_check_comes_back(tmp_path):
    with serving(tmp_path, KASINO_WORKERS="1") as server:
        [worker] = workers_of(server)
        os.kill(worker, signal.SIGSTOP)
        time.sleep(1.5)  # the supervisor asks twice a second, and is now waiting for an answer
        os.kill(worker, signal.SIGKILL)
        assert until(lambda: set(workers_of(server)) - {worker})
        assert server.request("GET", "/healthz")[0] == 200


@marks.postgres
def test_no_request_fails_after_the_database_restarts(tmp_path):
    import psycopg

    with cluster() as postgres:
        url = f"{postgres.address}/postgres"
        with serving(tmp_path, DATABASE_URL=url, KASINO_WORKERS="1") as server:
            key = server.new_match(record())["key"]
            poll = f"/m/{key}/pulse/?seen=1&show=board&v={settings.STATIC_VERSION}&revision=1"

            def statuses():
                with ThreadPoolExecutor(12) as phones:
                    paths = [f"/m/{key}/history/", poll] * 24
                    return {*phones.map(lambda path: server.request("GET", path)[0], paths)}

            for _ in range(2):
                assert statuses() == {200, 204}
                with psycopg.connect(url) as connection:
                    clients = "FROM pg_stat_activity WHERE backend_type = 'client backend'"
                    [(count,)] = connection.execute(f"SELECT count(*) {clients}")
                assert 2 < count <= 5 + 1
                postgres.restart()
            assert statuses() == {200, 204}
