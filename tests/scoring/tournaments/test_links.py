"""Each kind of link against every action that it must not have."""

import pytest
from django.test import Client
from django.urls import get_resolver

from scoring.matches.models import Match
from tests.records import TEN_NIL
from tests.scoring.helpers import call
from tests.scoring.tournaments.hall import Hall

PUBLIC = [
    *("", "standings/", "cross-table/", "bracket/", "projector/", "entrants/1/", "rounds/1/"),
    *("rounds/1/seating/", "rounds/1/sheets/", "standings.csv", "results.csv", "tournament.xlsx"),
    "pulse/?show=hall",
]
SECRET_PAGES = [
    *("entrants/", "settings/", "links/", "log/", "delete/", "tournament.json"),
    *("rounds/1/cards/", "rounds/1/tables/1/", "rounds/1/tables/1/totals/", "pulse/?show=desk"),
]
ACTIONS = [
    *("entrants/", "entrants/add/", "entrants/1/", "settings/", "links/", "delete/", "clock/"),
    *(
        "tie/",
        "confirm/",
        "rounds/1/draw/",
        "rounds/1/redraw/",
        "rounds/1/swap/",
        "rounds/1/publish/",
    ),
    *("rounds/1/tables/1/", "rounds/1/tables/1/totals/"),
]
NOT_FOR_A_TABLE = ["players/", "rules/", "totals/", "delete/", "rematch/", "share/"]


@pytest.fixture
def hall():
    hall = Hall(cut=2)
    hall.next_round()
    hall.score(1, TEN_NIL, TEN_NIL)
    return hall


def test_these_lists_hold_every_route():
    routes = {
        pattern.removeprefix("t/%(key)s/") % {"number": 1, "round_number": 1}
        for (((pattern, _),), *_) in get_resolver().reverse_dict.values()
        if pattern.startswith("t/")
    }
    assert routes == {path.partition("?")[0] for path in PUBLIC + SECRET_PAGES + ACTIONS}


def test_the_public_link_reads_and_shows_no_secret(hall, client):
    secrets = [hall.tournament.key, *Match.objects.values_list("key", flat=True)]
    for path in PUBLIC:
        hall.get(path)  # whatever the organiser's visit cached must not be served to others
        response = client.get(hall.public + path)
        assert response.status_code == 200, path
        assert not any(key.encode() in response.content for key in secrets), path


def test_no_other_link_opens_a_secret_page_or_acts(hall, client):
    match, revision = hall.table(1).match, hall.tournament.revision
    for key, status in {
        hall.tournament.public_key: 403,
        match.key: 404,
        match.watch_key: 404,
    }.items():
        for path in SECRET_PAGES:
            assert client.get(f"/t/{key}/{path}").status_code == status, path
        for path in ACTIONS:
            assert client.post(f"/t/{key}/{path}", {"action": "withdraw"}).status_code == status, (
                path
            )
    assert hall.tournament.revision == revision


def test_a_table_scores_its_match_and_nothing_else(hall, client):
    match = hall.table(1).match
    for path in NOT_FOR_A_TABLE:
        assert client.post(f"/m/{match.key}/{path}").status_code == 403, path
    page = client.get(f"/m/{match.key}/").text
    assert hall.tournament.key not in page
    assert hall.table(2).match.key not in page


def test_neither_a_watcher_nor_a_tournament_key_acts_for_a_table(hall, client):
    keys = {hall.table(1).match.watch_key: 403, hall.tournament.public_key: 404}
    for key, status in keys.items():
        for path in ("confirm/", "call/"):
            assert client.post(f"/m/{key}/{path}", {"revision": 3}).status_code == status
        assert call(client, "PUT", f"matches/{key}/deals/3", TEN_NIL).status_code == status


def test_secret_links_can_be_replaced(hall):
    old_table, old_desk, thief = f"/m/{hall.table(1).match.key}/", hall.path, Client()
    thief.get(old_table), thief.get(old_desk)
    hall.at(1, action="replace")
    new_desk = hall.client.post(hall.path + "links/").url
    assert [thief.get(path).status_code for path in (old_table, old_desk)] == [404, 404]
    home = thief.get("/").text
    assert hall.tournament.key not in home
    assert hall.table(1).match.key not in home
    assert hall.client.get(new_desk).status_code == 200


def test_the_projector_never_shows_the_organisers_address(hall):
    assert hall.get("projector/").url == hall.public + "projector/"


def test_deleting_takes_the_matches_along(hall):
    hall.post("delete/")
    assert not Match.objects.exists()
