"""Typed deals, starting totals and times."""

import pytest

from referee import read_record, score_match, write_record
from referee.score.deals import Pots, same_deal
from referee.score.doubts import doubts
from tests.records import TEN_NIL, deal, faults, pile, record, score

AT = "2026-12-24T18:20:00Z"


def test_everything_a_pencil_can_write_reads_back():
    deals = [
        {"at": AT, "points": [-3, 6], "carry": {"cards": 1, "spades": 0}},
        {"at": "2026-12-24T20:40:00.250000+02:00", **TEN_NIL},
        {"at": "2026-12-24T20:41:00+00:00:30", "points": [0, 0]},
    ]
    given = record(deals=deals) | {"started": "2026-12-24T18:05:00Z", "start_totals": [5, -2]}
    written = write_record(read_record(given))
    assert {name: written[name] for name in given} == given | {"rules": written["rules"]}
    assert score_match(read_record(written)).totals == (13, 4)


def test_deals_that_differ_only_in_their_time_are_the_same():
    match = read_record(record(deals=[{"points": [4, 6], "at": AT}, {"points": [4, 6]}, TEN_NIL]))
    assert same_deal(*match.deals[:2], match.rules, 2)
    assert not same_deal(*match.deals[1:], match.rules, 2)


def test_the_highest_total_wins_a_typed_deal_even_where_all_count_out():
    assert score(deals=[{"points": [17, 18]}], finish="count-out").winner == 1


def test_starting_totals_count_toward_stopping_sweeps():
    given = record(deals=[TEN_NIL | {"sweeps": [0]}], sweeps_stop_at=10, target=50)
    assert score_match(read_record(given | {"start_totals": [0, 10]})).totals == (10, 10)


@pytest.mark.parametrize(
    ("more", "code"),
    [
        ({"deals": [{"points": [1]}]}, "number_per_side"),
        ({"deals": [{"points": []}]}, "number_per_side"),
        ({"deals": [{"points": [1001, 0]}]}, "bad_number"),
        ({"deals": [{"points": [1.0, 0]}]}, "bad_number"),
        ({"deals": [{"points": [1, 9]} | TEN_NIL]}, "piles_or_claim"),
        ({"deals": [{"points": [1, 9], "sweeps": [0]}]}, "does_not_go_with"),
        ({"deals": [{"points": [1, 9], "last_capture": 0}]}, "does_not_go_with"),
        ({"deals": [TEN_NIL | {"carry": {"cards": 1}}]}, "does_not_go_with"),
        ({"deals": [{"points": [1, 9], "carry": {"cards": -1}}]}, "bad_number"),
        (record(deals=[{"points": [1, 9], "carry": {"cards": 1}}], ties="drop"), "nothing_carries"),
        (record("karusele", [{"points": [1, 9], "carry": {"spades": 2}}]), "nothing_carries"),
        ({"deals": [TEN_NIL | {"at": "2026-12-24T18:20:00"}]}, "bad_time"),
        ({"started": "0001-01-01T00:00:00+14:00"}, "bad_time"),
        ({"started": 1798135200}, "bad_time"),
        ({"start_totals": [1, 2, 3]}, "number_per_side"),
        ({"start_totals": [0, -1001]}, "bad_number"),
    ],
)
def test_refused(more, code):
    assert [fault.code for fault in faults(record() | more)] == [code]


KEPT = {"game": "karusele", "broom_on_empty": "kept"}


@pytest.mark.parametrize(
    ("entered", "rules", "pots", "codes"),
    [
        ({"points": [18, 12]}, {"game": "karusele"}, Pots(), []),
        ({"points": [18, 21]}, {"game": "karusele"}, Pots(), ["unusual_sum"]),
        ({"points": [4, 7]}, {}, Pots(), ["sum_needs_sweeps"]),
        ({"points": [4, 8]}, {"extra_spades": True}, Pots(), []),
        ({"points": [4, 5], "carry": {"cards": 1}}, {}, Pots(), []),
        ({"points": [4, 7]}, {}, Pots(cards=1), ["pots_emptied"]),
        (deal(pile(1, 0), None), {}, Pots(), ["lone_card"]),
        (deal(pile(51, 13, "AS AH AD AC 2S 10D"), None), {}, Pots(), ["lone_card"]),
        (deal(pile(1, 0), None), {"game": "karusele"}, Pots(), ["lone_card"]),
        (deal(pile(1, 0), None), KEPT, Pots(), []),
        (deal(["BROOM"], None), KEPT, Pots(), []),
        (deal(["5H"], None), KEPT, Pots(), ["lone_card"]),
        (deal(pile(1, 1), None), KEPT, Pots(), ["lone_card"]),
    ],
)
def test_doubts(entered, rules, pots, codes):
    match = read_record(record(deals=[entered], **rules))
    assert [doubt.code for doubt in doubts(*match.deals, match.rules, match.sides, pots)] == codes
