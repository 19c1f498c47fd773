"""Work that the server gives a process of its own."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import marks
from tests.large_files import shapes
from tests.records import TEN_NIL, record
from tests.scoring.hosting.test_processes import workers_of
from tests.servers import serving, until
from tests.tournaments import played_export

IMPORT = "/tournaments/import/"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), KASINO_WORKERS="1") as running:
        yield running


@pytest.mark.slow
def test_a_large_export_comes_back_as_it_went_in(server):
    export = played_export(128, rounds=2, deals=3) + b" " * 2**20
    status, desk = server.upload(IMPORT, export)
    assert status == 302
    sent, stored = json.loads(export), server.export(desk)
    assert stored["standings"] == sent["standings"]
    deals = [t["match"]["deals"] for round_ in stored["rounds"] for t in round_["tables"]]
    assert [len(played) for played in deals] == [3] * 128
    status, page = server.upload(IMPORT, next(shapes(2**21))[1])
    assert (status, "errorlist" in page) == (400, True)


@marks.linux
def test_a_long_job_that_dies_costs_only_its_own_request(server):
    key = server.new_match(record())["key"]
    until(lambda: len(workers_of(server)) == 1)
    known = set(workers_of(server))
    with ThreadPoolExecutor(1) as organiser:
        upload = organiser.submit(server.upload, IMPORT, played_export(256, rounds=3, deals=3))
        [job] = until(lambda: set(workers_of(server)) - known)
        os.kill(job, signal.SIGSTOP)
        assert server.api("PUT", f"matches/{key}/deals/1", TEN_NIL)[0] == 201
        os.kill(job, signal.SIGKILL)
    status, page = upload.result()
    assert (status, "<html" in page, "The server failed. Go back" in page) == (500, True, True)
    assert set(workers_of(server)) == known


@marks.linux
def test_a_program_whose_long_job_dies_gets_an_error_in_json(server):
    until(lambda: len(workers_of(server)) == 1)
    known, export = set(workers_of(server)), json.loads(played_export(256, rounds=3, deals=3))
    with ThreadPoolExecutor(1) as program:
        call = program.submit(server.api, "POST", "tournaments", export)
        [job] = until(lambda: set(workers_of(server)) - known)
        os.kill(job, signal.SIGKILL)
    status, reply = call.result()
    assert (status, reply["errors"][0]["code"]) == (500, "server_error")


@marks.linux
@pytest.mark.slow
def test_a_draw_waits_for_no_download(server):
    desk = server.upload(IMPORT, played_export(128, rounds=2, deals=1, system="round-robin"))[1]
    until(lambda: len(workers_of(server)) == 1)
    known = set(workers_of(server))
    with ThreadPoolExecutor(3) as public:
        files = [public.submit(server.request, "GET", desk + "tournament.xlsx") for _ in range(3)]
        [job] = until(lambda: set(workers_of(server)) - known)
        os.kill(job, signal.SIGSTOP)
        assert server.post(desk + "rounds/3/draw/")[0] == 302
        assert not any(file.done() for file in files)
        os.kill(job, signal.SIGCONT)
    assert [file.result()[0] for file in files] == [200] * 3
