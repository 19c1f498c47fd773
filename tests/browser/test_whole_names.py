"""Names that begin alike are shown whole on the pages of tournaments, clubs and disputes."""

from pathlib import Path

import pytest

from tests.browser.screens import planned
from tests.records import record

CUT_NAMES = (Path(__file__).parent / "cut_names.js").read_text("utf-8")
NAMES = [
    "Anna-Maija Virtanen",
    "Anna-Maija Virtasalo",
    "Marjatta",
    "Marjaana",
    "Johanna",
    "Johannes",
]
LONG = "Konstantinas Žemaitaitis-Kazlauskas"
PAIRS = [[LONG, NAMES[0]], [LONG, NAMES[1]], NAMES[:2], NAMES[2:4], NAMES[4:], NAMES[3:5]]

pytestmark = pytest.mark.slow


def of_a_tournament(server):
    key, public = planned(server, PAIRS, pairs=True, rounds=1, cut=2)
    calls = f"tournaments/{key}/rounds"
    tables = server.api("PUT", f"{calls}/1")[1]["tables"]
    for page in ("", "entrants/", "check-in/", "rounds/1/results/", "rounds/1/tables/1/"):
        yield f"/t/{key}/{page}"
    for page in ("cards/", "seating/", "sheets/"):
        yield f"/t/{key}/rounds/1/{page}"
    for page in ("", "projector/"):
        yield f"/t/{public}/{page}"
    for number, table in enumerate(tables, 1):
        totals = [20 - 2 * entrant for entrant in table["entrants"]]
        server.api("PUT", f"{calls}/1/tables/{number}", {"totals": totals})
    server.api("PUT", f"{calls}/2")
    for page in ("standings/", "cross-table/", "bracket/", "entrants/2/", "projector/"):
        yield f"/t/{public}/{page}"


def of_a_club(server):
    members = [{"id": number, "name": name} for number, name in enumerate(NAMES, 1)]
    played = record(deals=[{"points": [99, 1]}], sides=[NAMES[:2], NAMES[2:4]])
    matches = [{"members": [[1, 2], [3, 4]], "record": played}]
    club = server.api("POST", "clubs", {"name": "Kerho", "members": members, "matches": matches})[1]
    for page in (
        "",
        "start/",
        "evening/present/",
        "matches/",
        "members/",
        "members/2/",
        "tournament/",
        "league/",
        "league/chart/",
        "league/evenings/",
        "champions/",
    ):
        yield f"/c/{club['key']}/{page}"
    yield f"/m/{server.new_match(played)['key']}/club/"


def of_a_dispute(server):
    yield f"/m/{server.new_match(record(sides=[[name] for name in NAMES[:4]]))['key']}/follow/"


@pytest.mark.parametrize("width", [320, 390, 1024])
@pytest.mark.parametrize("pages", [of_a_tournament, of_a_club, of_a_dispute])
def test_no_name_is_cut(new_phone, server, pages, width):
    phone = new_phone(viewport={"width": width, "height": 664}, locale="fi")
    found = {}
    for path in pages(server):
        phone.open(path)
        assert "Anna-Maija" in phone.page.content(), path
        if cut := phone.page.evaluate(CUT_NAMES, NAMES):
            found[path] = cut
    assert not found
