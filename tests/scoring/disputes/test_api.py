import re
from random import Random

import pytest

from referee import read_record
from referee.formats.deals import write_deal
from referee.play.verdicts import Reason
from referee.simulation import simulate_deal
from scoring.wording.rulings import ALLOWED, REFUSED
from tests.positions import dispute, move
from tests.records import cases, record
from tests.scoring.helpers import call


@pytest.mark.parametrize("language", ["en", "lt", "fi"])
@pytest.mark.parametrize("case", [*cases("rulings"), *cases("more-rulings")])
def test_every_case_gets_its_verdict_and_a_whole_sentence(client, case, language):
    reply = call(client, "POST", "ruling", case["request"], accept_language=language).json()
    assert reply["legal"] == case["expect"]["legal"]
    assert re.fullmatch(r"[A-ZÄÖĄČĘĖĮŠŲŪŽ0-9][^%]+\.", reply["reason"])


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        (
            dispute("AH takes AC", game="kasino"),
            "The ace of hearts is 14 from hand, and the ace of clubs on the table is 1.",
        ),
        (
            dispute("QH takes 8C 8D 8S", game="kasino"),
            "8, 8 and 8 make 24 but cannot be split into groups of 12.",
        ),
        (dispute("KH", mine="3C 5D"), "You built 8 last turn and must take it now."),
        (
            dispute("7H takes 5C 2D", game="kasino", last_hand=True),
            "The seven of hearts is worth 7, and so is what it takes. "
            "In the last hand, clearing the table is no sweep.",
        ),
    ],
)
def test_the_reason_names_the_cause(client, asked, reason):
    assert call(client, "POST", "ruling", asked).json()["reason"] == reason


def test_every_verdict_of_the_engine_has_a_sentence():
    assert sorted([*ALLOWED, *REFUSED]) == sorted(Reason)


def test_an_impossible_position_names_the_card(client):
    response = call(client, "POST", "ruling", dispute("7H takes 7C", table="7C 7C"))
    assert response.status_code == 400
    assert response.json()["errors"][0]["message"].startswith("The seven of clubs cannot be in two")


def test_captures_come_best_first(client):
    asked = {"rules": {"game": "kasino"}, "table": ["6H", "AS", "AC", "5D"], "play": "7C"}
    reply = call(client, "POST", "captures", asked).json()
    assert [(sorted(c["take"]), c["points"]) for c in reply["captures"]] == [
        (["5D", "AC", "AS"], 2),
        (["6H", "AS"], 1),
        (["6H", "AC"], 1),
    ]
    assert reply["complete"] is True


def test_a_whole_replay_gives_the_deal(client):
    rules = read_record(record()).rules
    deal = write_deal(simulate_deal(rules, 4, 2, 0, Random(3)))
    asked = {"rules": {"game": "kasino"}, "players": 4, "pairs": True}
    reply = call(client, "POST", "replay", asked | {"table": deal["table"], "moves": deal["moves"]})
    assert reply.json() == {"accepted": 48, "illegal": None, "deal": {"sweeps": []} | deal}


def test_a_replay_stops_at_the_first_illegal_move(client):
    moves = [move("7H takes 5C 2D"), move("5C"), move("9D")]
    asked = {"rules": {"game": "kasino"}, "players": 2, "table": ["5C", "2D", "KH", "KS"]}
    reply = call(client, "POST", "replay", asked | {"moves": moves}).json()
    assert (reply["accepted"], reply["deal"], reply["illegal"]["legal"]) == (1, None, False)
    assert reply["illegal"]["reason"] == "The five of clubs has already been seen in this deal."


def test_a_played_card_from_outside_the_pack_is_an_error_with_a_hand_too(client):
    response = call(client, "POST", "ruling", dispute("J20", game="kasino", hand="5S"))
    assert response.json()["errors"][0]["code"] == "not_in_pack"
