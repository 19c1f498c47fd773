import pytest

from tests.scoring.helpers import call, text_of
from tests.scoring.tournaments.hall import SETTINGS, Hall

GROUPS = {"system": "groups", "groups": 2, "through": 2}


@pytest.fixture
def hall():
    return Hall(8, **GROUPS)


def groups_of(hall):
    return [entrant.group for entrant in hall.book.record.entrants]


def play_the_groups(hall):
    """The lower id always wins."""
    while not hall.book.record.knockout_rounds:
        for number in hall.book.record.rounds[-1].open_tables() if hall.book.current else ():
            seats = hall.table(number).table.entrants
            hall.type_result(number, *(16 if e == min(seats) else e for e in seats))
        hall.next_round()


def test_the_first_screen_says_what_each_kind_comes_to(client):
    sent = SETTINGS | {"name": "", "expected": 14, "through": 2, "outline": ""}
    response = client.post("/tournaments/new/", sent)
    text = text_of(response)
    assert response.status_code == 200
    assert "required" not in text
    for line in (
        "every round. 5 rounds · 3 tables · about 2 h",
        "a knockout. 6 rounds · 6 tables · about 2.5 h",
        "knocked out. 4 rounds · 7 tables · about 1.5 h",
        "longest. 13 rounds · 7 tables · about 5 h",
        "is out. 4 rounds · 6 tables · about 1.5 h",
    ):
        assert line in text
    few = text_of(client.post("/tournaments/new/", sent | {"expected": 3}))
    assert "takes at least four players" in few


def test_the_number_of_groups_suits_the_entrants_expected():
    settings = Hall(0, system="groups", expected=32, through=2).book.settings
    assert (settings.system, settings.groups, settings.cut) == ("round-robin", 8, 16)
    assert Hall(0, system="groups", expected=1024, through=2).book.settings.groups == 128


def test_the_organiser_moves_an_entrant_and_nobody_else_moves(hall):
    assert groups_of(hall) == [1, 2, 2, 1, 1, 2, 2, 1]
    assert "5 rounds" in text_of(hall.get())
    assert "uneven" in hall.post("groups/", **{"group-1-1": 2, "group-2-2": 2})
    assert "7 rounds" in text_of(hall.get())
    hall.post("groups/", **{"group-1-1": 1, "group-2-2": 1})  # from a page that was open before
    assert groups_of(hall) == [2, 1, 2, 1, 1, 2, 2, 1]
    assert hall.survives_export()
    hall.post("groups/", again="")
    assert groups_of(hall) == [1, 2, 2, 1, 1, 2, 2, 1]


def test_once_a_round_is_published_only_a_latecomer_can_move(hall):
    hall.next_round()
    hall.post("entrants/2/withdraw/")
    hall.enter("Late")
    assert groups_of(hall) == [1, 2, 2, 1, 1, 2, 2, 1, 2]
    assert "has changed" in hall.post("groups/", **{"group-1-1": 2})
    hall.post("groups/", **{"group-9-2": 1})
    assert groups_of(hall)[-1] == 1


def test_another_number_of_groups_deals_them_again(hall):
    hall.post("groups/", **{"group-1-1": 2})
    hall.post("settings/", **SETTINGS | GROUPS | {"groups": 4, "through": 1})
    assert (groups_of(hall), hall.book.settings.cut) == ([1, 2, 3, 4, 4, 3, 2, 1], 4)


def test_a_group_of_one_cannot_begin_and_no_swap_crosses_groups(hall):
    assert "Each group needs at least two" in Hall(3, **GROUPS).post("rounds/1/draw/")
    hall.post("rounds/1/draw/")
    swap = {"one": 1, "other": 2, "revision": hall.tournament.revision}
    assert "different groups" in hall.post("rounds/1/swap/", **swap)


def test_winners_meet_runners_up_and_every_page_shows_the_groups(hall):
    play_the_groups(hall)
    assert [set(table.entrants) for table in hall.book.round(4).tables] == [{1, 3}, {2, 4}]
    for path in ("standings/", "cross-table/", "rounds/1/"):
        assert "Group B" in text_of(hall.get(path))
    assert hall.get("standings.csv").text.splitlines()[-1].endswith((",A,4", ",B,4"))
    assert hall.survives_export()


def test_a_correction_in_a_group_seats_the_right_runner_up(hall):
    play_the_groups(hall)
    [(number, at, seats)] = [
        (number, at, table.entrants)
        for number in (1, 2, 3)
        for at, table in hall.book.round(number).numbered()
        if set(table.entrants) == {4, 5}
    ]
    totals = [16 if entrant == 5 else 0 for entrant in seats]
    assert "Would go on instead: Player 5" in hall.type_result(at, *totals, round_number=number)
    hall.type_result(at, *totals, round_number=number, insist=True)
    assert set(hall.table(2).table.entrants) == {2, 5}


def test_an_import_with_a_match_between_groups_is_refused(hall, client):
    hall.next_round()
    export = hall.export()
    export["entrants"][0]["group"] = 2
    assert (
        call(client, "POST", "tournaments", export).json()["errors"][0]["code"] == "across_groups"
    )
