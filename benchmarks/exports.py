"""The largest club and tournament: the memory of exporting and importing them, and of erasing."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from benchmarks.clubs import club_export
from benchmarks.long_work import while_saving
from benchmarks.site import peak_megabytes, running_site
from benchmarks.timing import verdict
from referee.clubs.members import MAX_MATCHES
from referee.clubs.tallies import Tally
from referee.formats.clubs import stream_club
from tests.servers import Server
from tests.tournaments import played_export

T = TypeVar("T")


def watched(server: Server, name: str, work: Callable[[], T]) -> T:
    with ThreadPoolExecutor(1) as pool:
        job, peak = pool.submit(while_saving, server, name, work), 0.0
        while not job.done():
            peak = max(peak, peak_megabytes(server))
            time.sleep(0.1)
    print(f"  largest process: {peak:.0f} MB", verdict(peak, 300), flush=True)
    return job.result()


def download(server: Server, name: str, path: str) -> bytes:
    status, content = watched(server, name, partial(server.request, "GET", path))
    assert status == 200, content[:300]
    print(f"  file: {len(content) / 2**20:.1f} MB")
    return content


def upload(server: Server, name: str, kind: str, export: bytes) -> str:
    send = partial(server.request, "POST", f"/api/v1/{kind}", export)
    status, links = watched(server, name, send)
    assert status == 201, links
    return json.loads(links)["key"]


def largest_tournament(server: Server) -> None:
    made = played_export(1024, rounds=9, deals=150)
    desk = f"/t/{upload(server, 'import 1,024 entrants', 'tournaments', made)}/"
    download(server, "export them", desk + "tournament.json")
    download(server, "their spreadsheet", desk + "tournament.xlsx")


def largest_club(server: Server) -> None:
    from scoring.web.downloads import json_pieces

    made = "".join(json_pieces(stream_club(club_export(MAX_MATCHES), Tally()))).encode()
    club = f"/c/{upload(server, 'import a full club', 'clubs', made)}/"
    download(server, "export it", club + "club.json")
    for name, path in (("respell a member", "1/rename/"), ("erase a member", "2/erase/")):
        send = partial(server.post, f"{club}members/{path}", name="Aino")
        assert watched(server, name, send)[0] == 302


if __name__ == "__main__":
    with running_site() as running:
        largest_tournament(running)
        largest_club(running)
