"""Somebody else plays for an entrant from some round on."""

from django.test import Client

from scoring.tournaments.services import door, pairs
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import text_of
from tests.scoring.people.test_respelling import decide_round
from tests.scoring.tournaments.hall import Hall

FOUR = ["Aino", "Eero", "Ona", "Jonas"]
TAKEN = "has another place in this tournament"


def test_a_member_on_the_waiting_list_leaves_it_and_their_matches_count():
    club = Circle()
    hall = club.tournament(1, 2, 3, 4, 5)
    for entrant in hall.tournament.entrants.exclude(number=5):
        door.check_in(entrant, True)
    door.leave_out(hall.tournament, [5])
    assert len(hall.book.door.waiting) == 1
    decide_round(hall, 2)
    hall.rename(1, "other", name1="Sven", from_round=2)
    decide_round(hall, 1)
    assert (club.table()["Sven"], hall.book.door.waiting) == ((1, 1), {})


def test_a_member_who_moves_to_the_other_place_of_a_pair_is_still_the_member():
    club = Circle()
    hall = club.tournament(pairs="yes")
    hall.enter("Eero & Aino", "Ona & Jonas")
    decide_round(hall, 1)
    hall.rename(1, "other", name1="Aino", name2="Sven", from_round=1)
    assert club.table() == {"Aino": (1, 1), "Sven": (1, 1), "Ona": (1, 0), "Jonas": (1, 0)}


def test_nobody_takes_a_place_in_a_round_that_they_played_for_another_entrant():
    club = Circle()
    hall = club.tournament(1, 2, 3, 4)
    decide_round(hall, 1)
    hall.rename(1, "other", name1="Xavier", from_round=2)
    assert TAKEN in hall.rename(2, "other", name1="Aino", from_round=1)
    hall.rename(2, "other", name1="Aino", from_round=2)
    decide_round(hall, 2)
    assert club.table()["Aino"] == (2, 2)


def test_a_withdrawn_entrant_stays_out_while_its_player_is_a_substitute():
    hall = Circle().tournament(pairs="yes", rounds=3)
    hall.enter("Aino & Eero", "Ona & Jonas", "Sven & Mary")
    decide_round(hall, 1)
    hall.post("entrants/1/withdraw/")
    hall.rename(2, "other", name1="Ona", name2="Aino", from_round=2)
    assert hall.book.names[2] == "Ona & Aino"
    assert TAKEN in hall.post("entrants/1/return/")


def test_nobody_can_join_after_the_last_round_and_be_crowned():
    hall = Hall(FOUR[:2], rounds=1)
    decide_round(hall, 1)
    assert "Select a valid choice" in hall.rename(1, "other", name1="Sven", from_round=2)
    assert hall.book.names[1] == "Aino"


def test_a_latecomer_is_not_taken_for_the_player_of_that_name_who_left():
    hall = Hall(FOUR)
    decide_round(hall, 1)
    hall.rename(1, "other", name1="Sven", from_round=2)
    hall.enter("Aino")
    hall.rename(5, name1="Aino Laine")
    assert hall.export()["entrants"][0]["earlier"] == [{"until": 1, "players": ["Aino"]}]
    assert "Another entrant has this name" in hall.rename(1, name1="Aino")


def test_splitting_drawn_pairs_keeps_earlier_players_and_a_phones_own_name():
    hall, phone = Hall(FOUR), Client()
    hall.next_round()
    hall.rename(1, "other", name1="Sven", from_round=2)
    hall.insist("rounds/1/redraw/", revision=hall.tournament.revision)
    pairs.draw(hall.tournament)
    first = hall.book.record.entrants[0]
    phone.post(hall.public + "me/", {"entrant": first.id})
    pairs.split(hall.tournament)
    assert hall.export()["entrants"][0]["earlier"] == [{"until": 1, "players": ["Aino"]}]
    assert phone.get(hall.public).context["where"].name == first.players[0]


def test_a_substitute_for_the_next_round_is_not_sent_to_this_rounds_table():
    hall = Hall(FOUR)
    hall.next_round()
    hall.rename(1, "other", name1="Sven", from_round=2)
    page = text_of(hall.get("entrants/1/"))
    assert ("Aino Round 1 Table" in page, "From round 2: Sven" in page) == (True, True)
