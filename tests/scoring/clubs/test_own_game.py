"""A club's matches in which players change, or that are stopped, put away or given a date."""

import json

import pytest

from referee import Refused
from scoring.clubs.services import guests, members
from scoring.clubs.tonight import Tonight
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import book_of, call, change_names, stored, stored_anywhere, text_of
from tests.scoring.matches.own_game import change, correct, enter, stop


def three_become_others(club):
    """Aino, Eero and Ona begin. Eero gives his seat to Sven, who wins, and Ona leaves."""
    match = club.start(1, 2, 3)
    enter(club.client, match, 2, 8, 1)
    change(club.client, match, "substitute", seat=1, name="sven")
    change(club.client, match, "leave", seat=2)
    enter(club.client, match, 1, 9)
    return match


def test_the_match_counts_once_for_those_who_finished_it():
    club = Circle()
    match = three_become_others(club)
    assert club.table() == {"Sven": (1, 1), "Aino": (1, 0)}
    correct(club.client, match, 1, 15, 1, 1)
    assert club.table() == {"Aino": (1, 1), "Sven": (1, 0)}


def test_an_import_knows_which_members_played_the_earlier_deals():
    club = Circle()
    three_become_others(club)
    [exported] = club.export()["matches"]
    assert exported["earlier"] == [[[1], [2], [3]], [[1], [5], [3]]]
    assert club.survives_export()
    faulty = club.export()
    faulty["matches"][0]["earlier"].pop()
    [error] = call(club.client, "POST", "clubs", faulty).json()["errors"]
    assert error["code"] == "members_unlike_sides"


def test_a_member_who_left_early_is_respelled_and_erased_there_too():
    club = Circle()
    match = three_become_others(club)
    sheet = f"/m/{match.key}/deals/"
    assert "Ona leaves." in text_of(club.client.get(sheet))
    club.erase(3)
    assert "Former member 3 leaves." in text_of(club.client.get(sheet))
    assert stored_anywhere(r"\bOna\b") == []


def bring_in(club, match, **members):
    """`members` says who some of its names are. The rest are as the page offers."""
    club.client.get(f"/m/{match.key}/")
    page = club.client.post(club.path + "bring-in/", {"match": match.pk})
    who = {f.name: members.get(f.label, f.value()) for f in page.context["form"]}
    return club.post("bring-in/", match=match.pk, named="", **who)


def left_by(name, club):
    match = stored(deals=[{"points": [1, 2, 3]}], sides=[["Aino"], ["Eero"], [name]])
    change(club.client, match, "leave", seat=2)
    return match


def test_somebody_who_left_a_match_of_another_club_is_erased_in_this_one():
    first, second = Circle(), Circle()
    match = three_become_others(first)
    first.post(f"matches/{match.pk}/take-out/")
    assert "brought in: 1" in bring_in(second, match)
    second.erase(3)
    assert "Ona" not in json.dumps(second.export())
    assert "Ona" not in text_of(second.client.get(f"/m/{match.key}/history/"))


def test_bringing_in_asks_who_left_and_that_cannot_be_somebody_who_sat_beside_them():
    club = Circle()
    match = left_by("Mummo", club)
    assert "brought in" not in bring_in(club, match, Mummo=1)
    bring_in(club, match, Mummo=3)
    assert club.export()["matches"][0]["earlier"] == [[[1], [2], [3]]]
    club.erase(3)
    assert stored_anywhere("Mummo") == []


def test_a_guest_who_left_is_claimed_and_disowned():
    club = Circle()
    bring_in(club, left_by("Mummo", club))
    assert (guests.guest_names(club.club)["Mummo"], guests.claim(club.club, 1, "Mummo")) == (1, 0)
    assert guests.claim(club.club, 3, "Mummo") == 1
    assert [(one.member, one.name) for one in guests.other_names(club.club)] == [(3, "Mummo")]
    assert guests.disown(club.club, 3, "Mummo") == 1
    assert club.export()["matches"][0]["earlier"] == [[[1], [2], [None]]]


def test_a_claim_is_taken_back_though_the_member_joined_that_match_later():
    club = Circle()
    match = left_by("Mummo", club)
    enter(club.client, match, 1, 2)
    change(club.client, match, "join", name="Ona", seat=1)
    bring_in(club, match)
    assert (guests.claim(club.club, 3, "Mummo"), guests.disown(club.club, 3, "Mummo")) == (1, 1)


def test_nobody_is_taken_for_a_member_who_sat_beside_them_and_left():
    club = Circle()
    match = club.start(1, 3, guests="Mummo")
    enter(club.client, match, 1, 2, 3)
    change(club.client, match, "leave", seat=1)
    assert guests.claim(club.club, 3, "Mummo") == 0
    club.post(f"matches/{match.pk}/take-out/")
    assert "brought in" not in bring_in(club, match, Mummo=3)
    assert len({who.person for who in book_of(match).at(1).people}) == 3


def test_a_leavers_earlier_spelling_is_erased_too():
    club = Circle()
    match = stored(deals=[{"points": [1, 2, 3]}], sides=[["Aino"], ["Eero"], ["Virtanen"]])
    change_names(club.client, match, name2="Ona")
    change(club.client, match, "leave", seat=2)
    bring_in(club, match)
    club.erase(3)
    assert stored_anywhere(r"Virtanen|\bOna\b") == []


def test_another_clubs_member_whom_only_the_history_knows_is_erased_in_this_one():
    first, second = Circle(), Circle()
    match = first.start(1, 2)
    change(first.client, match, "join", name="Ona", seat=1)
    first.client.post(f"/m/{match.key}/change/undo/", {"stint": book_of(match).stint})
    first.post(f"matches/{match.pk}/take-out/")
    assert "brought in: 1" in bring_in(second, match)
    second.erase(3)
    assert "Ona" not in text_of(second.client.get(f"/m/{match.key}/history/"))


def test_members_who_met_before_one_left_are_two_people():
    club = Circle()
    three_become_others(club)
    with pytest.raises(Refused, match="played_together"):
        members.merge(club.club, 2, 3)


def test_a_club_starts_a_match_of_so_many_deals_without_keeping_that():
    club = Circle()
    assert book_of(club.start(1, 2, **{"kasino-deals": 3})).title == "Kasino, 3 deals"
    assert book_of(club.start(3, 4)).title == "Kasino to 16"


def test_whoever_leaves_or_puts_a_match_away_is_free_for_the_evening():
    club = Circle()
    club.post("evening/present/", here=[1, 2, 3, 4, 5])
    match = club.start(1, 2, 3)

    def free():
        return Tonight(club.club).room.free

    assert free() == [4, 5]
    change(club.client, match, "substitute", seat=0, name="Jonas")
    assert free() == [1, 5]
    stop(club.client, match, "put-away")
    assert (free(), club.table()) == ([1, 2, 3, 4, 5], {})
    assert ("Put away" in club.read("matches/"), "In play" in club.read()) == (True, False)
    assert club.survives_export()
    stop(club.client, match, "resume")
    assert free() == [1, 5]


def test_a_match_that_is_stopped_early_counts_until_it_is_played_on():
    club = Circle()
    match = club.start(1, 2)
    enter(club.client, match, 3, 7)
    stop(club.client, match, "here")
    assert (club.table(), club.survives_export()) == ({"Eero": (1, 1), "Aino": (1, 0)}, True)
    stop(club.client, match, "resume")
    assert club.table() == {}


def test_a_date_moves_the_match_to_its_season_before_or_after_it_ends():
    club = Circle()
    ended, begun = club.play(1, 2), club.start(3, 4)
    assert len(club.table()) == 2
    for match, day in ((ended, "2020-03-01"), (begun, "2019-03-01")):
        club.client.post(f"/m/{match.key}/date/", {"date": day})
    club.score(begun, 99, 1)
    assert club.table("?season=2020") == {"Aino": (1, 1), "Eero": (1, 0)}
    assert club.table("?season=2019") == {"Ona": (1, 1), "Jonas": (1, 0)}
    assert [one["ended"][:10] for one in club.export()["matches"]] == ["2019-03-01", "2020-03-01"]
    assert club.survives_export()


def test_a_club_keeps_its_own_points():
    club = Circle()
    match = club.start(1, 2, **{"kasino-worth.10D": 3, "kasino-worth.aces": 1})
    assert book_of(match).rules.options["worth.10D"] == 3
    assert club.export()["house_rules"] == [{"game": "kasino", "worth": {"10D": 3}}]
    assert club.survives_export()
    assert club.get("start/").context["form"].rules_forms["kasino"]["worth.10D"].value() == 3


def test_a_tournament_plays_its_own_points_and_takes_no_change_of_players():
    hall = Circle().tournament(1, 2, 3, 4, **{"kasino-worth.aces": 2})
    key = hall.path.split("/")[2]
    call(hall.client, "PUT", f"tournaments/{key}/rounds/1")
    export = call(hall.client, "GET", f"tournaments/{key}").json()
    assert export["settings"]["rules"]["worth"] == {"aces": 2}
    match = {"rules": export["settings"]["rules"], "sides": [["A"], ["B"]], "put_away": True}
    export["rounds"][0]["tables"][0]["match"] = match
    refused = call(hall.client, "POST", "tournaments", json.dumps(export).encode()).json()
    assert [error["code"] for error in refused["errors"]] == ["organiser_only"]
