"""An erased name is gone from every page, download and row."""

import json

import pytest
from django.test import Client

from scoring.matches.models import Match
from tests.records import record
from tests.scoring.clubs.circle import Circle
from tests.scoring.helpers import book_of, call, change_names, stored_anywhere, text_of
from tests.scoring.people.test_respelling import rematch_of
from tests.scoring.tournaments.hall import SETTINGS
from tests.servers import serving


@pytest.fixture
def club():
    return Circle()


def test_it_goes_from_reasons_notes_calls_and_a_rematch_that_was_taken_out(club):
    match = club.play(1, 2)
    club.client.post(f"/m/{match.key}/rematch/")
    club.post(f"matches/{Match.objects.latest('pk').pk}/take-out/")
    hall = club.tournament(1, 2, note="Ask aino for the key", name="Aino Cup")
    hall.post("entrants/2/penalty/", points=1, reason="Shouted at Aino")
    hall.next_round()
    hall.on_phone(1, "call/", note="Aino has 5 cards")
    assert "Shouted at Aino" in text_of(Client().get(hall.public + "entrants/2/"))

    assert "The name is erased" in club.post("members/1/erase/")
    assert stored_anywhere(r"\bAino\b") == []
    assert "Shouted at Former member 1" in text_of(Client().get(hall.public + "entrants/2/"))
    assert "Former member 1 has 5 cards" in text_of(hall.get())
    assert "Aino" not in Client().get(f"/m/{match.watch_key}/").text


def test_words_that_may_mean_somebody_else_are_shown_and_asked_about():
    club = Circle(["Aino", "Aino Aho", "Eero"])
    hall = club.tournament(1, 2, 3, note="Ainon kortit")
    hall.post("entrants/3/penalty/", points=1, reason="Aino and Aino Aho talked")
    assert "Nothing is erased yet" in club.post("members/1/erase/")
    assert club.club.roster()[0].name == "Aino"

    questions = club.get("members/1/erase/").context["form"].questions
    assert not any(question.certain for question in questions)
    answers = {q.id: "keep" if q.words == "Ainon" else "erase" for q in questions}
    club.post("members/1/erase/", **answers)
    export = hall.export()
    assert export["note"] == "Ainon kortit"
    assert export["penalties"][0]["reason"] == "Former member 1 and Aino Aho talked"


@pytest.mark.parametrize(("answer", "stays"), [("erase", False), ("keep", True)])
def test_a_player_of_the_same_name_is_asked_about(club, answer, stays):
    club.play(1, guests="Mary")
    change_names(club.client, club.play(2, 3), "same", name0="Mary")
    club.post("members/", members="Mary")
    club.erase(6, answer)
    assert bool(stored_anywhere(r"\bMary\b")) == stays


def test_a_text_at_its_limit_still_fits_and_can_be_imported(club):
    hall = club.tournament(3, 2)
    hall.post("entrants/2/penalty/", points=1, reason=" ".join(["Ona"] * 50))
    club.erase(3)
    assert (stored_anywhere(r"\bOna\b"), hall.survives_export()) == ([], True)


@pytest.mark.parametrize("name", ["#2", "Former member 2"])
def test_a_member_who_is_named_like_an_erased_one_does_not_spoil_the_export(name):
    club = Circle([name, "Eero"])
    club.play(1, 2)
    club.erase(2)
    assert club.survives_export()


def test_an_erased_member_reads_as_one_in_every_language_and_not_as_a_rank(client):
    members = [{"id": 1, "name": "#1", "erased": True}, {"id": 2, "name": "Eero"}]
    played = {"members": [[1], [2]], "record": record(), "result": {"winner": 0}}
    links = call(client, "POST", "clubs", {"name": "X", "members": members, "matches": [played]})
    page = f"/c/{links.json()['key']}/"
    assert "Former member 1" in text_of(client.get(page))
    assert "Entinen jäsen 1" in text_of(client.get(page, headers={"accept-language": "fi"}))
    # This file has another name in the match, so the club is offered to finish the erasing.
    assert "still show a name" in text_of(client.get(page + "members/1/"))
    client.post(page + "members/1/erase/")
    assert stored_anywhere("Aino") == []


def test_the_reading_link_is_told_no_former_name(club):
    club.play(1, 2)
    club.post("members/1/rename/", name="Liisa")
    for address in (club.public + "club.json", f"/api/v1/clubs/{club.club.public_key}"):
        assert "Aino" not in Client().get(address).text
    assert club.export()["members"][0]["aliases"] == ["Aino"]


def test_an_erased_member_cannot_be_given_a_name_again(club):
    hall = club.tournament(1, 2, **{"name": SETTINGS["name"]})
    club.erase(1)
    assert "has erased this name" in hall.rename(1, name1="Aino")


@pytest.mark.sqlite
def test_it_is_in_no_file_of_the_database(tmp_path):
    names = [f"Kvetoslava{number:02}x" for number in range(1, 21)]
    matches = [
        {
            "members": [[n % 20 + 1], [(n + 7) % 20 + 1]],
            "record": record(sides=[[names[n % 20]], [names[(n + 7) % 20]]]),
        }
        for n in range(600)
    ]
    members = [{"id": number, "name": name} for number, name in enumerate(names, 1)]
    with serving(tmp_path) as server:
        sent = {"name": "X", "members": members, "matches": matches}
        key = server.api("POST", "clubs", json.loads(json.dumps(sent)))[1]["key"]
        for member in (1, 7):
            server.post(f"/c/{key}/members/{member}/erase/")
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("kasino.sqlite3*"))
    assert [name for name in names if name.encode() not in stored] == [names[0], names[6]]


@pytest.mark.parametrize("claimed", [True, False])
def test_it_goes_from_the_log_and_a_rematch_from_their_time_as_a_guest(club, claimed):
    club.post("paper/", members=[1], guests="Mary", game="kasino", date="2026-01-01", winner=0)
    rematch = rematch_of(club.client, club.play(1, guests="Mary"))
    club.post(f"matches/{rematch.pk}/take-out/")
    club.post("members/", members="Mary")
    if claimed:
        assert "this member: 2" in club.post("guests/claim/", name="Mary", member=6)
    club.erase(6)
    assert stored_anywhere("Mary") == []


def test_it_goes_from_a_rematch_outside_the_club_that_they_joined_as_a_stranger(club):
    rematch = rematch_of(club.client, club.play(2, 3))
    club.post(f"matches/{rematch.pk}/take-out/")
    change_names(Client(), rematch, "other", name0="Aino")
    club.erase(1)
    assert stored_anywhere("Aino") == []


def test_a_reason_that_names_a_guest_who_may_be_them_is_asked_about():
    club = Circle(["Aino", "Eero"])
    club.play(2, guests="Aino Aho")
    club.tournament(1, 2).post("entrants/2/penalty/", points=1, reason="Shouted at Aino Aho")
    club.erase(1)
    assert stored_anywhere("Aino|Aino Aho") == []


def test_a_matchs_link_cannot_bring_an_erased_name_back(club):
    match = club.play(1, guests="Mary")
    club.post("members/", members="Mary")
    club.erase(6)
    change_names(Client(), match, "same", name1="Mary")
    assert stored_anywhere("Mary") == []


def test_the_reading_link_is_not_told_the_name_of_one_who_was_merged():
    club = Circle(["Aino Aho", "Aino Virtanen"])
    club.post("members/1/merge/", other=2)
    public = Client().get(club.public + "club.json")
    assert "Virtanen" not in public.text
    assert call(Client(), "POST", "clubs", public.json()).status_code == 201


def test_it_goes_from_where_an_earlier_release_took_them_for_another_person(club):
    """Those releases knew only that the name in a seat had changed."""
    match = club.play(2, 3)
    change_names(club.client, match, "same", name0="Aino")
    change_names(club.client, match, "same", name0="Eero")
    first = club.play(2, guests="Aino B")
    second = rematch_of(club.client, first)
    second.seats.filter(name="Aino B").update(name="Veikko")
    club.erase(1)
    assert stored_anywhere("Aino") == []
    assert (book_of(match).seats[0], book_of(second).seats[1]) == ("Eero", "Veikko")
