"""Two real servers, each with several workers, on one database."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.records import TEN_NIL, THREE_SEVEN, record
from tests.scoring.helpers import pile_fields
from tests.servers import serving

RACERS = 12


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        shared = {"KASINO_WORKERS": "2", "KASINO_SECRET_KEY": "a key for the tests alone " * 2}
        running = list(pool.map(stack.enter_context, [serving(folder, **shared) for _ in range(2)]))
        yield running
    assert not any("Traceback" in server.log.read_text() for server in running)


def race(servers, act):
    with ThreadPoolExecutor(RACERS) as pool:
        return list(pool.map(lambda n: act(servers[n // 2 % 2], n), range(RACERS)))


def test_two_versions_of_a_deal_store_one(servers):
    for _ in range(5):
        key = servers[0].new_match(record())["key"]

        def save(server, n, key=key):
            return server.api("PUT", f"matches/{key}/deals/1", [TEN_NIL, THREE_SEVEN][n % 2])[0]

        assert sorted(race(servers, save)) == [200] * 5 + [201] + [409] * 6
        assert len(servers[1].state(key)["record"]["deals"]) == 1


def test_of_corrections_to_one_revision_one_stands(servers):
    key = servers[0].new_match(record(deals=[TEN_NIL]))["key"]

    def correct(server, n):
        sent = THREE_SEVEN | {"id": str(n)}
        return server.api("PUT", f"matches/{key}/deals/1", sent, {"If-Match": '"1"'})[0]

    assert sorted(race(servers, correct)) == [200] + [412] * 11
    assert [server.state(key)["revision"] for server in servers] == [2, 2]


def test_piles_handed_in_at_once_all_arrive_and_save_once(servers):
    key = servers[0].new_match(record(sides=4))["key"]
    path, save = f"/m/{key}/deals/1/together/", f"/m/{key}/deals/1/save/"
    race(
        servers,
        lambda s, n: s.post(save, kind="own", side=n % 3, **pile_fields("own", 9, 2)),
    )
    fingerprint = re.search(r'name="fingerprint"\s+value="([\w-]+)', servers[1].page(path))[1]
    assert set(race(servers, lambda server, n: server.post(path, fingerprint=fingerprint)[0])) == {
        302
    }
    assert servers[0].state(key)["score"]["totals"] == [0, 0, 0, 10]


def test_a_round_is_drawn_and_published_once(servers):
    desk = servers[0].new_tournament(33)
    assert set(race(servers, lambda server, n: server.post(desk + "rounds/1/draw/")[0])) == {302}
    race(servers, lambda server, n: server.post(desk + "rounds/1/publish/"))
    exported = servers[1].export(desk)
    assert [(len(r["tables"]), len(r["byes"])) for r in exported["rounds"]] == [(16, 1)]
    assert [line["kind"] for line in exported["log"]][2:] == ["drawn", "published"]


def test_of_different_totals_for_one_table_one_is_accepted(servers):
    desk = servers[0].new_tournament(2 * RACERS)
    servers[0].post(desk + "rounds/1/draw/"), servers[0].post(desk + "rounds/1/publish/")
    for table in range(1, RACERS + 1):
        path = f"{desk}rounds/1/tables/{table}/"
        page = servers[0].page(path)
        shown = dict(re.findall(r'type="hidden" name="(shown)" value="([^"]*)"', page))
        first, second = re.findall(r'name="(total\d+)"', page)

        def send(server, n, path=path, shown=shown, first=first, second=second):
            return server.post(path + "result/", **shown, **{first: 16, second: n})

        race(servers, send)
    kinds = [line["kind"] for line in servers[1].export(desk)["log"]]
    assert len(kinds[kinds.index("published") + 1 :]) == RACERS


def test_a_match_that_starts_while_its_club_is_deleted_goes_with_it(servers):
    sent = {"name": "X", "members": [{"id": 1, "name": "Aino"}, {"id": 2, "name": "Eero"}]}
    for _ in range(5):
        club = f"/c/{servers[0].api('POST', 'clubs', sent)[1]['key']}/"

        def act(server, n, club=club):
            if n == RACERS // 2:
                return server.post(club + "delete/")
            return server.post(club + "start/", members=[1, 2], game="kasino", token=n)

        replies = [act(servers[0], "first"), *race(servers, act)]
        assert max(status for status, _ in replies) < 500
        started = [place for _, place in replies if place and place.startswith("/m/")]
        assert {servers[0].request("GET", match)[0] for match in started} == {404}
