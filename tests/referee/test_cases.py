import pytest

from referee import read_record, score_match, write_score
from tests.records import cases, faults

WHY_IMPOSSIBLE = {
    "53 cards": "extra_cards",
    "12 spades": "missing_spades",
    "an ace in two piles": "in_two_piles",
    "an ace in no pile": "in_no_pile",
    "two spade point cards but one spade": "too_few_spades",
    "the rest holds the two of spades but no spades": "rest_too_few_spades",
    "more spades than cards": "too_few_cards",
    "a joker outside the pack": "not_in_pack",
    "a card that scores nothing as a point card": "not_a_point_card",
    "two piles left open": "open_piles",
    "a negative count": "bad_number",
    "an unknown option": "unknown_option",
}


@pytest.mark.parametrize(
    "case",
    [*cases("matches"), *cases("pencil-matches"), *cases("more-matches"), *cases("own-points")],
)
def test_match(case):
    score = write_score(score_match(read_record(case["request"])))
    score["deals"] = [{k: d[k] for k in ("counted", "points", "totals")} for d in score["deals"]]
    assert score == case["expect"]


@pytest.mark.parametrize("case", cases("impossible-matches"))
def test_impossible_match(case):
    assert [fault.code for fault in faults(case["request"])] == [WHY_IMPOSSIBLE[case["name"]]]
