"""A sheet of 20,000 past results: importing it, reading the table, downloading and undoing it.

`python -m benchmarks.past_results 100000` does the same for a full club.
"""

import html
import io
import re
import sys
import time
from datetime import date, timedelta
from functools import partial
from random import Random
from urllib.parse import urlencode

from openpyxl import Workbook

from benchmarks.exports import download, watched
from benchmarks.site import running_site
from benchmarks.timing import verdict
from tests.servers import FORM_HEADERS, Server

ROWS = 20_000
WEEKS = 520


def rows_of(count: int) -> list[list[object]]:
    """Ten years of weekly evenings, in pairs, among 100 people."""
    random = Random(1)
    names = [f"Žemaitė {number}" for number in range(100)]
    rows: list[list[object]] = [["Date", "Pair 1", "Pair 2", "Score 1", "Score 2"]]
    for number in range(count):
        day = date(2015, 1, 3) + timedelta(weeks=number * WEEKS // count)
        a, b, c, d = random.sample(names, 4)
        totals = random.sample([random.randrange(16, 22), random.randrange(16)], 2)
        rows.append([day, f"{a} & {b}", f"{c} & {d}", *totals])
    return rows


def as_csv(rows: list[list[object]]) -> bytes:
    return "\n".join(";".join(map(str, row)) for row in rows).encode()


def as_xlsx(rows: list[list[object]]) -> bytes:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append(row)
    workbook.save(content := io.BytesIO())
    return content.getvalue()


def field(page: str, name: str) -> str:
    return html.unescape(re.search(rf'name="{name}" value="([^"]+)"', page)[1])


def bring(server: Server, club: str, name: str, content: bytes, goal: float | None) -> None:
    path, began = club + "import/", time.monotonic()
    page = watched(server, f"read {name}", partial(server.upload, path, content))[1]
    print(f"  page: {len(page) / 1024:.0f} KB")
    answer = urlencode({"grid": field(page, "grid"), "answer-game": "kasino"})
    check = partial(server.request, "POST", path, answer, FORM_HEADERS)
    page = watched(server, "show what will be added", check)[1].decode()
    add = partial(server.post, path, grid=field(page, "grid"), add=field(page, "add"))
    assert watched(server, "add it", add)[0] == 302
    took = time.monotonic() - began
    print(f"all three steps: {took:.1f} s", verdict(took, goal))


def main(count: int) -> None:
    rows = rows_of(count)
    goal = 30 if count == ROWS else None
    with running_site() as server:
        for name, content in (("a CSV file", as_csv(rows)), ("an xlsx", as_xlsx(rows))):
            made = server.api("POST", "clubs", {"name": "Club", "members": []})
            club = f"/c/{made[1]['key']}/"
            bring(server, club, name, content, goal)
            watched(server, "the table's first view", partial(server.page, club))
            saved = download(server, "download the matches", club + "matches.xlsx")
            again = partial(server.upload, club + "import/", saved)
            assert "nothing new" in watched(server, "read the download back", again)[1]
            undo = re.search(r'action="([^"]+/undo/)"', server.page(club + "import/"))[1]
            assert watched(server, "undo the import", partial(server.post, undo))[0] == 302


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else ROWS)
