import pytest

from referee.formats.positions import read_dispute, write_dispute
from referee.play.doubts import Odd, doubts
from referee.play.hints import parted, reversals
from referee.play.rulings import judge
from tests.positions import dispute, ruling
from tests.records import cases, faults

KASINO = {"game": "kasino"}


@pytest.mark.parametrize("case", cases("rulings"))
def test_the_shared_cases(case):
    position, move = read_dispute(case["request"])
    found = judge(position, move)
    assert {"legal": found.legal, "sweep": found.sweep} == case["expect"]
    grouped = [card for group in found.groups for card in group]
    assert sorted(grouped) == sorted(move.take if found.legal else ())
    assert read_dispute(write_dispute(position, move)) == (position, move)


@pytest.mark.parametrize(
    ("text", "position", "code"),
    [
        ("7D takes 7H", {"hand": "8C"}, "not_in_hand"),
        ("7D takes 7H", {"table": "7S"}, "not_on_table"),
        ("7D takes J20", {"table": "7S", **KASINO}, "not_on_table"),
        ("10S takes 5H 5H", {"table": "5H"}, "named_twice"),
        ("7D takes 6H", {}, "other_value"),
        ("7D takes 2H 4H", {}, "too_little"),
        ("7D takes 7H 4H", {}, "no_multiple"),
        ("7D takes 9H 5H", {}, "too_high"),
        ("9D takes 6H 6S 6C", {}, "no_split"),
        ("J11 takes JH", {}, "no_value"),
        ("5H takes BROOM", {}, "no_value"),
        ("KS takes QH", {}, "other_rank"),
        ("KS takes KH KD", {"table": "KH KD KC"}, "one_or_three"),
        ("KS takes KH KD KC", {"three_faces": False}, "only_one"),
        ("AC takes AH", KASINO, "own_rank"),
        ("AC takes AH 9C 5D", KASINO, "own_rank"),
        ("10D takes 6H 4C", KASINO, "hand_value"),
        ("10D takes 6H 5C", KASINO, "too_little"),
        ("BROOM takes KH", {"theirs": "3D 4D"}, "broom_part"),
        ("BROOM", {"theirs": "3D 4D"}, "broom_trailed"),
        ("7S", {"theirs": "3D 4D", "must_capture": True}, "must_capture"),
        ("KS", {"table": "KH", "must_capture": True}, "must_capture"),
        ("7S takes 7H", {"mine": "3D 4D"}, "build_duty"),
        ("AS builds 6H", {"mine": "3D 4D", "hand": "AS 7S"}, "build_duty"),
        ("3S takes 3D", {"theirs": "3D 4D"}, "build_broken"),
        ("9S takes 3D 4D 2C", {"theirs": "3D 4D"}, "build_as_term"),
        ("9S takes 3D 4D", {"theirs": "3D 4D"}, "other_build"),
        ("AS builds KH", {"hand": "AS J11"}, "no_value"),
        ("KS builds AH", {"hand": "KS J11"}, "no_value"),
        ("6S builds 6H", {}, "no_such_value"),
        ("AS builds 6H", {"hand": "AS"}, "last_card"),
        ("AS builds 6H", {"hand": "AS 8S"}, "not_held"),
        ("AS builds 3D", {"theirs": "3D 4D", "hand": "AS 4S"}, "build_broken"),
        ("AS builds 3D 4D", {"theirs": "3D 4D"}, "no_raising"),
        ("AS builds 3D 4D AH", {"theirs": "3D 4D", "raise_builds": True}, "raised_with_more"),
    ],
)
def test_an_illegal_move_gets_its_own_cause(text, position, code):
    found = ruling(text, **position)
    assert (found.legal, found.code, found.groups, found.sweep) == (False, code, (), False)


@pytest.mark.parametrize(
    ("text", "position", "choices"),
    [
        ("7D takes 2H 5C", {}, []),
        ("7D takes 7H 7C", {}, []),
        ("7D takes 7H 2H 5C", {}, ["several-groups"]),
        ("7D takes 7H 2H 5C", KASINO, []),
        ("7D takes 7H", {"table": "7H 2H 5C"}, ["fewer-groups"]),
        ("KD takes KH", {"table": "KH KC"}, []),
        ("KD takes KH", {"table": "KH KC KS"}, ["fewer-groups"]),
        ("7D", {"table": "7H"}, ["free-trail"]),
        ("7D", {"table": "8H"}, []),
        ("J11 takes 5H 6H", {}, ["jokers"]),
        ("BROOM", {}, ["broom-on-empty"]),
        ("BROOM", {"broom_on_empty": "kept"}, []),
        ("BROOM takes 3D 4D", {"mine": "3D 4D"}, []),
        ("6D builds 9H", {"hand": "6D J15"}, ["joker-build"]),
        ("7S takes 3D 4D 2H 5H", {"theirs": "3D 4D, 2H 5H"}, ["build-with-groups"]),
    ],
)
def test_a_legal_move_says_which_choices_it_rests_on(text, position, choices):
    asked, move = read_dispute(dispute(text, **position))
    found = judge(asked, move)
    assert (found.legal, found.choices(asked.rules)) == (True, choices)


@pytest.mark.parametrize(
    ("options", "sweep"),
    [
        ({}, True),
        ({"sweeps": "none"}, False),
        ({"last_hand": True}, False),
        ({"last_hand": True, "last_hand_sweeps": True}, True),
    ],
)
def test_when_clearing_the_table_is_a_sweep(options, sweep):
    assert ruling("7D takes 7H", **KASINO, **options).sweep is sweep


def test_no_sweep_is_announced_for_a_part_of_the_table():
    asked = dispute("7D takes 7H", **KASINO) | {"whole_table": False}
    assert not judge(*read_dispute(asked)).sweep


@pytest.mark.parametrize(
    ("text", "position", "found"),
    [
        ("7D", {"table": "7D"}, [("in_two_places", ("move", "play"))]),
        ("7D", {"table": "2H", "hand": "7D 2H"}, [("in_two_places", ("hand",))]),
        ("J20", {"pack": "54"}, [("not_in_pack", ("move", "play"))]),
        ("7D", {"theirs": "KH 2C"}, [("valueless_in_build", ("builds", 0))]),
        ("7D", {"theirs": "3H 2C", **KASINO}, [("no_builds_in_game", ("builds",))]),
    ],
)
def test_an_impossible_position_is_refused(text, position, found):
    refused = faults(dispute(text, **position), read_dispute)
    assert [(fault.code, fault.path) for fault in refused] == found


def test_a_build_cannot_be_judged_without_the_hand():
    (fault,) = faults(dispute("AD builds 2H"), lambda data: judge(*read_dispute(data)))
    assert fault.code == "hand_needed"


@pytest.mark.parametrize(
    ("known", "code"), [({"holds": [3]}, "built"), ({"lacks": [3], "holds": [4]}, "not_held")]
)
def test_one_fact_about_the_hand_is_enough(known, code):
    assert judge(*read_dispute(dispute("AD builds 2H") | known)).code == code


@pytest.mark.parametrize(("stop_at", "sweep"), [(10, False), (None, True)])
def test_no_sweep_once_sweeps_have_stopped(stop_at, sweep):
    asked = dispute("7D takes 7H", **KASINO, sweeps_stop_at=stop_at) | {"sweeps_stopped": True}
    assert judge(*read_dispute(asked)).sweep is sweep


@pytest.mark.parametrize(
    ("text", "position", "part", "left_over"),
    [
        ("9S takes 9H 5C 3D AH 7C", {}, "9H 5C 3D AH", "7C"),
        ("KS takes KH KD", {}, "KH", "KD"),
        ("7S takes 3D 4D KH", {"theirs": "3D 4D"}, "", "KH"),
        ("7S takes 7H KH", {"mine": "3D 4D"}, "7H", "KH"),
        ("9D takes 6H 6S 6C", {}, "", "6H 6S 6C"),
        ("BROOM takes KH", {"table": "KH 2C"}, "KH", ""),
    ],
)
def test_the_cards_that_add_up_and_those_left_over(text, position, part, left_over):
    found = parted(*read_dispute(dispute(text, **position)))
    assert {card for group in found.groups for card in group} == set(part.split())
    assert set(found.left_over) == set(left_over.split())


@pytest.mark.parametrize(
    ("position", "odd"),
    [
        ({"hand": "7D 2C 3C 4C 5C 6C 8C"}, [Odd.LARGE_HAND]),
        ({"hand": "7D 2C 3C 4C", "theirs": "5H 3H"}, []),
        ({"theirs": "5H"}, [Odd.LONE_CARD_BUILT]),
        ({"theirs": "9H 8H"}, [Odd.BUILD_OF_NO_CARD]),
        ({"theirs": "5H 3H", "table": "8S 8H 8D 8C"}, [Odd.NO_CARD_LEFT]),
        ({"mine": "5H 3H", "hand": "7D 2C"}, [Odd.OWNER_LACKS_CARD]),
        ({"mine": "5H 3H,4H 2H"}, [Odd.SEVERAL_OWNED]),
        ({"mine": "5H 3H,4H 2H", "game": "cassino"}, []),
    ],
)
def test_what_play_cannot_reach(position, odd):
    asked, move = read_dispute(dispute("7D", **position))
    assert [doubt.odd for doubt in doubts(asked, move.play)] == odd


@pytest.mark.parametrize(
    ("text", "position", "options"),
    [
        ("KS takes KH KD KC", {}, [("three_faces", False)]),
        ("KS takes KH KD", {}, []),
        ("7D", {"table": "7H"}, [("must_capture", True)]),
        ("QS takes 7D 5C", {**KASINO, "face_values": False}, [("face_values", True)]),
        ("2D builds 3H 4C", {"theirs": "3H 4C", "hand": "2D 9C"}, [("raise_builds", True)]),
        ("2D builds 3H 4C", {"theirs": "3H 4C", "hand": "2D 8C"}, []),
        ("J20 takes 10H 10C", {}, []),
    ],
)
def test_the_house_rule_that_would_reverse_a_verdict(text, position, options):
    asked, move = read_dispute(dispute(text, **position))
    assert list(reversals(asked, move, judge(asked, move).legal)) == options
