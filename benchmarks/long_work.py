"""How long a table's Save waits while an organiser does the longest work that the limits allow."""

import json
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from typing import TypeVar
from urllib.parse import urlencode

from django.utils import timezone

from benchmarks.site import running_site
from benchmarks.timing import milliseconds, verdict
from tests.records import CARDS_TIED, TEN_NIL, record
from tests.servers import FORM_HEADERS, Server
from tests.tournaments import played_export

T = TypeVar("T")


def while_saving(server: Server, name: str, work: Callable[[], T]) -> T:
    """Another table saves one deal after another, for as long as the work takes."""
    keys = [server.new_match(record(target=1000))["key"]]
    saves: list[float] = []

    def save() -> None:
        path = f"matches/{keys[-1]}/deals/{len(saves) % 50 + 1}"
        assert server.api("PUT", path, CARDS_TIED)[0] == 201

    with ThreadPoolExecutor(1) as organiser:
        began, job = time.monotonic(), organiser.submit(work)
        while not (job.done() and saves):
            saves.append(milliseconds(save))
            if not len(saves) % 50:
                keys.append(server.new_match(record(target=1000))["key"])
            time.sleep(0.02)
    took, slowest = time.monotonic() - began, max(saves)
    print(f"{name}: {took:.1f} s; slowest save {slowest:.0f} ms", verdict(slowest, 500))
    return job.result()


def imported(server: Server, name: str, export: bytes) -> str:
    name = f"import {name} ({len(export) / 2**20:.1f} MB)"
    status, desk = while_saving(
        server, name, partial(server.upload, "/tournaments/import/", export)
    )
    assert status == 302, desk
    return desk


def step(server: Server, name: str, path: str, **fields: object) -> None:
    assert while_saving(server, name, partial(server.post, path, **fields))[0] == 302


def largest_swiss(server: Server) -> None:
    from scoring.matches.models import Match

    desk = imported(server, "1,024 entrants", played_export(1024, rounds=9, deals=3))
    step(server, "draw", desk + "rounds/10/draw/")
    step(server, "publish 512 tables", desk + "rounds/10/publish/")
    step(server, "draw again", desk + "rounds/10/redraw/")
    server.post(desk + "rounds/10/publish/")
    step(server, "the clock at 512 tables", desk + "clock/", minutes=30)
    keys = server.table_keys(desk, 10)
    Match.objects.filter(key__in=keys).update(ends_at=timezone.now() - timedelta(seconds=1))
    with ThreadPoolExecutor(64) as phones:

        def poll_until_called() -> None:
            while waiting := Match.objects.filter(key__in=keys, ends_at__isnull=False):
                polls = [f"/m/{match.key}/pulse/?seen={match.pulse}&show=news" for match in waiting]
                list(phones.map(partial(server.request, "GET"), polls))

        while_saving(server, "time runs out at all", poll_until_called)
    step(server, "more time for all", desk + "clock/", minutes=5)
    for key in keys:
        for number in (1, 2):
            assert server.api("PUT", f"matches/{key}/deals/{number}", TEN_NIL)[0] == 201
    step(server, "confirm 512 results", desk + "confirm/")
    renaming, sent = desk + "entrants/1/rename/", urlencode({"name1": "Aino"})
    asked = server.request("POST", renaming, sent, FORM_HEADERS)[1].decode()
    answer = {re.search(r'name="(who-[^"]+)"', asked)[1]: "same"}
    step(server, "rename an entrant", renaming, name1="Aino", **answer)
    for file in ("tournament.json", "tournament.xlsx"):
        assert while_saving(server, file, partial(server.request, "GET", desk + file))[0] == 200
    assert "Aino" in server.page(desk + "standings/")
    step(server, "delete it", desk + "delete/")


def round_robins(server: Server) -> None:
    imported(server, "a round robin of 100", played_export(100, 99, deals=3, system="round-robin"))
    desk = server.new_tournament(0, system="round-robin")
    names = json.dumps([[f"Player {number}"] for number in range(1022)])
    step(server, "enter 1,022", desk + "entrants/add/", entrants=names)
    desk = imported(server, "a round robin of 1,022", played_export(1022, 1, 1, "round-robin"))
    server.post(desk + "entrants/add/", entrants='[["Latecomer"]]')
    step(server, "draw it after a late entry", desk + "rounds/2/draw/")
    assert "Publish the round" in server.page(desk)


def main() -> None:
    with running_site() as server:
        largest_swiss(server)
        round_robins(server)
        longest = record(deals=[CARDS_TIED] * 200, target=1000)
        while_saving(server, "a match of 200 deals", partial(server.new_match, longest))
        desk = imported(server, "the largest file", played_export(1024, rounds=9, deals=150))
        step(server, "delete it", desk + "delete/")


if __name__ == "__main__":
    main()
