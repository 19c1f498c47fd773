import pytest

from tests.records import ALL_KASINO, CARDS_TIED, TEN_NIL, deal, pile, score

THREE_PILES = (pile(20, 5, "AS"), pile(20, 5, "10D"), None)
FOUR_PILES = (pile(13, 4, "AS"), pile(13, 4, "10D"), pile(13, 3, "2S"), None)


def awards(match, kind, number=-1):
    found = (award for award in match.deals[number].awards if award.kind == kind)
    return [(award.outcome, award.sides, award.points) for award in found]


def test_a_carried_tie_says_what_waits_and_the_win_says_what_came_from_the_pot():
    match = score(deals=[CARDS_TIED, CARDS_TIED, TEN_NIL], target=100)
    most_cards = [next(a for a in d.awards if a.kind == "most_cards") for d in match.deals]
    assert [(a.outcome, a.points, a.pot) for a in most_cards] == [
        ("carried", 0, 1),
        ("carried", 0, 2),
        ("won", 3, 2),
    ]


def test_the_spade_pot_grows_by_two():
    assert score(deals=[deal(*FOUR_PILES)] * 3, sides=4).carry == (3, 6)


def test_two_of_three_share_spades_while_cards_carry():
    match = score(deals=[deal(*THREE_PILES)], sides=3)
    assert awards(match, "most_spades") == [("shared", (0, 1), 1)]
    assert match.carry == (1, 0)


def test_dropped_ties_share_only_spades_between_two():
    match = score(deals=[deal(*FOUR_PILES)], sides=4, ties="drop")
    assert awards(match, "most_spades") == [("shared", (0, 1), 1)]
    assert awards(match, "most_cards") == [("dropped", (0, 1, 2, 3), 0)]
    assert match.carry == (0, 0)


def test_three_tied_for_spades_drop_them():
    piles = (pile(16, 4, "AS"), pile(12, 4), pile(12, 4), None)
    match = score(deals=[deal(*piles)], sides=4, ties="drop")
    assert awards(match, "most_spades") == [("dropped", (0, 1, 2), 0)]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("count", [("won", (0,), 3), ("won", (1,), 1)]),
        ("cancel", [("won", (0,), 2), ("knocked_down", (0,), 0), ("knocked_down", (1,), 0)]),
        ("all-have", [("won", (0,), 2), ("knocked_down", (0,), 0), ("knocked_down", (1,), 0)]),
        ("none", []),
    ],
)
def test_sweep_rules(rule, expected):
    match = score(deals=[{**TEN_NIL, "sweeps": [0, 1, 0, 0]}], sweeps=rule)
    assert awards(match, "sweeps") == expected


def test_all_have_takes_nothing_while_one_side_has_none():
    match = score(deals=[deal(*THREE_PILES, sweeps=[0, 1, 1])], sides=3, sweeps="all-have")
    assert awards(match, "sweeps") == [("won", (0,), 1), ("won", (1,), 2)]


def test_pairs_cancel_sweeps_by_default():
    match = score(deals=[{**TEN_NIL, "sweeps": [0, 1]}], sides=[["A", "B"], ["C", "D"]])
    assert match.totals == (10, 0)


@pytest.mark.parametrize(
    ("stop_at", "expected"), [(10, ("stopped", (1,), 0)), (11, ("won", (1,), 1))]
)
def test_sweeps_stop_once_any_side_begins_a_deal_on_the_number(stop_at, expected):
    match = score(deals=[TEN_NIL, {**CARDS_TIED, "sweeps": [1]}], sweeps_stop_at=stop_at)
    assert awards(match, "sweeps") == [expected]


@pytest.mark.parametrize(("spades", "points"), [(7, 10), (8, 11), (13, 16)])
def test_extra_spades_start_with_the_eighth(spades, points):
    match = score(deals=[deal(pile(30, spades, ALL_KASINO), None)], extra_spades=True)
    assert match.totals == (points, 0)


def test_the_last_capture_scores_only_by_house_rule():
    assert score(deals=[{**TEN_NIL, "last_capture": 1}]).totals == (10, 0)


@pytest.mark.parametrize(
    ("pack", "points", "target"),
    [("56", 30, 120), ("55-no-20", 20, 90), ("55-no-broom", 30, 120), ("54", 20, 60)],
)
def test_karusele_packs(pack, points, target):
    match = score("karusele", [deal(pile(0, 0), None)], pack=pack)
    assert (match.totals, match.target) == ((0, points), target)
