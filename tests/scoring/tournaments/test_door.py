"""The date and place, sign-up, check-in, and where a player sits."""

import pytest
from django.test import Client

from scoring.tournaments.services import door
from scoring.web import rate_limits
from tests.scoring.helpers import call, text_of
from tests.scoring.tournaments.hall import SETTINGS, Hall

OCCASION = {"date": "2026-12-27", "place": "Town hall", "note": "<b>6 pm</b> & on"}


@pytest.fixture
def hall():
    hall = Hall(2, **OCCASION)
    hall.post("sign-ups/open/", cap=3)
    return hall


def sign_up(hall, name, phone=None, **more):
    sent = {"name": name, **more}
    return text_of((phone or Client()).post(hall.public + "sign-up/", sent, follow=True))


def lists(hall):
    book = hall.book
    return list(book.names.values())[2:], [entrant.players[0] for entrant in book.door.waiting]


def test_the_date_place_and_note_are_on_the_public_page_and_every_print(hall, client):
    hall.next_round()
    prints = ("poster/", "standings/", "rounds/1/cards/", "rounds/1/seating/", "rounds/1/sheets/")
    for page in (client.get(hall.public), *map(hall.get, prints)):
        assert "Dec. 27, 2026 · Town hall <b>6 pm</b> & on" in text_of(page)
    assert hall.export().items() >= OCCASION.items()
    assert hall.survives_export()


def test_the_poster_holds_the_public_link_and_a_new_place_keeps_the_draw(hall):
    assert hall.public in text_of(hall.get("poster/"))
    hall.post("rounds/1/draw/")
    hall.post("settings/", **SETTINGS | OCCASION | {"place": "School"})
    assert (hall.tournament.place, bool(hall.book.draft)) == ("School", True)


def test_a_bad_date_in_a_file_is_named(hall, client):
    [error] = call(client, "POST", "tournaments", hall.export() | {"date": "27.12."}).json()[
        "errors"
    ]
    assert (error["code"], error["path"]) == ("bad_date", "date")


def test_beyond_the_cap_people_wait_and_move_up_in_order(hall):
    phone = Client()
    assert "Signed up: Aino" in sign_up(hall, "Aino")
    sign_up(hall, "Eero")
    assert "Number 2 on the waiting list" in sign_up(hall, "Ona", phone)
    assert hall.survives_export()
    hall.post("sign-ups/remove/", entrant=3)
    assert lists(hall) == (["Eero"], ["Ona"])
    assert "Number 1 on the waiting list" in text_of(phone.get(hall.public))
    hall.post("sign-ups/open/", cap="")
    assert lists(hall) == (["Eero", "Ona"], [])


def test_a_name_is_taken_once_and_nothing_else_is_stored(hall):
    for name in ("Aino", "aino ", "Eero", "Eero"):
        page = sign_up(hall, name)
    assert "on the list already" in page
    assert lists(hall) == (["Aino"], ["Eero"])
    assert hall.export()["log"][-1]["details"] == {"name": "Eero", "link": "public"}
    public = call(Client(), "GET", f"tournaments/{hall.tournament.public_key}")
    assert "Eero" not in public.text


def test_a_pair_signs_up_together_and_no_player_twice():
    hall = Hall(0, pairs="yes")
    hall.post("sign-ups/open/")
    assert "required" in sign_up(hall, "Aino")
    assert "Signed up: Aino & Eero" in sign_up(hall, "Aino", partner="Eero")
    assert "on the list already" in sign_up(hall, "Ona", partner="Eero")


def test_a_closed_link_takes_nobody(hall):
    hall.post("sign-ups/close/")
    assert "Sign-up is closed" in sign_up(hall, "Aino")
    assert lists(hall) == ([], [])


def test_a_flood_is_limited_and_removed_in_one_go(hall, monkeypatch):
    monkeypatch.setitem(rate_limits.PER_HOUR, "sign-ups", 5)
    sent = [Client().post(hall.public + "sign-up/", {"name": f"Spam {n}"}) for n in range(6)]
    assert [response.status_code for response in sent] == [302] * 5 + [429]
    assert 'value="Spam 5"' in sent[-1].text
    hall.post("sign-ups/remove/", entrant=list(range(3, 8)))
    assert lists(hall) == ([], [])
    monkeypatch.setattr(door, "MAX_WAITING", 3)
    for number in range(3 + 1):  # the first takes the last free place
        door.sign_up(hall.tournament, (f"From elsewhere {number}",))
    monkeypatch.setitem(rate_limits.PER_HOUR, "sign-ups", 100)
    assert "waiting list is full" in sign_up(hall, "One more")


def test_a_sign_up_after_the_draw_waits_and_leaves_the_draw_alone(hall):
    hall.post("rounds/1/draw/")
    sign_up(hall, "Aino")
    assert (lists(hall), bool(hall.book.draft)) == (([], ["Aino"]), True)


def test_check_in_is_one_tap_that_can_be_repeated_or_taken_back(hall):
    helper = hall.helper()
    for _ in range(2):
        assert "Here: 1 of 2" in helper.post("check-in/2/", here="")
    assert hall.survives_export()
    assert "Here: 0 of 2" in helper.post("check-in/2/", gone="")


def test_the_draw_offers_to_leave_out_the_absent_who_can_be_let_in_later():
    hall = Hall(5)
    for entrant in (1, 2):
        hall.post(f"check-in/{entrant}/", here="")
    assert "Leave out: Player 3 Leave out: Player 4 Leave out: Player 5 Those" in hall.post(
        "rounds/1/draw/"
    )
    hall.post("check-in/3/", here="")  # while the question was open
    hall.post("rounds/1/draw/", absent="out", entrant=[3, 4, 5])
    hall.post("rounds/1/publish/")
    assert [line["entrant"] for line in hall.export()["standings"] if line["entrant"] > 3] == []
    assert hall.survives_export()
    hall.helper().post("check-in/5/", here="")
    assert "on the waiting list: Player 5" in text_of(hall.get())
    hall.post("sign-ups/let-in/", entrant=5)
    assert list(hall.book.names) == [1, 2, 3, 5]
    hall.enter("Walk-in")
    assert hall.export()["entrants"][-1].items() >= {"id": 6, "arrived": True}.items()


def test_without_check_in_or_with_everyone_nobody_is_left_out():
    hall = Hall(4)
    assert "Publish the round" in hall.post("rounds/1/draw/")
    hall = Hall(4)
    hall.post("check-in/1/", here="")
    hall.post("rounds/1/draw/", absent="in", entrant=[2, 3, 4])
    assert len(hall.book.draft.numbers()) == 2


def test_a_phone_shows_its_own_table_partner_results_and_place_in_each_round():
    hall, phone = Hall(8, system="partners", rounds=2), Client()
    assert "Where do I sit?" in text_of(phone.get(hall.public))
    phone.post(hall.public + "me/", {"entrant": 3})
    for _ in range(2):
        hall.next_round()
        [(number, table)] = [
            one for one in hall.book.record.rounds[-1].numbered() if 3 in one[1][0]
        ]
        [partner] = set(table.side_of(3)) - {3}
        [others] = [hall.book.side_name(side) for side in table.sides if 3 not in side]
        for path in ("", "pulse/?show=hall"):
            text = text_of(phone.get(hall.public + path))
            assert f"Table {number} Partner Player {partner} Against {others}" in text
        assert "Against" not in text_of(Client().get(hall.public))
        hall.finish_round()
    [place] = [line.place for line in hall.book.standings if line.entrant == 3]
    text, revision = text_of(phone.get(hall.public)), hall.tournament.revision
    assert f"Player 3 Place {place} of 8" in text
    assert "Results Round 2" in text_of(phone.get(hall.public + "entrants/3/"))
    hall.post("settings/", **SETTINGS | {"system": "partners", "rounds": 3, "go_ahead": revision})
    assert "Where do I sit?" in text_of(phone.post(hall.public + "me/", follow=True))


def test_a_phone_does_not_inherit_whoever_gets_a_removed_entrants_number(hall):
    phone = Client()
    sign_up(hall, "Aino", phone)
    hall.post("entrants/3/remove/")
    hall.enter("Eero")
    assert "Where do I sit?" in text_of(phone.get(hall.public))


def test_a_large_field_finds_its_names_by_typing(client):
    hall = Hall(40)
    hall.next_round()
    assert 'name="entrant"' not in client.get(hall.public).text
    assert client.get(hall.public + "?name=player 37").text.count('name="entrant"') == 1


def test_the_final_standings_are_a_short_text(client):
    hall = Hall(["Aino", "Eero <3"], rounds=1, **OCCASION)
    hall.next_round()
    assert "data-share-text" not in client.get(hall.public + "share/").text
    hall.type_result(1, *(16 if entrant == 1 else 9 for entrant in hall.table(1).table.entrants))
    lines = ["Cup, Dec. 27, 2026, Town hall", "Final standings (wins):", "1. Aino (1)"]
    text = "\n".join([*lines, "2. Eero &lt;3 (0)", f"http://testserver{hall.public}standings/"])
    assert f'data-share-text="{text}"' in hall.get("share/").text


def test_a_withdrawal_makes_room_for_the_first_in_line_and_nobody_passes_them(hall):
    for name in ("Aino", "Eero", "Ona"):
        sign_up(hall, name)
    hall.post("entrants/1/withdraw/")
    assert lists(hall) == (["Aino", "Eero"], ["Ona"])
    hall.post("check-in/3/", here="")
    hall.post("entrants/2/withdraw/"), hall.post("entrants/4/withdraw/")
    sign_up(hall, "Jonas")
    assert lists(hall)[1] == ["Ona", "Jonas"]


def test_one_who_is_left_out_keeps_a_penalty_and_frees_a_fixed_table():
    hall = Hall(4)
    hall.post("entrants/4/penalty/", points=1, reason="Late")
    hall.post("entrants/4/table/", table=2)
    hall.post("check-in/1/", here="")
    assert "Publish the round" in hall.post("rounds/1/draw/", absent="out", entrant=4)
    assert hall.export()["penalties"]
    assert hall.survives_export()
    hall.post("entrants/1/table/", table=2)
    hall.post("sign-ups/let-in/", entrant=4)
    assert [entrant.fixed_table for entrant in hall.book.record.entrants] == [2, None, None, None]
    assert hall.scores()[4] == -1


def test_the_draw_offers_a_seat_to_one_who_waits_and_has_come(hall):
    sign_up(hall, "Aino"), sign_up(hall, "Eero")
    for entrant in (1, 2, 4):
        hall.post(f"check-in/{entrant}/", here="")
    assert "Let in: Eero" in hall.post("rounds/1/draw/")
    hall.post("rounds/1/draw/", absent="out", entrant=3, let_in=4)
    assert lists(hall) == (["Eero"], ["Aino"])


def test_typing_a_name_that_waits_takes_it_off_the_waiting_list(hall):
    sign_up(hall, "Aino"), sign_up(hall, "Eero")
    assert "will be moved from it: Eero" in hall.post("entrants/", text="eero")
    for _ in range(2):
        assert "added" in hall.post("entrants/add/", entrants='[["Ona"], ["eero"]]', already=3)
    assert (hall.book.names[4], lists(hall)) == ("Eero", (["Aino", "Eero", "Ona"], []))


def test_a_sign_up_does_not_hold_up_a_draw_but_an_old_question_asks_about_swaps():
    hall = Hall(4)
    hall.post("sign-ups/open/"), hall.post("check-in/1/", here="")
    hall.post("rounds/1/draw/", absent="in")
    seen = hall.tournament.revision
    sign_up(hall, "Aino")
    hall.post("rounds/1/swap/", one=1, other=2, revision=seen)
    assert "has changed" in hall.post("rounds/1/publish/", revision=seen)
    assert "swaps that were made" in hall.post("rounds/1/draw/", absent="out", entrant=4)
    seen = hall.tournament.revision
    hall.post("check-in/2/", here="")
    hall.post("rounds/1/publish/", revision=seen)
    assert hall.book.current == 1
