"""A table's own points, Karuselė's sweeps, and penalties."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import read_record, score_match, write_record, write_score
from referee.formats.positions import read_dispute
from referee.games import GAMES
from referee.play.legal_moves import captures
from referee.play.rulings import judge
from referee.score.deals import Pots
from referee.score.doubts import doubts
from tests import strategies
from tests.records import CARDS_TIED, TEN_NIL, THREE_SEVEN, claim, faults, record, score
from tests.referee.score.as_released import SEEDS, digest

RELEASED = Path(__file__).parents[2] / "releases" / "2" / "scores.txt"


def test_without_worth_and_adjust_every_score_is_as_released():
    released = RELEASED.read_text("utf-8").split()
    assert len(set(released)) == len(SEEDS)
    assert [seed for seed in SEEDS if digest(seed) != released[seed]] == []


@given(strategies.records())
def test_the_books_own_worths_and_no_adjustment_change_nothing(plain):
    worths = GAMES[plain["rules"]["game"]].worths
    spelled = plain | {
        "rules": plain["rules"]
        | {"worth": {o.name.removeprefix("worth."): o.default for o in worths}},
        "deals": [deal | {"adjust": [0] * len(plain["sides"])} for deal in plain["deals"]],
    }
    assert write_record(read_record(spelled)) == write_record(read_record(plain))


@given(strategies.records(most_deals=1), st.data())
def test_an_adjustment_adds_just_its_points(plain, data):
    sides = len(plain["sides"])
    adjust = data.draw(st.lists(st.integers(-100, 100), min_size=sides, max_size=sides))
    adjusted = plain | {"deals": [plain["deals"][0] | {"adjust": adjust}]}
    before, after = (score_match(read_record(one)) for one in (plain, adjusted))
    assert [now - was for was, now in zip(before.totals, after.totals, strict=True)] == adjust
    assert (after.carry, after.dealer) == (before.carry, before.dealer)
    assert read_record(write_record(read_record(adjusted))) == read_record(adjusted)


def test_a_penalty_is_an_award_and_leaves_the_pot():
    written = write_score(score(deals=[CARDS_TIED | {"adjust": [-1, 0]}]))
    penalty = {"award": "adjusted", "outcome": "won", "sides": [0], "points": -1}
    assert (written["deals"][0]["awards"][-1], written["carry"]["cards"]) == (penalty, 1)


@pytest.mark.parametrize(
    ("given", "code", "path"),
    [
        (record(worth={"J20": 3}), "unknown_option", ("rules", "worth", "J20")),
        (
            record("cassino", worth={"last_capture": 2}),
            "unknown_option",
            ("rules", "worth", "last_capture"),
        ),
        (record(worth={"aces": 0}), "bad_number", ("rules", "worth", "aces")),
        (record(worth={"aces": 51}), "bad_number", ("rules", "worth", "aces")),
        (record(worth={"aces": True}), "bad_number", ("rules", "worth", "aces")),
        (record(worth=[3]), "not_an_object", ("rules", "worth")),
        (record(**{"worth.aces": 2}), "unknown_option", ("rules", "worth.aces")),
        (record("karusele", sweeps="cancel"), "bad_choice", ("rules", "sweeps")),
        (record(deals=[TEN_NIL | {"adjust": [1]}]), "number_per_side", ("deals", 0, "adjust")),
        (record(deals=[TEN_NIL | {"adjust": [101, 0]}]), "bad_number", ("deals", 0, "adjust", 0)),
        (
            record(deals=[{"points": [1, 2], "adjust": [1, 0]}]),
            "does_not_go_with",
            ("deals", 0, "adjust"),
        ),
        (record(deals=[claim(0, 4, 1, adjust=[1, 0])]), "does_not_go_with", ("deals", 0, "adjust")),
    ],
)
def test_what_is_refused(given, code, path):
    assert [(fault.code, fault.path) for fault in faults(given)] == [(code, path)]


def test_only_the_tables_own_points_are_written():
    written = write_record(read_record(record(worth={"aces": 1, "10D": 3})))["rules"]
    assert written["worth"] == {"10D": 3}
    assert "worth" not in write_record(read_record(record()))["rules"]


def test_a_worth_for_what_is_switched_off_is_no_departure():
    rules = read_record(record("karusele", pack="54", worth={"J20": 9, "sweep": 2, "J11": 4})).rules
    assert GAMES["karusele"].house_rules(rules, 2) == {"pack": "54", "worth.J11": 4}


def test_the_usual_sum_follows_the_worths():
    def warnings(*points):
        typed = read_record(
            record(
                "swedish-kasino",
                [{"points": list(points)}],
                sweeps="none",
                worth={"aces": 2, "last_capture": 3},
            )
        )
        return [f.values for f in doubts(typed.deals[0], typed.rules, typed.sides, Pots())]

    assert warnings(10, 7) == []
    assert warnings(6, 5) == [{"given": 11, "usual": 17}]


def test_a_match_of_so_many_deals_has_no_target_for_high_worths_to_reach():
    rich = score(deals=[TEN_NIL] * 6, max_deals=6, target=1000, worth={"aces": 50})
    assert [deal.counted for deal in rich.deals] == [True] * 6
    assert (rich.totals, rich.ending.how) == ((1236, 0), "deal_limit")


@pytest.mark.parametrize(
    ("play", "rules", "is_sweep"),
    [("7D", {"sweeps": "count"}, True), ("BROOM", {"sweeps": "count"}, False), ("7D", {}, False)],
)
def test_karusele_sweeps_count_in_the_last_hand_but_not_with_the_broom(play, rules, is_sweep):
    asked = {"rules": {"game": "karusele", **rules}, "table": ["5H", "2C"], "last_hand": True}
    ruling = judge(*read_dispute(asked | {"move": {"play": play, "take": ["5H", "2C"]}}))
    assert (ruling.legal, ruling.sweep) == (True, is_sweep)


def test_the_best_capture_goes_by_the_tables_points():
    def best(table, **worth):
        asked = {"rules": {"game": "kasino", "worth": worth}, "table": table}
        position, move = read_dispute(asked | {"move": {"play": "5H"}})
        capture = captures(position, move.play).best[0]
        return set(capture.take), capture.points

    assert best(["AH", "2S", "3C", "4C"], sweep=5) == ({"AH", "2S", "3C", "4C"}, 7)
    assert best(["AH", "AD", "2S", "3C"], **{"2S": 4}) == ({"2S", "3C"}, 4)
    assert best(["AH", "AD", "2S", "3C"], aces=3) == ({"AH", "AD", "3C"}, 6)


def test_a_penalty_can_keep_a_side_from_the_target():
    deals = [TEN_NIL, THREE_SEVEN, THREE_SEVEN]
    assert score(deals=deals).winner == 0
    assert score(deals=[*deals[:2], THREE_SEVEN | {"adjust": [-1, 0]}]).winner is None
