"""Every route of a club, against each kind of link."""

import pytest
from django.test import Client

from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import every_route

OPEN = [
    "",
    "evening/",
    "evening/pulse/",
    "matches/",
    "members/",
    "members/1/",
    "table.xlsx",
    "club.json",
]
SECRET = [
    "start/",
    "paper/",
    "tournament/",
    "bring-in/",
    "members/1/erase/",
    "settings/",
    "delete/",
]
SECRET_PAGES = ["guests/", "log/"]
ACTIONS = [
    "evening/",
    "evening/present/",
    "evening/start/",
    "matches/1/take-out/",
    "members/",
    *(f"members/1/{action}/" for action in ("rename", "retire", "return", "merge", "separate")),
    "guests/claim/",
    "guests/disown/",
    "settings/secret-link/",
    "settings/public-link/",
]


@pytest.fixture
def club():
    club = Circle()
    club.play(1, 2)
    club.post("tournament/", name="Cup", game="kasino", members=[1, 2])
    club.post("evening/present/", here=[1, 2, 3, 4])
    club.post("evening/start/", mark=club.mark())
    return club


def test_these_lists_hold_every_route():
    routes = {
        pattern.removeprefix("c/%(key)s/") % {"number": 1}
        for pattern in every_route()
        if pattern.startswith("c/")
    }
    assert routes == {*OPEN, *SECRET, *SECRET_PAGES, *ACTIONS}


def test_reading_a_club_gives_no_key_that_changes_anything(club, client):
    secrets = [
        club.club.key,
        Tournament.objects.get().key,
        *Match.objects.values_list("key", flat=True),
    ]
    watched = [f"/m/{key}/" for key in Match.objects.values_list("watch_key", flat=True)]
    for path in OPEN:
        assert club.get(path).status_code == 200
    for address in (*(club.public + path for path in OPEN), *watched, "/"):
        page = client.get(address)
        assert page.status_code == 200
        assert not any(key.encode() in page.content for key in secrets), address


def test_no_other_link_opens_a_secret_page_or_acts(club, client):
    revision = club.club.revision
    for key, status in {club.club.public_key: 403, Match.objects.first().key: 404}.items():
        pages = SECRET + SECRET_PAGES
        assert {client.get(f"/c/{key}/{path}").status_code for path in pages} == {status}
        assert {client.post(f"/c/{key}/{path}").status_code for path in SECRET + ACTIONS} == {
            status
        }
    assert club.club.revision == revision


def test_a_matchs_link_does_not_lead_into_its_club(club, client):
    for key in (Match.objects.first().key, Match.objects.first().watch_key):
        assert "/c/" not in client.get(f"/m/{key}/").text
    assert club.path in club.client.get(f"/m/{key}/").text


def test_both_links_can_be_replaced(club):
    old, thief = (club.path, club.public), Client()
    for address in old * 2:
        thief.get(address)
    club.post("settings/public-link/", seen=club.club.public_key)
    club.post("settings/secret-link/")
    assert [thief.get(address).status_code for address in old] == [404, 404]
    assert "/c/" not in thief.get("/").text
    assert club.club.key in club.client.get("/").text
