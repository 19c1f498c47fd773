"""What the pad's script is told about a deal that takes more than adding up."""

from scoring.matches import services
from tests.records import ALL_KASINO, TEN_NIL
from tests.scoring.helpers import book_of, deals_of, pile_fields, stored

THREE = pile_fields(0, 20, 4, "AS 10D")


def preview(client, match, fields, number=1):
    return client.post(f"/m/{match.key}/deals/{number}/preview/", fields).json()


def test_a_deal_is_scored_and_not_stored(client):
    match = stored()
    assert preview(client, match, THREE | {"sweeps-1": 1}) == {
        "points": {"0": 3, "1": 8},
        "faults": [],
        "warnings": [],
        "notes": [],
        "verdict": "",
        "fallsShort": False,
    }
    assert deals_of(match) == []


def test_points_are_given_by_side_id_after_a_swap_of_seats(client):
    match = stored()
    services.correct_players(match, book_of(match).seating_id, ["Eero", "Aino"], [1, 0], 0)
    assert preview(client, match, THREE)["points"] == {"0": 3, "1": 7}


def test_an_unfinished_deal_has_no_points_and_no_faults(client):
    answer = preview(client, stored(sides=3), THREE)
    assert (answer["points"], answer["faults"]) == (None, [])


def test_an_impossible_deal_has_the_reason_and_no_points(client):
    answer = preview(client, stored(sides=3), THREE | pile_fields(1, 20, 4, "10D"))
    assert answer["points"] is None
    assert "ten of diamonds" in answer["faults"][0]


def test_sweeps_that_cancel_are_explained(client):
    answer = preview(client, stored(sweeps="cancel"), THREE | {"sweeps-0": 2, "sweeps-1": 1})
    assert answer["points"] == {"0": 4, "1": 7}
    assert answer["notes"] == ["Some of these sweeps knock each other down."]


def test_a_winning_deal_says_so(client):
    answer = preview(client, stored(deals=[TEN_NIL]), pile_fields(0, 30, 8, ALL_KASINO), 2)
    assert answer["verdict"] == "Aino wins"


def test_a_short_claim_shows_what_it_counted(client):
    fields = {"kind": "claim", "side": 0} | pile_fields("claim", 12, 7, "AH AS")
    answer = preview(client, stored(deals=[TEN_NIL]), fields, 2)
    assert (answer["fallsShort"], answer["points"]) == (True, {"0": 4, "1": 0})
    assert answer["verdict"].startswith("The claim is 2 points short.")
    assert "Most spades, with 7. +2" in answer["notes"]


def test_an_own_pile_is_told_what_the_others_have_handed_in(client):
    match = stored()
    handed_in = {"kind": "own", "side": 0} | pile_fields("own", 20, 4, "AS 10D")
    client.post(f"/m/{match.key}/deals/1/save/", handed_in)
    answer = preview(client, match, {"kind": "own", "side": 1, "rest": "on"})
    assert {side: set(cards) for side, cards in answer["heldByOthers"].items()} == {
        "0": {"AS", "10D"}
    }
    left = {value for name, value in answer["saidByOthers"] if name == "own-points"}
    assert left == {"AH", "AD", "AC", "2S"}
    assert answer["notes"] == ["What the others leave: 32 cards, 9 spades"]
