from datetime import UTC, datetime
from itertools import combinations, product
from random import Random

import pytest

from referee.clubs.outcomes import Outcome
from referee.clubs.ratings import Rating, rated
from referee.clubs.tallies import Career, Tally
from tests.simulated_clubs import IN_CLIQUES, simulate

CLUBS = 30
alone_and_in_pairs = pytest.mark.parametrize("side_size", [1, 2])


def patterns(sides):
    """Every way to place so many sides, with ties, in every order of seats."""
    for places in product(range(sides), repeat=sides):
        if set(places) == set(range(max(places) + 1)):
            yield places


def test_a_newcomer_starts_at_1000_and_a_first_match_moves_both_players():
    newcomer = Rating()
    [winner], [loser] = rated([[newcomer], [newcomer]], [0, 1])
    assert (newcomer.points, winner.points, loser.points) == (1000, 1029, 975)


def test_the_table_follows_the_points_that_it_shows():
    lucky, proven = Career(1, Rating(mu=30, sigma=7)), Career(2, Rating(mu=28, sigma=2))
    ranked = Tally({1: lucky, 2: proven}).ranked()
    assert [(career.member, career.rating.points) for career in ranked] == [(2, 1187), (1, 1127)]


@pytest.mark.parametrize("seed", range(5))
def test_whoever_won_60_of_100_stands_higher_though_they_lost_the_last_ten(seed):
    won, lost = (0, 1), (1, 0)
    first_ninety = Random(seed).sample([won] * 60 + [lost] * 30, 90)
    at = datetime(2026, 1, 1, tzinfo=UTC)
    outcomes = [
        Outcome(match, at, "kasino", ((2,), (1,)), places)
        for match, places in enumerate(first_ninety + [lost] * 10)
    ]
    first, second = Tally().after(outcomes).ranked()
    assert (first.member, first.won) == (2, 60)
    assert first.rating.points > second.rating.points


@alone_and_in_pairs
def test_where_all_meet_alike_it_orders_as_well_as_the_win_share_and_newcomers_seldom_top(
    side_size,
):
    figures = simulate(CLUBS, side_size)
    # In each club the two differ by chance, so "as well" is to within one percentage point.
    assert figures.by_rating >= figures.by_win_share - 0.01
    assert figures.newcomer_tops <= 0.1


@alone_and_in_pairs
def test_in_cliques_it_orders_better_than_the_win_share_and_newcomers_seldom_top(side_size):
    figures = simulate(CLUBS, side_size, IN_CLIQUES)
    assert figures.by_rating > figures.by_win_share
    assert figures.newcomer_tops <= 0.1


@pytest.mark.parametrize("equal", [Rating(), Rating(mu=31, sigma=2)], ids=["new", "seasoned"])
@pytest.mark.parametrize(
    ("sides", "side_size"), [(2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (2, 2), (3, 2)]
)
def test_among_equals_a_better_place_gains_more_and_tied_sides_gain_alike(sides, side_size, equal):
    for places in patterns(sides):
        after = rated([[equal] * side_size] * sides, places)
        players = [
            (place, player.proven)
            for place, side in zip(places, after, strict=True)
            for player in side
        ]
        for (place, proven), (later_place, later_proven) in combinations(sorted(players), 2):
            if place == later_place:
                assert abs(proven - later_proven) < 1e-9, places
            else:
                assert proven > later_proven, places


def test_a_tie_lifts_the_weaker_side_and_lowers_the_stronger():
    weak, strong = Rating(mu=20, sigma=3), Rating(mu=30, sigma=3)
    _, [weak_after], [strong_after], _ = rated(
        [[Rating()], [weak], [strong], [Rating()]], [0, 1, 1, 2]
    )
    assert weak_after.proven > weak.proven
    assert strong_after.proven < strong.proven


@alone_and_in_pairs
def test_a_win_never_lowers_a_rating_and_last_place_never_raises_it_even_if_shared(side_size):
    random = Random(1)

    def anyone():
        return Rating(mu=random.uniform(0, 50), sigma=random.uniform(0.5, Rating().sigma))

    for _ in range(1000):
        sides = random.randint(2, 6 // side_size)
        places = [0, *random.choices([1, 2], k=sides - 1)]
        random.shuffle(places)
        before = [[anyone() for _ in range(side_size)] for _ in places]
        for place, old_side, new_side in zip(places, before, rated(before, places), strict=True):
            for old, new in zip(old_side, new_side, strict=True):
                if place == 0:
                    assert new.proven > old.proven
                elif place == max(places):
                    assert new.proven <= old.proven
