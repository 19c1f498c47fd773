from tests.records import (
    ALL_KASINO,
    CARDS_TIED,
    TEN_NIL,
    THREE_SEVEN,
    claim,
    deal,
    pile,
    score,
)


def steps(match):
    return [(step.name, step.totals, step.left) for step in match.deals[-1].ending.count_out]


def test_the_highest_total_wins_when_several_reach_the_target():
    match = score("karusele", [deal(pile(30, 8, "J20 10D"), None)], target=10)
    assert (match.totals, match.winner, match.deals[0].ending.how) == ((16, 14), 0, "highest")


def test_a_count_out_goes_on_until_someone_is_at_the_target():
    # 4 + most cards against 3 + most spades.
    match = score(deals=[deal(pile(30, 6, "10D AH AD"), None)], target=5)
    assert steps(match) == [("point_cards", (4, 3), (0, 1)), ("most_cards", (5, 3), (0,))]
    assert (match.totals, match.winner) == ((5, 5), 0)


def test_a_level_count_out_means_another_deal():
    level = deal(pile(20, 5, "AS AH AD"), pile(20, 5, "10D AC"), None)
    match = score(deals=[level], sides=3, target=4)
    assert (match.totals, match.winner) == ((4, 4, 1), None)
    assert steps(match)[-1] == ("most_spades", (4, 4, 1), (0, 1))
    decider = deal(pile(0, 0), pile(0, 0), None)
    assert score(deals=[level, decider], sides=3, target=4).winner == 2


def test_the_last_capture_is_counted_out_last():
    piles = (pile(20, 5, "AS AH"), pile(20, 5, "10D"), None)
    match = score(
        deals=[deal(*piles, last_capture=1, sweeps=[0, 1])],
        sides=3,
        target=4,
        last_capture_point=True,
        finish="count-out",
    )
    assert steps(match)[-2:] == [
        ("most_spades", (4, 4, 3), (0, 1)),
        ("last_capture", (4, 5, 3), (1,)),
    ]


def test_a_deal_limit_gives_the_match_to_the_leader():
    match = score(deals=[THREE_SEVEN, TEN_NIL], max_deals=1)
    assert (match.winner, match.deals[0].ending.how) == (1, "deal_limit")
    assert not match.deals[1].counted


def test_level_leaders_play_past_the_deal_limit():
    level = deal(pile(30, 6, "10D AH AD"), None)
    assert score(deals=[level], max_deals=1).winner is None
    assert score(deals=[level, THREE_SEVEN], max_deals=1).winner == 1


def test_a_short_claim_uses_up_no_deal_and_keeps_the_dealer():
    match = score(deals=[TEN_NIL, claim(0, 10, 2, "AH AD")], max_deals=2)
    assert (match.deals[1].short_by, match.winner, match.dealer) == (4, None, 1)


def test_a_claim_must_put_the_side_strictly_ahead():
    level = deal(pile(20, 5, "AS AH AD"), pile(20, 5, "10D AC"), None)
    match = score(deals=[level, claim(2, 9, 1, "AS AH AD")], sides=3, target=4)
    assert (match.deals[1].short_by, match.winner) == (1, None)


def test_a_claim_empties_only_the_pots_that_it_won():
    tied = deal(pile(13, 4, "AS"), pile(13, 4, "10D"), pile(13, 3, "2S"), None)
    match = score(deals=[tied, claim(0, 26, 7, ALL_KASINO)], sides=4, target=12)
    assert (match.totals[0], match.winner, match.carry) == (12, 0, (1, 0))


def test_a_claim_counts_27_cards_with_the_pot_and_only_its_own_sweeps():
    last = claim(0, 27, 6, "AH", sweeps=[0, 1, 1])
    match = score(deals=[CARDS_TIED, last], target=7, sweeps="count")
    assert (match.deals[1].points, match.winner) == ((4, 0), 0)


def test_the_deal_passes_round_all_four_seats_of_two_pairs():
    match = score(deals=[CARDS_TIED] * 5, sides=[["A", "C"], ["B", "D"]], target=100)
    assert [scored.dealer for scored in match.deals] == [0, 1, 2, 3, 0]


def test_a_typed_deal_that_reaches_1000_ends_even_a_match_of_fixed_deals():
    assert score(deals=[{"points": [1000, 0]}], target=1000, max_deals=5).winner == 0
