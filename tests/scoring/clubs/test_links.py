"""Every route of a club, against each kind of link."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import every_route, text_of

OPEN = [
    *("", "more/", "share/", "matches/", "members/", "members/1/", "tournaments/"),
    *("evening/", "evening/pulse/", "evenings/1/", "champions/"),
    *("league/", "league/chart/", "league/evenings/", "league/members/1/"),
    *("table.xlsx", "matches.xlsx", "club.json", "manifest.webmanifest"),
]
MEMBERS = [
    *("start/", "paper/", "matches/1/result/"),
    *("evening/game/", "evening/present/", "evening/results/", "evening/empty-seat/1/"),
]
MEMBERS_ACTIONS = ["members/", "evening/start/", "evening/end/", "evening/resume/"]
SECRET = [
    *("tournament/", "bring-in/", "members/1/erase/", "league/best-evenings/", "delete/"),
    *("settings/", "settings/secret-link/", "settings/member-link/", "settings/public-link/"),
    "import/",
]
SECRET_PAGES = ["guests/", "log/"]
SECRET_ACTIONS = [
    *(f"members/1/{action}/" for action in ("rename", "retire", "return", "merge", "separate")),
    *("matches/1/take-out/", "guests/claim/", "guests/disown/", "settings/time-zone/"),
    "import/1/undo/",
]


@pytest.fixture
def club():
    club = Circle()
    club.play(1, 2)
    club.post("tournament/", name="Cup", game="kasino", members=[1, 2])
    club.begin_evening(4)
    return club


def open_pages():
    return [path.replace("evenings/1/", f"evenings/{Match.objects.first().pk}/") for path in OPEN]


def statuses(client, key, pages, actions):
    got = {client.get(f"/c/{key}/{path}").status_code for path in pages}
    return got | {client.post(f"/c/{key}/{path}").status_code for path in actions}


def test_these_lists_hold_every_route():
    routes = {
        pattern.removeprefix("c/%(key)s/") % {"number": 1}
        for pattern in every_route()
        if pattern.startswith("c/")
    }
    assert routes == {*OPEN, *MEMBERS, *MEMBERS_ACTIONS, *SECRET, *SECRET_PAGES, *SECRET_ACTIONS}


def test_reading_a_club_gives_no_key_that_changes_anything(club, client):
    secrets = [
        club.club.key,
        club.club.member_key,
        Tournament.objects.get().key,
        *Match.objects.values_list("key", flat=True),
    ]
    watched = [f"/m/{key}/" for key in Match.objects.values_list("watch_key", flat=True)]
    for path in open_pages():
        assert club.get(path).status_code == 200
    for address in (*(club.public + path for path in open_pages()), *watched, "/"):
        page = client.get(address)
        assert page.status_code == 200
        assert not any(key.encode() in page.content for key in secrets), address


def test_the_members_link_gives_only_the_scoring_links_of_the_last_week(club):
    old, tonights = Match.objects.order_by("pk")
    club.club.matches.filter(pk=old.pk).update(ended=timezone.now() - timedelta(days=8))
    secrets = [club.club.key, Tournament.objects.get().key, old.key]
    phone, home = club.members_phone(), f"/c/{club.club.member_key}/"
    for path in open_pages() + MEMBERS:
        content = phone.get(home + path, follow=True).content
        assert not any(key.encode() in content for key in secrets), path
    assert tonights.key in phone.get(home + "evening/").text
    assert home in phone.get("/").text


def test_no_link_opens_a_page_or_acts_beyond_its_role(club, client):
    before = club.club
    secret = (SECRET + SECRET_PAGES, SECRET + SECRET_ACTIONS)
    members = (MEMBERS, MEMBERS + MEMBERS_ACTIONS)
    assert statuses(client, before.member_key, *secret) == {403}
    for key, status in {before.public_key: 403, Match.objects.first().key: 404}.items():
        assert statuses(client, key, *secret) | statuses(client, key, *members) == {status}
    assert club.club.revision == before.revision


def test_a_member_runs_an_evening_but_cannot_delete_its_matches():
    owner, club = Circle(), Circle()
    club.client, club.pk = owner.members_phone(), owner.pk
    club.path = f"/c/{owner.club.member_key}/"
    by_mistake = club.start(1, 2)
    club.client.post(f"/m/{by_mistake.key}/delete/")
    match = club.score(club.begin_evening(4)[1], 16, 3)
    refused = club.client.post(f"/m/{match.key}/delete/")
    assert (refused.status_code, "secret link" in text_of(refused)) == (403, True)
    assert list(Match.objects.all()) == [match]
    match.entries.update(number=None), match.changes.all().delete(), match.entries.all().delete()
    assert club.client.post(f"/m/{match.key}/delete/").status_code == 403  # as if from paper
    owner.client.post(f"/m/{match.key}/delete/")
    assert not Match.objects.exists()


def test_the_link_that_is_handed_round_is_the_members(club):
    page = club.get("share/")
    assert page.context["link"].endswith(f"/c/{club.club.member_key}/")
    assert f'data-share="{page.context["link"]}"' in page.text


def test_a_matchs_link_does_not_lead_into_its_club(club, client):
    for key in (Match.objects.first().key, Match.objects.first().watch_key):
        assert "/c/" not in client.get(f"/m/{key}/").text
    assert club.path in club.client.get(f"/m/{key}/").text


@pytest.mark.parametrize("link", ["public", "member"])
def test_a_shared_link_is_replaced_once_and_the_new_one_is_shown(club, link):
    old, thief = getattr(club.club, f"{link}_key"), Client()
    thief.get("/"), thief.get(f"/c/{old}/")
    pages = [club.post(f"settings/{link}-link/", seen=old, scoring_links="on") for _ in range(2)]
    assert all(f"/c/{getattr(club.club, f'{link}_key')}/" in page for page in pages)
    assert thief.get(f"/c/{old}/").status_code == 404
    assert "/c/" not in thief.get("/").text
    assert {match.link_replaced for match in Match.objects.all()} == {link == "member"}


def test_a_new_secret_link_takes_the_members_along(club):
    old, thief = (club.path, f"/c/{club.club.member_key}/"), Client()
    for address in old * 2:
        thief.get(address)
    page = club.post("settings/secret-link/", member_link="on")
    assert (club.club.key in page, "Copy the link" in page) == (True, True)
    assert [thief.get(address).status_code for address in old] == [404, 404]
    assert "/c/" not in thief.get("/").text
    assert club.club.key in club.client.get("/").text


def test_a_member_cannot_move_a_win_into_an_old_season_or_undo_one_unseen(club):
    match, phone = Match.objects.first(), club.members_phone()
    assert "over a week old" in phone.post(f"/m/{match.key}/date/", {"date": "2020-05-05"}).text
    assert Match.objects.first().day is None
    club.client.post(f"/m/{match.key}/date/", {"date": "2020-05-05"})
    assert str(Match.objects.first().day) == "2020-05-05"
    club.score(match, 3, 2)
    assert "open again: Aino – Eero" in club.read("log/")
