"""Pairing, the standings and the grid after nine rounds of a Swiss, against the real server."""

import re
from functools import partial
from itertools import cycle

from benchmarks.site import running_site, stored_swiss
from benchmarks.timing import milliseconds, report, verdict
from benchmarks.visitor import Visitor
from tests.servers import Server

PAIRING_GOALS = {64: 1000, 512: 1000, 1024: 3000}
GRID_GOAL = 2000
REQUESTS = 40


def measure(server: Server, entrants: int, size: int = 2, **more: bool) -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    tournament, visitor = stored_swiss(entrants, 9, size, **more), Visitor(server.port)
    desk, standings = f"/t/{tournament.key}/", f"/t/{tournament.public_key}/standings/"
    visitor.send("/")

    def change() -> None:
        """Drops the draw, and leaves nothing cached to reuse."""
        visitor.send(desk + "entrants/1/penalty/", {"points": 0, "reason": "Test"})

    def after_a_change(*request: object) -> float:
        change()
        return milliseconds(partial(visitor.send, *request))

    slowest = max(after_a_change(desk + "rounds/10/draw/", {}) for _ in range(5))
    print(f"{entrants} entrants at tables of {size}", *more)
    print(
        f"  drawing round 10, slowest of 5: {slowest:.0f} ms",
        verdict(slowest, PAIRING_GOALS[entrants]),
    )
    publishing = milliseconds(partial(visitor.send, desk + "rounds/10/publish/", {}))
    print(f"  publishing it: {publishing:.0f} ms")
    goal = 150 if entrants <= 512 else None
    report(
        "  standings just after a change",
        [after_a_change(standings) for _ in range(REQUESTS)],
        goal,
    )
    report(
        "  standings, unchanged",
        [milliseconds(partial(visitor.send, standings)) for _ in range(REQUESTS)],
        goal,
    )
    with CaptureQueriesContext(connection) as queries:
        Client(headers={"Host": "localhost"}).get(standings)
    print(f"  queries for the standings after a change: {len(queries)}")


def measure_the_grid(server: Server) -> None:
    """From Save until the desk has arrived, with every row of the largest round typed in."""
    tournament, visitor = stored_swiss(1024, 9, cut=8), Visitor(server.port)
    desk = f"/t/{tournament.key}/"
    visitor.send("/")
    for step in ("draw", "publish"):
        visitor.send(f"{desk}rounds/10/{step}/", {})
    grid = desk + "rounds/10/results/"
    print("The grid of 512 tables")
    for name, loser in (("first results", 9), ("corrections", 8)):
        page = server.page(grid)
        form = dict(re.findall(r'name="(t\d+m1-(?:was|shown))" value="(\w+)"', page))
        boxes = re.findall(r'name="(t\d+m1-total\d+)"', page)
        form |= dict(zip(boxes, cycle([1000, loser]), strict=False))
        saving = milliseconds(partial(visitor.send, grid, form))
        saving += milliseconds(partial(visitor.send, desk))
        print(f"  saving {name}: {saving:.0f} ms", verdict(saving, GRID_GOAL))
    print(f"  opening it: {milliseconds(partial(visitor.send, grid)):.0f} ms")


if __name__ == "__main__":
    with running_site() as running:
        measure_the_grid(running)
        for field in PAIRING_GOALS:
            measure(running, field)
        for table_size in (3, 4):
            measure(running, 512, table_size)
        measure(running, 512, drawn_partners=True)
