"""The weekly evening: who is here, its tables, and what is next at each."""

import re
from datetime import timedelta
from html import unescape
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone

from scoring.clubs.models import Club, Guest
from scoring.matches.models import Match
from scoring.people.models import Person
from tests.scoring.clubs.circle import NAMES, Circle, crowd
from tests.scoring.helpers import change_names, text_of


@pytest.fixture
def club():
    return Circle()


def test_an_evening_starts_what_was_shown_once_and_keeps_its_own_tally(club):
    club.play(5, 4)
    club.post("evening/present/", here=[1, 2, 3, 4])
    stale = club.mark()
    club.post("evening/present/", here=[1, 2, 3, 4, 5])  # from a phone that showed nobody
    assert "has changed" in club.post("evening/start/", mark=stale)
    for _ in range(5):
        mark = club.mark()
        club.post("evening/start/", mark=mark), club.post("evening/start/", mark=mark)
        club.score(Match.objects.latest("pk"), 16, 3)
    tally = club.board().tally()
    assert sorted((line.name, line.played) for line in tally) == [
        (name, 4) for name in sorted(NAMES)
    ]
    assert sum(line.won for line in tally) == 10
    links = re.findall(r'href="([^"]*evening=[^"]*)"', club.get("evening/").text)
    behind = [club.client.get(unescape(link)).context["page"].paginator.count for link in links]
    assert behind == [4, 4, 4, 4, 4, 5]  # and not the match from before the evening
    assert club.survives_export()
    club.end_evening()
    assert "The last evening" in club.read("evening/")
    club.post("evening/present/", here=[1, 2])
    assert club.board().tally() == []


def test_those_at_a_table_are_not_proposed_and_an_evening_ends_overnight():
    club = crowd(12)
    club.post("evening/game/", game="kasino", way="pairs")
    club.post("evening/present/", here=list(range(1, 9)))
    club.post("evening/start/", mark=club.mark())
    assert club.board().next_tables() == []
    club.score(Match.objects.latest("pk"), 16, 3)
    assert len(club.board().next_tables()) == 1
    Match.objects.update(started_at=(yesterday := timezone.now() - timedelta(hours=20)))
    Club.objects.update(gathered_at=yesterday)
    assert "No evening is under way" in club.read("evening/")
    club.post("evening/present/", here=[9, 10])
    Club.objects.update(gathered_at=yesterday)
    club.post("evening/present/", here=[11, 12])
    assert club.board().room.evening.present == (11, 12)


def test_an_evening_takes_in_a_tapped_match_and_goes_on_after_a_take_out(club):
    club.post("evening/present/", here=[1, 2, 3, 4])
    club.play(1, 2)
    assert club.board().tally()[0] == (1, 1, "Aino", 1, 1)
    for _ in range(2):
        club.post("evening/start/", mark=club.mark())
        assert club.club.matches.count() == 2
        club.post(f"matches/{Match.objects.latest('pk').pk}/take-out/")


def test_an_evening_shows_the_house_rules_that_it_will_be_played_by(club):
    club.play(1, 2, **{"kasino-target": 11, "kasino-face_values": "true"})
    club.post("evening/present/", here=[1, 2])
    assert "11" in club.get("evening/").context["house_rules"][0]


def test_how_evenings_are_played_is_exported_before_the_first(club):
    club.post("evening/game/", game="kasino", way="twos", tables=2)
    assert (club.export()["evening"]["way"], club.survives_export()) == ("twos", True)


def test_64_sit_at_numbered_tables_and_one_more_loses_no_tick():
    club = crowd(65)
    page = club.client.post(club.path + "evening/present/", {"here": range(1, 66), "guests": "Mo"})
    assert (page.status_code, page.text.count(" checked")) == (400, 65)
    assert "at most 64 players" in page.text
    assert ">\nMo</textarea>" in page.text
    assert (club.club.evening.number, Guest.objects.count()) == (0, 0)

    tables = club.begin_evening(64)
    assert list(tables) == list(range(1, 17))
    assert len({name for match in tables.values() for side in match.sides for name in side}) == 64
    assert club.survives_export()


def test_a_family_sees_no_table_numbers_and_no_league(club):
    club.begin_evening(4)
    assert "table__number" not in club.get("evening/").text
    assert "League" not in club.read()
    assert "League" in crowd(8).read()


def test_tables_that_start_early_take_the_numbers_that_are_free():
    club = crowd(13)
    tables = club.begin_evening(13)
    resting = club.board().sitting_out()
    assert f"Sits out: {resting}" in club.read("evening/")
    assert not any(resting in side for match in tables.values() for side in match.sides)
    club.score(tables[2], 16, 3)
    assert club.board().sitting_out() == resting
    assert [(card.number, card.match.finished) for card in club.board().tables()] == [
        (1, False),
        (2, True),
        (3, False),
    ]
    club.post("evening/start/", mark=club.mark())
    assert resting in sum(club.tables()[2].sides, ())
    assert club.tables()[2] != tables[2]


def test_a_guest_and_a_new_member_are_added_on_the_spot(club):
    club.post("evening/game/", game="kasino", way="pairs")
    for _ in range(2):  # the reply was lost
        club.post("evening/present/", here=[1, 2], guests="Mary", members="Ilona")
    assert len(club.board().room.evening.present) == 4
    for _ in range(2):
        club.post("evening/start/", mark=club.mark())
        assert club.board().room.free == []
        club.score(club.tables()[1], 16, 3)
    assert {line.name: line.played for line in club.board().tally()} == dict.fromkeys(
        ["Aino", "Eero", "Mary (guest)", "Ilona"], 2
    )
    assert set(club.table()) == {"Aino", "Eero", "Ilona"}
    assert "member called eero" in club.post("evening/present/", guests="eero")
    assert club.survives_export()

    club.post("members/", members="Mary K")
    club.post("guests/claim/", member=7, name="Mary")
    assert sorted(club.board().room.evening.present) == [1, 2, 6, 7]
    assert club.table()["Mary K"][0] == 2


def test_a_guest_who_is_respelled_at_the_table_is_not_seated_twice(club):
    club.post("evening/present/", here=[1], guests="Mray")
    club.post("evening/start/", mark=club.mark())
    match = club.tables()[1]
    change_names(club.client, match, "same", **{f"name{match.sides.index(('Mray',))}": "Mary"})
    assert club.board().room.free == []


def test_an_evenings_guest_is_erased_with_their_namesake_and_deleted_with_the_club(club):
    club.post("evening/present/", here=[2], guests="Aino Aho")
    club.erase(1)
    for model in apps.get_models():
        assert "Aino" not in str(list(model._base_manager.values())), model
    club.post("delete/")
    assert not Person.objects.exists()


def test_a_finished_table_is_told_what_is_next_and_not_offered_a_rematch():
    club = crowd(9)
    tables = club.begin_evening(9)
    first, phone = club.score(tables[1], 16, 3), club.members_phone()
    finish = phone.get(f"/m/{first.key}/").text
    assert (f"/m/{first.key}/next/" in finish, "/rematch/" in finish) == (True, False)
    assert "Tables still playing: 2" in text_of(phone.get(f"/m/{first.key}/next/"))

    leaver = first.sides[0][0]
    club.leaves(leaver)
    assert f"another table: {leaver}" in text_of(
        phone.post(f"/m/{first.key}/rematch/", follow=True)
    )
    assert Match.objects.count() == 2
    club.score(tables[2], 3, 16)
    page = phone.get(f"/m/{first.key}/next/")
    after, mark = page.context["after"], page.context["mark"]
    moves, line_up = dict(after.moves()), after.next_here().sides
    assert moves.pop(leaver) == "Has left"

    started = phone.post(f"/c/{club.club.member_key}/evening/start/", {"mark": mark, "table": 1})
    now = club.tables()
    assert started.url == f"/m/{now[1].key}/"
    assert [list(side) for side in now[1].sides] == [side.players for side in line_up]
    for name, where in moves.items():
        assert name in sum(now[{"Stays here": 1, "To table 2": 2}[where]].sides, ())


def test_a_matchs_own_links_lead_to_the_next_match_at_its_table_and_no_further():
    club = crowd(8)
    tables = club.begin_evening(8)
    first = club.score(tables[1], 16, 3)
    club.score(tables[2], 16, 3)
    club.post("evening/start/", mark=club.mark())
    following = club.tables()[1]

    def keys_in(key):
        page = Client().get(f"/m/{key}/next/").text
        return set(re.findall(r"/[mc]/(\w{22})/", page)) - {key}

    assert keys_in(first.key) == {following.key}
    assert keys_in(first.watch_key) == {following.watch_key}
    Match.objects.filter(pk=following.pk).update(link_replaced=True)
    assert keys_in(first.key) == {following.watch_key}
    club.end_evening()
    assert "The evening is over" in text_of(Client().get(f"/m/{first.key}/next/"))
    assert keys_in(first.key) == set()
    club.post("evening/present/", here=[1, 2])
    assert Client().get(f"/m/{first.key}/next/").url == f"/m/{first.key}/"


def test_a_rematch_during_the_evening_keeps_its_table_unless_a_player_sits_elsewhere():
    club = crowd(8)
    tables = club.begin_evening(8)
    first, second = (club.score(match, 16, 3) for match in tables.values())
    club.client.post(f"/m/{second.key}/rematch/")
    assert list(club.tables()) == [2]
    club.start(int(first.sides[0][0][1:]), guests="Mo")
    assert "another table" in text_of(club.client.post(f"/m/{first.key}/rematch/", follow=True))


@pytest.mark.parametrize("has_a_deal", [False, True])
def test_a_substitute_finishes_the_match_of_one_who_leaves(club, has_a_deal):
    match = club.begin_evening(5)[1]
    if has_a_deal:
        club.score(match, 7, 4)
    leaver, resting = match.sides[0][0], club.board().sitting_out()
    assert f"{leaver} has left in the middle" in club.leaves(leaver)
    page = f"evening/empty-seat/{match.pk}/"
    [answer] = re.findall(r'name="substitute" value="([^"]*)"', club.get(page).text)
    for _ in range(2):
        assert "has left" not in club.post(page, substitute=answer)
    now = club.tables()[1]
    assert (now.sides[0][0], now.totals) == (resting, [7, 4] if has_a_deal else [0, 0])
    club.score(now, 16, 0, number=1 + has_a_deal)
    assert (club.table()[resting], leaver in club.table()) == ((1, 1), False)
    assert club.survives_export()


def test_a_substitute_who_has_sat_down_elsewhere_is_refused(club):
    match = club.begin_evening(5)[1]
    club.leaves(match.sides[0][0])
    page = f"evening/empty-seat/{match.pk}/"
    [answer] = re.findall(r'name="substitute" value="([^"]*)"', club.get(page).text)
    club.start(int(answer.split(":")[1]), guests="Mo")
    assert "another table" in club.post(page, substitute=answer)
    assert Match.objects.get(pk=match.pk).sides == match.sides


def test_a_match_that_is_put_away_frees_those_who_stay(club):
    match = club.begin_evening(5)[1]
    club.leaves(match.sides[0][0])
    club.post(f"evening/empty-seat/{match.pk}/", put_away="")
    assert (len(club.board().room.free), club.board().leavers(), club.table()) == (4, [], {})


def test_a_second_phone_follows_every_turn_of_the_evening(club):
    def poll():
        nonlocal address
        reply = club.client.get(address)
        assert reply.status_code == 200
        address = re.search(r'hx-get="([^"]*)"', reply.text)[1]
        assert club.client.get(address).status_code == 204
        return text_of(reply)

    address = re.search(r'hx-get="([^"]*)"', club.get("evening/").text)[1]
    club.post("evening/present/", here=[1, 2, 3, 4])
    assert "Here: 4" in poll()
    club.post("evening/game/", game="cassino", way="pairs")
    assert "Cassino" in poll()
    club.post("evening/start/", mark=club.mark())
    assert "In play" in poll()
    club.end_evening()
    assert "Resume the evening" in poll()


def test_an_evening_that_was_ended_by_mistake_is_resumed_as_it_was():
    club = crowd(9)
    club.post("evening/present/", guests="Mary")
    club.score(club.begin_evening(9)[1], 16, 3)
    before = club.read("evening/")
    for ending in (club.end_evening, lambda: club.leaves(*club.board().names.values())):
        ending()
        assert club.board().room.evening.present == ()
        assert "has been ended" in club.post("evening/present/", shown=[1], here=[1, 2])
        club.post("evening/resume/")
        assert club.read("evening/") == before


def test_a_stale_page_neither_ends_nor_resumes_a_later_evening(club):
    club.post("evening/present/", here=[1, 2])
    club.end_evening()
    Club.objects.update(evening_ended_at=timezone.now() - timedelta(days=7))
    club.post("evening/resume/")
    assert "No evening is under way" in club.read("evening/")
    club.post("evening/present/", here=[3, 4])
    club.post("evening/end/", evening=1), club.post("evening/resume/")
    assert club.board().room.evening.present == (3, 4)


def test_last_weeks_list_of_who_is_here_changes_nothing_tonight(club):
    club.post("evening/present/", here=[1, 2])
    club.end_evening()
    club.post("evening/present/", here=[3, 4])
    assert "has changed" in club.post("evening/present/", evening=1, shown=[1, 2], here=[1, 2, 5])
    assert club.board().room.evening.present == (3, 4)


@pytest.mark.parametrize("page", ["evening/present/", "members/"])
def test_a_guest_who_joins_during_the_evening_keeps_its_results(club, page):
    club.post("evening/game/", game="kasino", way="pairs")
    club.post("evening/present/", here=[1], guests="Zed")
    club.post("evening/start/", mark=club.mark())
    club.score(club.tables()[1], 16, 3)
    assert list(club.table()) == ["Aino"]
    club.post(page, members="zed")
    assert (club.board().room.evening.present, club.table()["Zed"][0]) == ((1, 6), 1)
    assert club.survives_export()


def test_a_member_who_is_given_a_guests_name_is_told_apart(club):
    club.post("evening/present/", here=[1], guests="Zed")
    club.post("members/1/rename/", name="Zed")
    club.post("evening/start/", mark=club.mark())
    assert (sorted(club.tables()[1].sides), club.board().room.free) == (
        [("Zed",), ("Zed (2)",)],
        [],
    )


def test_tables_start_with_the_game_that_was_shown():
    club = crowd(6)
    club.post("evening/game/", game="kasino", way="pairs")
    club.post("evening/present/", here=[1, 2, 3, 4])
    stale = club.mark()
    club.start(5, 6, game="karusele")
    assert club.get("evening/").context["game"] == "Kasino"
    club.post("evening/game/", game="cassino", way="pairs")
    assert "has changed" in club.post("evening/start/", mark=stale)


def test_a_rematch_from_while_the_evening_was_ended_joins_it_on_resuming(club):
    match = club.score(club.begin_evening(4)[1], 16, 3)
    club.end_evening()
    club.client.post(f"/m/{match.key}/rematch/")
    club.post("evening/resume/")
    assert (club.board().room.free, club.tables()) == ([], {1: Match.objects.latest("pk")})


def test_one_who_is_retired_in_mid_match_gets_a_substitute(club):
    match = club.begin_evening(5)[1]
    club.post(f"members/{NAMES.index(match.sides[0][0]) + 1}/retire/")
    club.post("evening/present/", guests="Mo")
    assert [leaver.name for leaver in club.board().leavers()] == [match.sides[0][0]]


def test_the_upgrade_numbers_the_tables_of_an_evening_that_is_under_way():
    club = crowd(8)
    tables = club.begin_evening(8)
    club.club.matches.update(table=None)
    migration = import_module("scoring.clubs.migrations.0007_fill_keys_and_days")
    migration.number_open_tables(apps, SimpleNamespace(connection=connection))
    assert club.tables() == tables


@pytest.mark.parametrize("after_the_end", [False, True])
def test_a_guest_who_stood_in_and_then_joins_keeps_that_match(club, after_the_end):
    match = club.begin_evening(4)[1]
    club.post("evening/present/", guests="Gus")
    club.leaves(match.sides[0][0])
    page = f"evening/empty-seat/{match.pk}/"
    club.post(page, substitute=re.search(r'"substitute" value="([^"]*)"', club.get(page).text)[1])
    club.score(match, 16, 3)
    if after_the_end:
        club.end_evening()
    club.post("members/", members="Gus")
    club.post("evening/resume/")
    assert (club.table()["Gus"], Guest.objects.count()) == ((1, 1), 0)
    assert 6 in club.board().room.evening.present
    assert club.survives_export()
