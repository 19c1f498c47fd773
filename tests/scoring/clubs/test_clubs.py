"""A club's roster, matches and tournaments."""

import io
import re
from datetime import timedelta

import openpyxl
import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from referee.tournaments.best_of import leg_of
from scoring.clubs.services import matches as club_matches
from scoring.matches import services
from scoring.matches.models import Match
from tests.records import TEN_NIL, record
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import book_of, call, change_names, stored, text_of
from tests.scoring.tournaments.hall import SETTINGS


@pytest.fixture
def club():
    return Circle()


def test_one_who_has_no_club_sees_one_line_and_one_who_has_sees_theirs(club, client):
    assert text_of(client.get("/")).lower().count("club") == 1
    assert re.findall(r"/c/\w+/", club.client.get("/").text) == [club.path]
    client.get(club.public)
    assert re.findall(r"/c/\w+/", client.get("/").text) == [club.public]


@pytest.mark.parametrize(
    "typed",
    ["Aino, Eero;Ona", " Aino\r\n\r\nEero,\r\nOna\n", "Aino\tEero\tOna", "Aino, Eero, Ona,\n \n"],
)
def test_names_are_read_as_people_type_them(typed):
    assert [member.name for member in Circle([typed]).club.roster()] == ["Aino", "Eero", "Ona"]


def test_a_name_twice_or_too_many_are_refused_and_nothing_typed_is_lost(client):
    for typed, words in (
        ("Aino\naino", "here twice"),
        ("Aho, Aino\nEero", "one person or two"),
        ("\n".join(map(str, range(501))), "at most 500"),
    ):
        page = client.post("/clubs/new/", {"name": "X", "members": typed})
        assert (page.status_code, words in page.text, typed in page.text) == (400, True, True)


def test_members_play_in_the_order_tapped_with_guests_and_the_rules_are_remembered(club):
    match = club.play(3, 1, 2, guests="Mary", **{"kasino-target": 21})
    assert match.sides == (("Ona", "Aino"), ("Eero", "Mary"))
    assert club.table() == {"Ona": (1, 1), "Aino": (1, 1), "Eero": (1, 0)}
    assert "Eero & Mary (guest)" in club.read("matches/")
    form = club.get("start/").context["form"]
    assert (form["game"].value(), form.rules_forms["kasino"]["target"].value()) == ("kasino", 21)
    assert "at least two" in club.post("start/", members=[1], game="kasino")
    assert "at most 4 players" in club.post("start/", members=[1, 2, 3, 4, 5], game="karusele")


def test_a_double_tap_starts_one_match(club):
    assert club.start(1, 2, token="a") == club.start(1, 2, token="a")


def test_a_new_name_at_the_table_is_another_member_or_only_a_respelling(club):
    match = club.play(1, 2)
    change_names(club.client, match, "same", name0="Ainikki")
    change_names(club.client, match, "other", name1="Ona")
    assert club.table() == {"Aino": (1, 1), "Ona": (1, 0)}


def test_brought_in_names_are_matched_once_and_only_with_the_scoring_link(club):
    def bring(sides, **who):
        match = stored(deals=[TEN_NIL] * 2, sides=sides)
        club.client.get(f"/m/{match.key}/")
        form = club.client.post(club.path + "bring-in/", {"match": match.pk}).context["form"]
        chosen = {field.name: who.get(field.label, field.initial) for field in form}
        return club.post("bring-in/", match=match.pk, named="", **chosen)

    bring([["Eetu"], ["Mary"]], Eetu=2, Mary="new")
    bring([["mary"], ["eetu"]])
    assert club.table() == {"Eero": (2, 1), "Mary": (2, 1)}
    assert "here twice: Aino" in bring([["Aino"], ["Ainikki"]], Ainikki=1)
    watched = stored(deals=[TEN_NIL] * 2)
    club.client.get(f"/m/{watched.watch_key}/")
    club.post("bring-in/", match=watched.pk, named="")
    assert club.club.matches.count() == 2


def test_renaming_merging_and_retiring_can_be_undone(club):
    club.play(1, 2), club.play(3, 2)
    before = club.table()
    assert "already" in club.post("members/1/rename/", name="eero")
    assert "not one person" in club.post("members/1/merge/", other=2)
    club.post("members/1/rename/", name="Ainikki")
    club.post("members/1/merge/", other=3)
    club.post("members/2/retire/")
    assert club.table() == {"Ainikki": (2, 2), "Eero": (2, 0)}
    assert not re.search("Eero|Ona", club.read("start/"))
    assert club.survives_export()
    club.post("members/1/rename/", name="Aino")
    club.post("members/1/separate/", other=3)
    club.post("members/2/return/")
    assert club.table() == before
    assert "Eero" in club.read("start/")


def test_a_tournaments_confirmed_results_count_and_follow_its_corrections(club):
    hall = club.tournament(1, 2, 3)
    hall.enter("jonas")
    hall.next_round()
    first, second = (hall.book.names[e].title() for e in hall.table(1).table.entrants)
    hall.score(1, TEN_NIL, TEN_NIL)
    hall.type_result(2, None, "")
    assert club.table() == {}
    hall.confirm_at_table(1)
    assert club.table() == {first: (1, 1), second: (1, 0)}
    hall.type_result(1, 3, 16)
    assert club.table() == {first: (1, 0), second: (1, 1)}
    assert club.survives_export()
    imported = Match.objects.latest("pk")
    assert f"{second} wins".lower() in text_of(Client().get(f"/m/{imported.watch_key}/")).lower()
    hall.at(1, action="take-back")
    assert club.table() == {}
    hall.type_result(1, 16, 3)
    hall.post("delete/")
    assert club.table() == {}


def test_an_erased_name_is_nowhere_in_the_database_and_the_results_stay(club):
    match = club.play(2, 1, 3, 4)
    book = book_of(match)
    services.change_start_totals(match, {0: 1})
    services.correct_players(
        match, book.seating_id, ["Ona", "Eetu", "Jonas", "Aino"], [1, 0, 3, 2], 0
    )
    other = club.play(2, 5)
    change_names(club.client, other, "other", name0="Ona")
    club.post("members/2/rename/", name="Eerikki")
    hall = club.tournament(1, 2)
    hall.next_round(), hall.finish_round()
    before = club.table()
    assert "cannot be undone" in club.read("members/2/erase/")
    club.post("members/2/erase/")
    for model in apps.get_models():
        assert not re.search(
            r"(?i)\b(Eero|Eetu|Eerikki)\b", str(list(model._base_manager.values()))
        ), model
    assert club.table() == {
        "Former member 2" if name == "Eerikki" else name: one for name, one in before.items()
    }
    assert Client().get(f"/m/{match.key}/history/").status_code == 200


def test_every_figure_leads_to_its_matches(club):
    key = club.start(1, 2).key
    for number in (1, 2):
        call(club.client, "PUT", f"matches/{key}/deals/{number}", TEN_NIL)
    club.play(1, 3, 2, 4), club.play(2, 1), club.play(1, 5, game="cassino")
    counts = {"member=1": 4, "member=1&won=1": 3, "member=1&partner=3": 1, "member=1&opponent=2": 3}
    for query, count in (counts | {"member=1&game=kasino": 3, "member=9": 0}).items():
        assert len(club.get(f"matches/?{query}").context["lines"]) == count, query
    assert club.table("?game=cassino") == {"Aino": (1, 1), "Sven": (1, 0)}
    feats = {line.title: line for line in club.get().context["feats"]}
    run = club.get(f"matches/?{feats['Longest run of wins'].query}").context["lines"]
    assert [line.sides[0].players for line in run] == [["Aino", "Ona"], ["Aino"]]
    assert len(club.get(f"matches/?{feats['Best deal'].query}").context["lines"]) == 1


def test_a_season_can_begin_in_autumn(client):
    def match(month):
        deals = [{"points": [16, 1], "at": f"2025-{month}-01T18:00:00Z"}]
        return {"members": [[1], [None]], "record": record(deals=deals)}

    sent = {"name": "X", "members": [{"id": 1, "name": "A"}], "matches": [match("08"), match("10")]}
    club = call(client, "POST", "clubs", sent).json()["key"]
    assert client.get(f"/c/{club}/").context["scopes"].seasons() == [(2025, "2025")]
    client.post(f"/c/{club}/settings/", {"name": "X", "season_starts": 9})
    assert client.get(f"/c/{club}/").context["scopes"].seasons() == [
        (2025, "2025–26"),
        (2024, "2024–25"),
    ]


def test_names_stay_text_in_pages_and_the_spreadsheet():
    club = Circle(["=1+1", "<b>x"])
    club.play(1, 2)
    for path in (
        "",
        "members/1/",
        "members/2/",
        "matches/",
        "start/",
        "evening/present/",
        "league/",
        "league/chart/",
        "league/evenings/",
        "league/members/2/",
        "champions/",
    ):
        assert "<b>x" not in club.get(path).text
    sheet = openpyxl.load_workbook(io.BytesIO(club.get("table.xlsx").content)).active
    assert [cell.value for cell in sheet[2]][:5] == [1, "=1+1", 1, 1, 100]
    assert sheet["B2"].data_type == "s"


def test_a_full_club_refuses_another_match(club, monkeypatch):
    monkeypatch.setattr(club_matches, "MAX_MATCHES", 1)
    club.play(1, 2)
    assert "at most 1 matches" in club.post("start/", members=[1, 2], game="kasino")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"members": [{"id": 1, "name": name} for name in "AB"]}, "member_twice"),
        ({"members": [{"id": n, "name": "A"} for n in (1, 2)]}, "member_name_taken"),
        ({"members": [{"id": n, "name": "A"} for n in range(1, 502)]}, "too_many_members"),
        ({"members": [{"id": 1, "name": "A", "merged_into": 1}]}, "unknown_member"),
        ({"matches": [{"members": [[1], [7]], "record": record()}]}, "unknown_member"),
        ({"matches": [{"members": [[1], [1]], "record": record()}]}, "member_twice"),
        ({"matches": [{"members": [[1, None]], "record": record()}]}, "members_unlike_sides"),
        ({"format": "kasino-referee/tournament"}, "wrong_format"),
    ],
)
def test_a_bad_export_is_refused_with_its_cause(client, change, code):
    sent = {"name": "X", "members": [{"id": 1, "name": "A"}]} | change
    assert [error["code"] for error in call(client, "POST", "clubs", sent).json()["errors"]] == [
        code
    ]


def test_deleting_takes_its_own_matches_along_and_leaves_its_tournaments(club):
    club.play(1, 2)
    hall = club.tournament(1, 2)
    hall.next_round(), hall.finish_round()
    club.post("delete/")
    assert list(Match.objects.all()) == [hall.table(1).match]
    assert "corrected" not in hall.type_result(1, 16, 5)
    assert hall.book.round(1).tables[0].result.totals == (16, 5)


def test_a_club_made_again_from_the_same_form_has_nothing_of_the_deleted_one(client):
    sent = {"token": "a", "name": "X", "members": "Aino, Eero"}
    first = client.post("/clubs/new/", sent).url
    client.post(first + "members/", {"members": "Ona"}, follow=True), client.post(first + "delete/")
    assert "Ona" not in client.get(client.post("/clubs/new/", sent).url + "members/").text


def test_an_old_match_that_is_mended_keeps_its_place(club):
    match = club.play(1, 2)
    club.club.matches.update(ended=(then := timezone.now() - timedelta(days=800)))
    call(club.client, "DELETE", f"matches/{match.key}/deals/1", if_match="*")
    assert club.table() == {}
    club.score(match, 1, 16)
    assert club.table(f"?season={then.year}") == {"Aino": (1, 0), "Eero": (1, 1)}
    assert club.club.matches.get().ended == then


def test_an_entrant_stays_the_member_who_was_tapped_and_a_mended_name_is_followed(club):
    hall = club.tournament(1)
    hall.enter("Eeor")
    club.post("members/1/rename/", name="Aino A"), club.post("members/", members="Aino")
    hall.next_round(), hall.finish_round()
    assert list(club.table()) == ["Aino A"]
    hall.rename(2, name1="Eero")
    assert set(club.table()) == {"Aino A", "Eero"}


def test_somebody_new_in_a_rematch_is_a_guest_and_one_that_was_taken_out_stays_out(club):
    first = club.play(1, 2)
    club.client.post(f"/m/{first.key}/rematch/")
    again = Match.objects.latest("pk")
    change_names(club.client, again, "other", name0="Visitor")
    club.score(again, 16, 2)
    assert club.table() == {"Aino": (1, 1), "Eero": (2, 0)}
    club.post(f"matches/{again.pk}/take-out/"), club.client.post(f"/m/{first.key}/rematch/")
    assert club.club.matches.count() == 1


def test_a_guest_who_joins_takes_their_matches_along(club):
    assert "member called sven" in club.post("start/", members=[1], guests="sven", game="kasino")
    club.play(1, guests="Mary")
    club.post("members/", members="Mary, Ilona, Liisa\nMikko")
    assert "Another player: Mary" in club.read("members/6/erase/")
    assert [tuple(guest) for guest in club.get("guests/").context["guests"]] == [("Mary", 1, 6)]
    assert "this member: 0" in club.post("guests/claim/", member=1, name="Mary")
    assert "this member: 1" in club.post("guests/claim/", member=6, name=" mary")
    assert club.table() == {"Aino": (1, 1), "Mary": (1, 0)}


@pytest.mark.parametrize(
    ("settings", "played", "won"),
    [
        ({"system": "partners"}, 4, 2),
        ({"system": "knockout", "best_of": "all"}, 4, 2),
        ({"table_size": 4}, 4, 1),
    ],
)
def test_every_kind_of_tournament_counts_each_match_for_each_player(club, settings, played, won):
    hall = club.tournament(1, 2, 3, 4)
    hall.post("settings/", **SETTINGS | settings)
    hall.next_round(), hall.finish_round()
    assert list(map(sum, zip(*club.table().values(), strict=True))) == [played, won]
    winners = {hall.book.names[e] for t in hall.book.round(1).tables for e in leg_of(t, 0).winners}
    assert {name for name, (_, wins) in club.table().items() if wins} == winners
    assert club.survives_export()


def test_erasing_goes_by_who_an_entrant_is_and_not_by_todays_names(club):
    hall = club.tournament(1, 2, 3, 4)
    club.post("members/1/erase/")
    club.post("members/3/rename/", name="Ona B"), club.post("members/", members="Ona")
    club.post("members/4/rename/", name="Jonas B")
    club.post("members/5/rename/", name="Jonas")
    club.post("members/3/erase/"), club.post("members/5/erase/")
    names = ["Former member 1", "Eero", "Former member 3", "Jonas B"]
    assert list(hall.book.names.values()) == names
    assert not re.search("Aino|Ona", str(hall.export()))


def test_a_guest_is_not_claimed_for_somebody_at_the_same_table(club):
    club.play(1, guests="Petra")
    club.post("members/1/merge/", other=2)
    club.post("guests/claim/", member=2, name="Petra")
    assert club.table() == {"Aino": (1, 1)}
