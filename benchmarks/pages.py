"""The scoreboard, the pad and a first visit, against the real server."""

import gzip
import re
from functools import partial

from benchmarks.site import running_site
from benchmarks.timing import milliseconds, report, verdict
from benchmarks.visitor import Visitor
from tests.records import CARDS_TIED, TEN_NIL, deal, pile, record
from tests.servers import Server

REQUESTS = 400
FOUR_PILES = deal(pile(16, 4, "AS"), pile(12, 4, "10D"), pile(12, 3, "2S"), None, sweeps=[1])
MATCHES = {2: CARDS_TIED, 4: FOUR_PILES}


def requests(key: str, sides: int, deals: int) -> dict[str, tuple[str, dict | None]]:
    counts = {"given": "tokens", "cards": 52 // sides, "spades": 3}
    form = {f"pile{side}-{name}": n for side in range(sides - 1) for name, n in counts.items()}
    return {
        "scoreboard": (f"/m/{key}/", None),
        "pad": (f"/m/{key}/deals/{deals + 1}/enter/", None),
        "a counted deal's points": (f"/m/{key}/deals/{deals + 1}/preview/", form),
    }


def match_of(server: Server, sides: int, deals: int) -> str:
    return server.new_match(record(deals=[MATCHES[sides]] * deals, sides=sides, target=1000))["key"]


def time_pages(server: Server) -> None:
    visitor = Visitor(server.port)
    visitor.send("/")
    for sides in MATCHES:
        for name, request in requests(match_of(server, sides, 30), sides, 30).items():
            times = [milliseconds(partial(visitor.send, *request)) for _ in range(20 + REQUESTS)]
            report(f"{name}, {sides} sides", times[20:], goal=15)
        unseen = [match_of(server, sides, 30) for _ in range(REQUESTS // 2)]
        for key in unseen:  # bookmarks it, as a phone at the table has; then changes it
            visitor.send(f"/m/{key}/")
            server.api("PUT", f"matches/{key}/deals/30", MATCHES[sides], {"If-Match": '"1"'})
        times = [milliseconds(partial(visitor.send, f"/m/{key}/")) for key in unseen]
        report(f"scoreboard just after a change, {sides} sides", times, goal=15)


def time_history(server: Server) -> None:
    key, versions = match_of(server, 2, 30), [CARDS_TIED, TEN_NIL]
    for revision in range(1, 3001):
        path, seen = f"matches/{key}/deals/1", {"If-Match": str(revision)}
        assert server.api("PUT", path, versions[revision % 2], seen)[0] == 200
    times = [milliseconds(partial(server.page, f"/m/{key}/history/")) for _ in range(20)]
    report("history of 3,000 changes", times)


def count_queries(server: Server) -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(headers={"Host": "localhost"})
    client.get("/")
    for deals in (1, 30, 199):
        counts = []
        key = match_of(server, 2, deals)
        client.get(f"/m/{key}/")
        for revision, (name, (path, form)) in enumerate(requests(key, 2, deals).items(), 1):
            server.api("PUT", f"matches/{key}/deals/1", MATCHES[2], {"If-Match": str(revision)})
            send = partial(client.post, path, form) if form else partial(client.get, path)
            with CaptureQueriesContext(connection) as queries:
                send()
            counts.append(f"{name} {len(queries)}")
        print(f"queries just after a change, {deals} deals: {', '.join(counts)}")


def weigh_first_visits(server: Server) -> None:
    key = match_of(server, 4, 30)
    pages = {"home": "/", "scoreboard": f"/m/{key}/", "pad": f"/m/{key}/deals/31/enter/"}
    for name, path in pages.items():
        visitor = Visitor(server.port)
        page = visitor.send(path)
        files = set(re.findall(r'"(/static/[^"#]+)', gzip.decompress(page).decode()))
        size = (len(page) + sum(len(visitor.send(file)) for file in files)) / 1000
        print(f"first visit, {name}: {size:.0f} KB in {len(files) + 1} files", verdict(size, 100))


def main() -> None:
    with running_site() as server:
        time_pages(server)
        time_history(server)
        weigh_first_visits(server)
        count_queries(server)


if __name__ == "__main__":
    main()
