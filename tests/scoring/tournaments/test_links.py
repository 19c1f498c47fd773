"""Every route and call of a tournament, against every kind of link."""

import re

import pytest
from django.db import transaction
from django.test import Client

from scoring.matches.models import Match
from scoring.tournaments import api
from tests.records import TEN_NIL
from tests.scoring.helpers import call, every_route, text_of
from tests.scoring.tournaments.hall import YES, Hall

RANKS = ["public", "helper", "organiser"]
STRANGERS = ["table", "watcher", "old helper"]
TABLE = "rounds/1/tables/1/"
PAGES = {
    "public": [
        *("", "standings/", "cross-table/", "bracket/", "projector/", "entrants/1/", "rounds/1/"),
        *("rounds/1/seating/", "rounds/1/sheets/", "standings.csv", "results.csv"),
        *("tournament.xlsx", "poster/", "sign-up/", "pulse/?show=hall", "pulse/?show=projector"),
        *("more/", "share/", "figures/", "pulse/?show=standings", "pulse/?show=figures"),
        "manifest.webmanifest",
    ],
    "helper": [
        *("check-in/", "rounds/1/results/", TABLE, "pulse/?show=desk", "pulse/?show=check_in"),
    ],
    "organiser": [
        *("entrants/", "settings/", "links/", "log/", "delete/", "tournament.json", "groups/"),
        *("sign-ups/", "rounds/1/cards/", TABLE + "totals/", "clock/", "rounds/1/swap/"),
        *(f"entrants/1/{form}/" for form in ("sit-out", "table", "rename", "seed", "penalty")),
    ],
}
ACTIONS = {
    "public": ["me/", "sign-up/"],
    "helper": [
        *("check-in/1/", "confirm/", "rounds/1/results/"),
        *(f"{TABLE}{action}/" for action in ("result", "confirm", "answer", "take-back")),
    ],
    "organiser": [
        *("entrants/", "entrants/add/", "settings/", "links/replace/", "links/helper/", "delete/"),
        *(f"entrants/1/{action}/" for action in ("withdraw", "return", "strike", "unstrike")),
        *(f"entrants/1/{action}/" for action in ("remove", "sit-out", "table", "rename", "seed")),
        *("entrants/1/penalty/", "entrants/1/pardon/"),
        *("clock/", "pairs/", "groups/", TABLE + "totals/"),
        *(f"tie/{action}/" for action in ("play-off", "lots", "again")),
        *(f"sign-ups/{action}/" for action in ("open", "close", "let-in", "remove")),
        *(f"rounds/1/{step}/" for step in ("draw", "redraw", "swap", "publish")),
        *(TABLE + "reopen/", TABLE + "replace/", TABLE + "stand-in/"),
    ],
}
CALLS = {
    "public": [("GET", "", None)],
    "helper": [
        ("PUT", "/rounds/1/tables/1", {"totals": [16, 9]}),
        ("PATCH", "/entrants/1", {"arrived": True}),
    ],
    "organiser": [
        ("PUT", "/rounds/1", None),
        ("PATCH", "/entrants/1", {"arrived": True, "withdrawn": True}),
        ("PATCH", "/entrants/1", {"fixed_table": 3}),
        ("PATCH", "/entrants/1", {"sits_out": [2]}),
    ],
}
NOT_FOR_A_TABLE = ["players/", "rules/", "totals/", "delete/", "rematch/", "share/replace/"]


@pytest.fixture
def hall():
    hall = Hall(system="groups", groups=2, through=1)
    hall.next_round()
    hall.score(1, TEN_NIL, TEN_NIL)
    return hall


@pytest.fixture
def keys(hall):
    hall.helper()
    old, match = hall.tournament.helper_key, hall.table(1).match
    hall.helper()
    stored = hall.tournament
    return {
        **{"public": stored.public_key, "helper": stored.helper_key, "organiser": stored.key},
        **{"table": match.key, "watcher": match.watch_key, "old helper": old},
    }


def each(listed):
    return [(needs, one) for needs, those in listed.items() for one in those]


def refusal(link, needs):
    return 404 if link in STRANGERS else 403 if RANKS.index(link) < RANKS.index(needs) else None


def test_these_lists_hold_every_route_and_call():
    routes = {
        pattern.removeprefix("t/%(key)s/") % {"number": 1, "round_number": 1}
        for pattern in every_route()
        if pattern.startswith("t/")
    }
    assert routes == {path.partition("?")[0] for _, path in each(PAGES) + each(ACTIONS)}
    keyed = (str(one.pattern).partition("<key:key>") for one in api.urlpatterns)
    calls = {re.sub("<.*?>", "1", rest) for _, key, rest in keyed if key}
    assert calls == {path for _, (_, path, _) in each(CALLS)}


def test_each_link_opens_its_pages_and_shows_no_greater_key(keys):
    tables = list(Match.objects.values_list("key", flat=True))
    hidden = {"helper": [keys["organiser"], *tables], "organiser": []}
    hidden["public"] = [*hidden["helper"], keys["helper"]]
    for needs, path in each(PAGES):
        for link in [*RANKS[::-1], *STRANGERS]:  # what one cached must not be served to the next
            response = Client().get(f"/t/{keys[link]}/{path}", follow=True)
            assert response.status_code == (refusal(link, needs) or 200), (link, path)
            assert not any(key.encode() in response.content for key in hidden.get(link, ()))


@pytest.mark.parametrize("link", [*RANKS, *STRANGERS])
def test_each_link_takes_its_actions_and_calls_and_no_others(hall, keys, client, link):
    def attempt(needs, request, *arguments):
        revision = hall.tournament.revision
        with transaction.atomic():
            status = request(*arguments).status_code
            if refused := refusal(link, needs):
                assert (status, hall.tournament.revision) == (refused, revision), arguments
            else:
                assert status in (200, 302, 400), arguments
            transaction.set_rollback(True)

    for needs, path in each(ACTIONS):
        attempt(needs, client.post, f"/t/{keys[link]}/{path}")
    for needs, (method, path, body) in each(CALLS):
        attempt(needs, call, client, method, f"tournaments/{keys[link]}{path}", body)


def test_a_helpers_export_is_the_public_one(keys, client):
    public, helpers, whole = (call(client, "GET", f"tournaments/{keys[k]}").json() for k in RANKS)
    assert public == helpers != whole


def test_a_table_scores_its_match_and_nothing_else(hall, client):
    match = hall.table(1).match
    for path in NOT_FOR_A_TABLE:
        assert client.post(f"/m/{match.key}/{path}").status_code == 403, path
    page = client.get(f"/m/{match.key}/").text + client.get(f"/m/{match.key}/more/").text
    assert hall.tournament.key not in page
    assert hall.table(2).match.key not in page


def test_neither_a_watcher_nor_a_tournament_key_acts_for_a_table(keys, client):
    for link, status in {"watcher": 403, **dict.fromkeys(RANKS, 404)}.items():
        for path in ("confirm/", "call/"):
            assert client.post(f"/m/{keys[link]}/{path}", {"revision": 3}).status_code == status
        assert call(client, "PUT", f"matches/{keys[link]}/deals/3", TEN_NIL).status_code == status


def test_secret_links_can_be_replaced(hall):
    old_table, old_desk, thief = f"/m/{hall.table(1).match.key}/", hall.path, Client()
    thief.get(old_table), thief.get(old_desk)
    hall.at(1, action="replace")
    helper = hall.helper()
    new_desk = hall.client.post(hall.path + "links/replace/").url
    assert [thief.get(path).status_code for path in (old_table, old_desk, helper.path)] == [404] * 3
    home = thief.get("/").text
    assert hall.tournament.key not in home
    assert hall.table(1).match.key not in home
    assert hall.client.get(new_desk).status_code == 200


def test_a_helpers_home_page_lists_their_own_link_until_it_is_replaced(hall):
    helper = hall.helper()
    helper.get()
    assert re.findall(r"/t/\w+/", helper.client.get("/").text) == [helper.path]
    hall.helper()
    assert "/t/" not in helper.client.get("/").text


def test_a_double_click_makes_one_helpers_link_and_it_can_be_switched_off(hall):
    helper = hall.helper()
    hall.post("links/helper/", helper="new", seen="")
    assert helper.get().status_code == 200
    hall.post("links/helper/", helper="off", seen=hall.tournament.helper_key)
    assert helper.get().status_code == 404


def test_the_log_says_which_link_did_what(hall):
    helper = hall.helper()
    hall.on_phone(2, "call/", note="Cards?")
    helper.at(2, action="answer")
    helper.post("confirm/")
    helper.post("check-in/1/", here="")
    hall.type_result(2, 16, 3)
    lines = [(line["kind"], line["details"]["link"]) for line in hall.export()["log"][-5:]]
    assert lines == [
        *(("called", "table"), ("answered", "helper"), ("confirmed", "helper")),
        *(("checked_in", "helper"), ("typed", "organiser")),
    ]
    assert "Checked in: Player 1 The helper's link" in text_of(hall.get("log/"))


def test_a_helper_sees_no_draw_before_it_is_published(hall):
    hall.finish_round()
    hall.post("rounds/2/draw/")
    helper = hall.helper()
    assert "Final" not in text_of(helper.get())
    for path in ("rounds/2/", "rounds/2/results/", "rounds/2/tables/1/"):
        assert helper.get(path).status_code == 404


def test_a_helper_cannot_agree_to_change_a_knockout_or_the_winner():
    hall = Hall(system="groups", groups=2, through=1)
    hall.next_round()
    hall.finish_round()
    hall.next_round()
    hall.finish_round()
    helper, before = hall.helper(), hall.export()
    for number in (1, 2):
        first, second = hall.table(1, number).table.entrants
        path = f"rounds/{number}/tables/1/result/"
        fields = {f"total{first}": 2, f"total{second}": 16, **hall.shown(path)}
        [(_, yes)] = YES.findall(hall.client.post(hall.path + path, fields).text)
        assert "Only the organiser" in helper.post(path, **fields, sure=yes)
        path = f"tournaments/{hall.tournament.helper_key}/rounds/{number}/tables/1"
        assert call(helper.client, "PUT", path, {"totals": [2, 16]}).status_code == 409
    assert hall.export() == before


def test_a_helper_is_not_shown_a_draw_before_it_is_published():
    hall = Hall()
    hall.post("rounds/1/draw/")
    for path in ("", "pulse/?show=desk"):
        assert "Player 1" in hall.get(path).text
        assert "Player 1" not in hall.helper().get(path).text


def test_the_projector_never_shows_a_secret_address(hall):
    for desk in (hall, hall.helper()):
        assert desk.get("projector/").url == hall.public + "projector/"


def test_the_projector_shows_names_as_text():
    hall = Hall([f"<u>{number}" for number in range(4)])
    hall.next_round()
    hall.finish_round()
    page = hall.client.get(hall.public + "projector/").text
    assert "<u>" not in page
    assert page.count("&lt;u&gt;") == 8  # each in the seating, and in the standings


def test_only_an_organiser_is_led_from_a_scoreboard_back_to_the_desk():
    hall = Hall()
    hall.next_round()
    board = f"/m/{hall.table(1).match.key}/"
    new_phone, player = Client(), Client()
    new_phone.get(hall.path)  # it had no cookie, so nothing is stored for it
    player.get(Hall().path)  # another tournament's organiser
    for phone in (hall.client, new_phone):
        assert f'href="{hall.path}"' in phone.get(board).text
    for phone in (player, hall.helper().client, Client()):
        assert hall.tournament.key not in phone.get(board).text


def test_deleting_takes_the_matches_along(hall):
    hall.post("delete/")
    assert not Match.objects.exists()
