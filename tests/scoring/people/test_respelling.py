"""A changed name is a respelling or another person, and each counts for the right one."""

import pytest
from django.test import Client

from scoring.matches.models import Match
from scoring.people.models import Person
from tests.records import TEN_NIL
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import book_of, call, change_names, stored, stored_anywhere, text_of
from tests.scoring.tournaments.hall import Hall


def decide_round(hall, winner):
    """Entrant `winner` wins their table, and the first seat any other."""
    hall.next_round()
    for number, table in hall.book.round(hall.book.current).numbered():
        hall.type_result(number, *((3, 16) if table.entrants[1] == winner else (16, 3)))


def lose_round(hall, loser):
    hall.next_round()
    for number, table in hall.book.round(hall.book.current).numbered():
        hall.type_result(number, *((3, 16) if table.entrants[0] == loser else (16, 3)))


def rematch_of(client, match):
    return Match.objects.get(key=client.post(f"/m/{match.key}/rematch/").url.split("/")[2])


@pytest.mark.parametrize("where", ["tournament", "club"])
def test_an_entrant_who_is_respelled_stays_the_member(where):
    club = Circle(["Zygimantas", "Eero", "Ona", "Jonas"])
    hall = club.tournament(1, 2, 3, 4, system="round-robin")
    lose_round(hall, 1)
    if where == "tournament":
        hall.rename(1, name1="Žygimantas")
    else:
        club.post("members/1/rename/", name="Žygimantas")
    decide_round(hall, 1), decide_round(hall, 1)

    assert club.table()["Žygimantas"] == (3, 2)
    assert "Zygimantas" not in str(hall.export()["rounds"]) + str(club.export()["matches"])
    assert "Renamed: Zygimantas → Žygimantas" in text_of(hall.get("log/"))
    assert "Renamed: Zygimantas → Žygimantas" in club.read("log/")
    club.erase(1)
    assert stored_anywhere("[ZŽ]ygimantas") == []


def test_a_tournament_cannot_give_a_member_another_members_name():
    club = Circle()
    hall = club.tournament(1, 2)
    assert "member called Ona already" in hall.rename(1, name1="Ona")
    assert hall.book.names[1] == "Aino"


def test_a_changed_name_is_asked_about_and_nothing_changes_until_it_is_answered(client):
    match = stored()
    fields = {"was": book_of(match).seating_id, "first_dealer": 0, "seat0": 0, "seat1": 1}
    fields |= {"name0": "Veikko", "name1": "Eero"}
    for more, words in (({}, "Aino → Veikko"), ({"asked": ""}, "Choose one")):
        page = client.post(f"/m/{match.key}/players/", fields | more)
        assert (words in text_of(page), "checked" in page.text) == (True, False)
        assert book_of(match).seats == ("Aino", "Eero")


def test_a_guest_who_takes_a_members_seat_wins_nothing_for_that_member():
    club = Circle()
    match = club.score(club.start(1, 2), 5, 5)
    change_names(club.client, match, "other", name0="Veikko")
    call(club.client, "PUT", f"matches/{match.key}/deals/2", {"points": [11, 0]})
    rematch = club.score(rematch_of(club.client, match), 16, 2)
    assert club.table() == {"Eero": (2, 0)}
    assert "Veikko 2 Eero 0" in text_of(club.client.get(f"/m/{rematch.key}/"))
    assert "Aino → Veikko" in text_of(club.client.get(f"/m/{match.key}/history/"))


def test_a_matchs_link_respells_a_member_only_in_that_match():
    club = Circle()
    match = club.play(1, 2)
    change_names(Client(), match, "same", name0="Nobody")
    assert (book_of(match).seats[0], club.table()["Aino"]) == ("Nobody", (1, 1))


def test_a_guest_who_is_respelled_as_a_member_is_that_member():
    club = Circle()
    match = club.play(1, guests="Eeor")
    change_names(club.client, match, "same", name1="Eero")
    assert club.table() == {"Aino": (1, 1), "Eero": (1, 0)}


def test_in_a_run_a_respelling_reaches_every_match_and_a_newcomer_starts_from_nothing(client):
    first = stored(deals=[TEN_NIL] * 2)
    second = rematch_of(client, first)
    change_names(client, second, "same", name0="Ainikki")
    assert book_of(first).seats == ("Ainikki", "Eero")
    change_names(client, second, "other", name0="Veikko")
    call(client, "PUT", f"matches/{second.key}/deals/1", {"points": [1, 16]})
    assert "Eero 1 Veikko 0" in text_of(client.get(f"/m/{second.key}/"))

    third = rematch_of(client, second)
    change_names(client, third, "other", name0="Ainikki")  # she comes back
    assert book_of(third).people[0] == book_of(first).people[0]


def test_a_wrong_name_for_a_member_is_mended_in_a_tap():
    club = Circle()
    club.play(1, 2)
    change_names(club.client, club.play(1, 2), "same", name0="Veikko")
    assert "Played as Veikko, and counts for Aino · 1 match" in club.read("guests/")
    club.post("guests/disown/", member=1, name="Veikko")
    assert club.table() == {"Aino": (1, 1), "Eero": (2, 0)}


def test_a_substitute_plays_from_a_round_on_and_each_match_counts_for_who_played_it():
    club = Circle()
    hall = club.tournament(1, 2, 3, 4, system="round-robin")
    decide_round(hall, 1), decide_round(hall, 1)
    assert "Choose one" in hall.rename(1, "other", name1="Sven")
    hall.rename(1, "other", name1="Sven", from_round=2)
    lose_round(hall, 1)

    assert (club.table()["Aino"], club.table()["Sven"]) == ((1, 1), (2, 1))
    assert (hall.book.names[1], hall.scores()[1]) == ("Sven", 2)
    for number, (there, gone) in enumerate([("Aino", "Sven"), ("Sven", "Aino")], 1):
        page = text_of(Client().get(f"{hall.public}rounds/{number}/"))
        assert (there in page, gone in page) == (True, False)
    assert "Up to round 1: Aino" in text_of(hall.get("entrants/1/"))
    assert hall.get("results.csv").content.decode().count("Aino") == 1
    assert hall.export()["entrants"][0]["earlier"] == [{"until": 1, "players": ["Aino"]}]
    assert (hall.survives_export(), club.survives_export()) == (True, True)


def test_a_substitution_is_undone_by_putting_the_first_player_back():
    hall = Hall(["Aino & Eero", "Ona & Jonas"], pairs="yes", system="swiss", rounds=3)
    decide_round(hall, 1), decide_round(hall, 1)
    before = hall.export()
    hall.rename(1, "other", name1="Aino", name2="Sven", from_round=2)
    assert "Sven" in str(hall.export()["entrants"])
    hall.rename(1, "other", name1="Aino", name2="Eero", from_round=2)
    assert hall.export() | {"log": []} == before | {"log": []}


def test_two_entrants_of_one_tournament_cannot_be_merged():
    club = Circle()
    hall = club.tournament(1, 2)
    hall.next_round()
    assert "not one person" in club.post("members/1/merge/", other=2)
    hall.finish_round()
    assert len(club.table()) == 2


def test_a_merged_member_cannot_enter_a_tournament_twice():
    club = Circle()
    hall = club.tournament(2, 3)
    club.post("members/1/merge/", other=2)
    hall.enter("Aino", "Jonas")
    decide_round(hall, 1)
    assert club.table()["Aino"] == (1, 1)


def test_deleting_leaves_no_person_behind():
    club = Circle()
    match = club.play(1, guests="Mary")
    change_names(club.client, match, "other", name1="Veikko")
    hall = club.tournament(1, 2)
    hall.enter("Zita", "Zoe", "Zed")
    hall.post("entrants/5/remove/")
    decide_round(hall, 1)
    club.post("delete/")
    assert stored_anywhere("Mary|Veikko|Sven") == []
    hall.post("delete/")
    assert not Person.objects.exists()


def test_respelling_a_member_leaves_the_matches_that_have_another_name_to_be_mended():
    club = Circle()
    change_names(club.client, club.play(1, 2), "same", name0="Veikko")
    club.post("members/1/rename/", name="Aino A")
    assert "Veikko, and counts for Aino A" in club.read("guests/")


def test_a_guest_who_turns_out_to_be_a_member_is_that_member_in_the_whole_run():
    club = Circle()
    rematch = rematch_of(club.client, club.score(club.start(1, guests="Eeor"), 1, 99))
    change_names(club.client, rematch, "same", name1="Eero")
    assert club.table() == {"Aino": (1, 0), "Eero": (1, 1)}
    club.erase(2)
    assert stored_anywhere("Eeor|Eero") == []


def test_a_members_former_name_may_be_a_visitors():
    club = Circle()
    club.post("members/1/rename/", name="Liisa")
    change_names(club.client, club.play(2, 3), "other", name0="Aino")
    assert club.table() == {"Ona": (1, 0)}


def test_a_respelling_never_gives_two_opponents_one_name():
    club = Circle()
    match = club.play(1, guests="Mary")
    club.post("members/1/rename/", name="Mary")
    assert (book_of(match).seats, list(club.table())) == (("Aino", "Mary"), ["Mary"])

    club.tournament(2).enter("Guest")
    assert "Another entrant has this name" in club.post("members/2/rename/", name="guest")


def test_one_who_is_separated_gets_a_name_that_is_free():
    club = Circle(["Aino A", "Aino", "Aino (2)"])
    club.post("members/1/merge/", other=2), club.post("members/1/rename/", name="Aino")
    club.post("members/1/separate/", other=2)
    assert [member["name"] for member in club.export()["members"]][1] == "Aino (3)"
    assert club.survives_export()


def test_a_guest_whom_the_club_disowned_is_respelled_only_in_one_run():
    club = Circle()
    first, other = club.play(1, 2), club.play(1, 3)
    for match in (first, other):
        change_names(club.client, match, "same", name0="Veikko")
    club.post("guests/disown/", member=1, name="Veikko")
    change_names(Client(), first, "same", name0="Nobody")
    assert book_of(other).seats[0] == "Veikko"
