from datetime import UTC, datetime
from math import exp, log
from random import Random
from statistics import correlation

import pytest

from referee import read_record, score_match
from referee.clubs.members import Member, merges
from referee.clubs.outcomes import Outcome, TableResult, highlights_of, once_each, outcome_of
from referee.clubs.tallies import Kind, Tally
from tests.records import TEN_NIL, THREE_SEVEN, record

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def outcome(deals, members=((1,), (2,)), ruling=None, match=1):
    played = read_record(record(deals=deals, sides=len(members)))
    score = score_match(played)
    result = ruling or TableResult(score.totals, score.winner)
    return outcome_of(match, NOW, "kasino", members, result, highlights_of(played, score))


@pytest.mark.parametrize("seed", range(3))
def test_ratings_find_the_order_of_players_of_known_strength(seed):
    """Alone and in changing pairs. One step of strength wins two matches of three."""
    random, players, outcomes = Random(seed), range(1, 9), []
    for match in range(1500):
        size, count = random.choice([(1, 2), (1, 3), (1, 4), (2, 2), (2, 2)])
        seated = random.sample(players, size * count)
        sides = tuple(tuple(seated[side::count]) for side in range(count))
        luck = [random.expovariate(exp(log(2) * sum(side) / size)) for side in sides]
        outcomes.append(Outcome(match, NOW, "kasino", sides, tuple(map(sorted(luck).index, luck))))
    ranked = Tally().after(outcomes).ranked()
    assert [career.member for career in ranked] == list(players)[::-1]
    assert correlation([c.member for c in ranked], [c.rating.points for c in ranked]) > 0.98


def test_adding_matches_gives_what_a_fresh_count_does_and_leaves_the_old_tally_alone():
    outcomes = [outcome([TEN_NIL] * 2, ((n % 3 + 1,), (n % 2 + 4,)), match=n) for n in range(12)]
    half = Tally().after(outcomes[:6])
    assert half.after(outcomes[6:]) == Tally().after(outcomes)
    assert half == Tally().after(outcomes[:6])


def test_a_newcomer_is_unsure_and_is_listed_after_the_others():
    regulars = [outcome([TEN_NIL] * 2, ((1 + n % 2,), (2 - n % 2,))) for n in range(10)]
    ranked = Tally().after([*regulars, outcome([TEN_NIL] * 2, ((3,), (None,)))]).ranked()
    assert [(career.member == 3, career.is_unsure) for career in ranked][1:] == [
        (False, False),
        (True, True),
    ]
    assert ranked[2].rating.points > ranked[0].rating.points


def test_the_records():
    comeback = outcome([{"points": [1, 12]}, {"points": [15, 0]}], match=1)
    sweeps = outcome([THREE_SEVEN | {"sweeps": [0, 1, 1]}, TEN_NIL, TEN_NIL], match=2)
    by_a_guest = outcome([{"points": [30, 0]}], ((None,), (2,)), match=3)
    feats = Tally().after([comeback, sweeps, by_a_guest]).feats
    assert {kind: (f.figure, f.members, f.outcome.match) for kind, f in feats.items()} == {
        **{Kind.BEST_DEAL: (15, (1,), 1), Kind.COMEBACK: (11, (1,), 1)},
        **{Kind.SWEEPS: (2, (2,), 2), Kind.RUN: (2, (1,), 2)},
    }


def test_points_that_sum_up_a_paper_sheet_are_no_best_deal():
    assert outcome([{"points": [16, 3]}]).best_deals == ()
    assert outcome([{"points": [12, 11]}, TEN_NIL]).best_deals == (10, 0)


def test_nobody_plays_against_themselves():
    assert once_each(((1, None), (2, None)), {2: 1}) == ((1, None), (None, None))


def test_a_result_may_have_a_forfeit_or_only_a_winner():
    only_winner = outcome([], ((1,), (2,), (3,)), TableResult((None,) * 3, 1))
    assert (only_winner.places, only_winner.members) == ((1, 0, 1), ((1,), (2,), (3,)))
    forfeit = outcome([], ((1,), (2,), (3,)), TableResult((3, None, 16), 2))
    assert sorted(Tally().after([forfeit]).careers) == [1, 3]


def test_merges_are_followed_to_their_end():
    roster = [Member(1, "A", merged_into=2), Member(2, "B", merged_into=3), Member(3, "C")]
    assert merges(roster) == {1: 3, 2: 3}
