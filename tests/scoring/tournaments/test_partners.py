"""An evening with changing partners, and fixed pairs that are drawn once."""

import pytest
from django.test import Client

from tests.records import TEN_NIL
from tests.scoring.helpers import call, text_of
from tests.scoring.tournaments.hall import NIL_TEN, SETTINGS, Hall


@pytest.fixture
def hall():
    hall = Hall(5, system="partners", rounds=2)
    hall.next_round()
    return hall


def test_the_first_and_third_play_the_second_and_fourth(hall):
    a, b, c, d = hall.table(1).table.entrants
    assert hall.table(1).match.sides == tuple(
        tuple(f"Player {e}" for e in side) for side in ((a, c), (b, d))
    )
    hall.score(1, NIL_TEN, NIL_TEN)
    hall.confirm_at_table(1)
    [table] = hall.export()["rounds"][0]["tables"]
    assert (table["winner"], table["totals"], table["forfeits"]) == (b, [0, 20], [])
    assert [hall.scores()[e] for e in (a, b, c, d)] == [0, 1, 0, 1]
    assert f"Player {b} & Player {d} ★ 20" in text_of(hall.get("rounds/1/"))
    assert f"1,1,Player {d},20,1,Confirmed,Player {b}" in hall.get("results.csv").text
    assert hall.survives_export()


def test_a_correction_moves_both_partners_and_the_match_shows_it(hall):
    a, b, c, d = hall.table(1).table.entrants
    hall.score(1, TEN_NIL, TEN_NIL)
    hall.post("confirm/")
    hall.next_round()
    hall.type_result(1, 7, 16, round_number=1)
    assert [line.wins for line in hall.book.standings if line.entrant in (b, d)] == [1, 1]
    page = text_of(hall.client.get(f"/m/{hall.table(1, 1).match.key}/"))
    assert f"Player {b} & Player {d} win" in page
    assert f"Player {a} & Player {c} win" not in page


def test_one_players_forfeit_gives_the_other_pair_the_match_and_can_be_taken_back(hall):
    a, b, c, d = hall.table(1).table.entrants
    hall.at(1, action="result", **{f"absent{c}": "on"})
    assert [hall.scores()[e] for e in (a, b, c, d)] == [0.5, 1, 0, 1]
    assert f"Player {a} & Player {c} forfeit: Player {c}" in text_of(hall.get())
    assert text_of(hall.get("cross-table/")).count("forfeit") == 1
    assert hall.survives_export()
    hall.at(1, action="take-back")
    assert hall.book.round(1).tables[0][:3] == ((a, b, c, d), None, ())


def test_a_new_name_reaches_the_match(hall):
    hall.rename(hall.table(1).table.entrants[3], name1="Eglė")
    assert hall.table(1).match.sides[1][1] == "Eglė"


def test_a_program_gives_two_totals_and_may_name_either_partner(client):
    entrants = [{"id": n, "players": [f"P{n}"]} for n in range(1, 9)]
    settings = {"rules": {"game": "kasino"}, "drawn_partners": True, "table_size": 4}
    sent = {"name": "Cup", "settings": settings, "entrants": entrants}
    rounds = f"tournaments/{call(client, 'POST', 'tournaments', sent).json()['key']}/rounds"
    seats = call(client, "PUT", f"{rounds}/1").json()["tables"][0]["entrants"]
    four = call(client, "PUT", f"{rounds}/1/tables/1", {"totals": [1, 2, 3, 4]})
    assert four.json()["errors"][0]["code"] == "total_per_player"
    level = call(client, "PUT", f"{rounds}/1/tables/1", {"totals": [16, 16], "winner": seats[3]})
    assert level.json()["tables"][0]["winner"] == seats[1]


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"drawn_partners": True, "pairs": True}, "partners_alone"),
        ({"drawn_partners": True, "table_size": 3}, "partners_alone"),
        ({"drawn_partners": True, "cut": 4}, "partners_no_knockout"),
        ({"drawn_partners": True, "system": "knockout"}, "partners_no_knockout"),
        ({"groups": 2}, "groups_round_robin"),
        ({"groups": 4, "system": "round-robin", "cut": 6}, "cut_not_shared"),
        ({"best_of": 3}, "best_of_knockout"),
        ({"best_of": 2, "system": "knockout"}, "bad_choice"),
    ],
)
def test_settings_that_do_not_go_together_are_refused(client, settings, code):
    sent = {"name": "Cup", "settings": {"rules": {"game": "kasino"}, **settings}, "entrants": []}
    assert [e["code"] for e in call(client, "POST", "tournaments", sent).json()["errors"]] == [code]


def test_the_settings_of_an_evening_under_way_can_be_saved(hall):
    hall.post("settings/", **SETTINGS | {"rounds": 4, "cut": 2, "table_size": 3})
    settings = hall.book.settings
    assert (settings.drawn_partners, settings.rounds, settings.cut) == (True, 4, None)


def test_fixed_pairs_are_drawn_once_and_can_be_split_until_play_begins():
    hall = Hall(7)
    assert "even number of players, and there are 7" in hall.post("pairs/")
    hall.enter("Eglė")
    hall.post("entrants/8/table/", table=3)
    everyone = sorted(hall.book.names.values())
    hall.post("pairs/"), hall.post("pairs/")
    pairs = hall.book.record.entrants
    assert sorted(name for pair in pairs for name in pair.players) == everyone
    assert [pair.fixed_table for pair in pairs if "Eglė" in pair.players] == [3]
    assert hall.book.settings.pairs
    assert hall.survives_export()
    hall.post("pairs/", split="")
    assert sorted(hall.book.names.values()) == everyone
    hall.post("pairs/")
    hall.next_round()
    assert [len(side) for side in hall.table(1).match.sides] == [2, 2]
    assert "has changed" in hall.post("pairs/", split="")


def test_drawing_pairs_offers_to_leave_out_who_has_not_come():
    hall = Hall(5)
    for entrant in range(1, 5):
        hall.post(f"check-in/{entrant}/", here="")
    assert "Leave out: Player 5" in hall.post("pairs/")
    hall.post("pairs/", absent="out", entrant=5)
    assert len(hall.book.names) == 2
    assert "even number of players" in hall.post("sign-ups/let-in/", entrant=5)
    assert hall.survives_export()


def test_two_who_were_left_out_of_the_pairs_come_in_as_one():
    hall = Hall(6)
    for entrant in range(1, 5):
        hall.post(f"check-in/{entrant}/", here="")
    hall.post("pairs/", absent="out", entrant=[5, 6])
    hall.post("sign-ups/let-in/", entrant=[5, 6])
    assert hall.book.names[5] == "Player 5 & Player 6"


def test_splitting_gives_each_player_their_own_again_and_phones_keep_their_names():
    hall, phones = Hall(4), [Client() for _ in range(4)]
    hall.post("sign-ups/open/", cap=8)
    for entrant, phone in enumerate(phones, 1):
        hall.post(f"entrants/{entrant}/table/", table=entrant)
        hall.post(f"entrants/{entrant}/sit-out/", rounds=[entrant % 3 + 1])
        hall.post(f"entrants/{entrant}/penalty/", points=entrant, reason="Late")
        phone.post(hall.public + "me/", {"entrant": entrant})

    def players():
        penalties = {line.entrant: line.penalty for line in hall.book.standings}
        return [(*e[1:], penalties[e.id]) for e in hall.book.record.entrants]

    before = players()
    for fields, cap in (({}, 4), ({"split": ""}, 8)):
        hall.post("pairs/", **fields)
        assert hall.tournament.cap == cap
        for entrant, phone in enumerate(phones, 1):
            assert f"Player {entrant}" in phone.get(hall.public).context["where"].name
    assert players() == before


def test_one_who_sits_out_takes_the_seat_of_one_who_has_left(hall):
    (a, b, c, d), [resting] = (table.entrants for table in hall.book.round(1).tables)
    hall.post(f"entrants/{c}/withdraw/")
    assert f"Player {a} & Player {c} withdrawn: Player {c}" in text_of(hall.get())
    for _ in range(2):
        assert "has changed" not in hall.at(1, action="stand-in", leaving=c, coming=resting)
    assert hall.table(1).match.sides[0] == (f"Player {a}", f"Player {resting}")
    hall.type_result(1, 16, 9)
    assert [hall.scores()[e] for e in (a, b, c, d, resting)] == [1, 0, 0, 0, 1]
    assert hall.survives_export()


def test_nobody_stands_in_once_a_deal_is_entered(hall):
    seats, [resting] = (table.entrants for table in hall.book.round(1).tables)
    hall.score(1, TEN_NIL)
    assert "have been played" in hall.at(1, action="stand-in", leaving=seats[0], coming=resting)


def test_only_the_organiser_can_read_the_draws_to_come(hall):
    public = call(hall.client, "GET", f"tournaments/{hall.tournament.public_key}").json()
    path = f"tournaments/{hall.helper().tournament.helper_key}/rounds/1/tables/1"
    helpers = call(hall.client, "PUT", path, {"totals": [16, 9]}).json()
    rounds = (hall.export()["rounds"][0], public["rounds"][0], helpers)
    assert ["plan" in round_ for round_ in rounds] == [True, False, False]


def test_a_stand_in_can_be_undone(hall):
    before, (seats, [resting]) = hall.book.record, (t.entrants for t in hall.book.round(1).tables)
    hall.at(1, action="stand-in", leaving=seats[2], coming=resting)
    hall.at(1, action="stand-in", leaving=resting, coming=seats[2])
    assert hall.book.record == before


def test_pairs_that_came_after_the_draw_are_split_too():
    hall = Hall(4)
    hall.post("pairs/"), hall.enter("Aino & Eero"), hall.post("sign-ups/open/", cap=3)
    Client().post(hall.public + "sign-up/", {"name": "Ona", "partner": "Jonas"})
    hall.post("pairs/", split="")
    hall.post("sign-ups/let-in/", entrant=[e.id for e in hall.book.door.waiting])
    assert [len(entrant.players) for entrant in hall.book.record.entrants] == [1] * 8
