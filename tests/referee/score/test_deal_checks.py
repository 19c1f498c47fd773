import pytest

from referee.cards import STANDARD_PACK
from tests.records import ALL_KASINO, TEN_NIL, claim, deal, faults, pile, record

PACK = list(STANDARD_PACK)


def codes(*deals, **fields):
    return [fault.code for fault in faults(record(deals=deals, **fields))]


def test_every_fault_is_named_at_once():
    bad = deal(pile(26, 1, "AS 2S AH"), pile(25, 11, "AH 10D AD"))
    assert codes(bad) == [
        "too_few_spades",
        "in_two_piles",
        "in_no_pile",
        "missing_cards",
        "missing_spades",
    ]


@pytest.mark.parametrize(
    ("bad", "expected"),
    [
        (deal(pile(5, 1, "AH AH"), None), ["twice_in_pile"]),
        (deal(pile(60, 3), None), ["extra_cards"]),
        (deal(pile(30, 14, "AS 2S"), None), ["extra_spades"]),
        (deal(pile(3, 2, "AH AD"), None), ["too_few_cards"]),
        (deal(pile(48, 11), None), ["rest_too_few_cards"]),
        (deal(PACK[:26], PACK[27:]), ["in_no_pile", "missing_cards"]),
        (deal(PACK[:27], PACK[26:]), ["in_two_piles", "extra_cards"]),
        (deal(["BROOM"], None), ["not_in_pack"]),
        (deal(pile(3, 0), None, sweeps=[0, 0]), ["sweeps_need_cards"]),
        (deal(pile(51, 13, ALL_KASINO), None, sweeps=[1]), ["sweeps_need_cards"]),
        (deal(pile(0, 0), None, last_capture=0), ["last_capture_empty"]),
        ({**TEN_NIL, "table": ["J11"]}, ["not_in_pack"]),
        (claim(0, 4, 6), ["too_few_cards"]),
        (claim(0, 30, 13, "AS"), ["unclaimed_too_few_spades"]),
        (claim(0, 50, 13, ALL_KASINO, sweeps=[1, 1]), ["unclaimed_sweeps"]),
    ],
)
def test_impossible_deal(bad, expected):
    assert codes(bad) == expected


def test_the_last_capture_is_needed_only_where_it_scores():
    assert codes(TEN_NIL, claim(0, 4, 1), last_capture_point=True) == ["last_capture_needed"]


def test_karusele_has_neither_sweeps_nor_claims():
    found = codes({**TEN_NIL, "sweeps": [0]}, claim(0, 4, 1), game="karusele")
    assert found == ["no_sweeps_in_game", "no_claims_in_game"]
