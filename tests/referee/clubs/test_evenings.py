from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from referee.clubs.evenings import PRESENT, Sitting, Way, propose


def play(present, rounds, past, way=Way.PAIRS, tables=None):
    proposals = []
    for _ in range(rounds):
        proposals.append(proposal := propose(present, way, tables, past))
        past += [
            Sitting(sides, proposal.aside * (not n)) for n, sides in enumerate(proposal.tables)
        ]
    return proposals


def partnerships(past):
    return Counter(frozenset(side) for one in past for side in one.members if side[1:])


@pytest.mark.parametrize("friends", list(permutations(range(1, 6)))[::17])
def test_five_friends_each_sit_out_once_in_five_matches_and_partner_everyone_once(friends):
    past = []
    for times in (1, 2):
        assert sorted(p.sitting_out()[0] for p in play(friends, 5, past)) == [1, 2, 3, 4, 5]
        assert partnerships(past) == dict.fromkeys(map(frozenset, combinations(friends, 2)), times)


@pytest.mark.parametrize(("players", "rounds"), [(4, 3), (8, 7), (9, 6), (12, 6), (16, 6)])
def test_nobody_has_a_partner_twice_while_there_are_others(players, rounds):
    play(range(1, players + 1), rounds, past := [])
    assert set(partnerships(past).values()) == {1}


@pytest.mark.parametrize("way", Way)
@pytest.mark.parametrize("tables", [None, 1, 2])
@pytest.mark.slow
def test_any_number_gets_sound_tables_and_even_turns(way, tables):
    for count in [*range(PRESENT[0], 18), *PRESENT[-4:]]:
        present, aside = list(range(1, count + 1)), Counter()
        for proposal in play(present, 4, [], way, tables):
            playing = [player for sides in proposal.tables for side in sides for player in side]
            assert sorted(playing + proposal.sitting_out()) == present
            assert 1 <= len(proposal.tables) <= (tables or count // 2)
            assert all(2 <= sum(map(len, sides)) <= 4 for sides in proposal.tables)
            assert tables or len(proposal.sitting_out()) <= 1
            aside.update(proposal.aside)
            assert max(aside[p] for p in present) - min(aside[p] for p in present) <= 1


@pytest.mark.parametrize("tables", [None, 5])
@pytest.mark.parametrize("way", Way)
@pytest.mark.parametrize("count", [24, 25, 27, 63, 64])
def test_a_large_evening_repeats_no_partner_and_nobody_sits_out_twice_before_all_have(
    count, way, tables
):
    guests = [-1, -2, -3]
    present = [*guests, *range(1, count - len(guests) + 1)]
    past, aside = [], Counter(dict.fromkeys(present, 0))
    for proposal in play(present, 6, past, way, tables):
        playing = [player for sides in proposal.tables for side in sides for player in side]
        assert sorted(playing + proposal.sitting_out()) == sorted(present)
        assert tables or len(proposal.sitting_out()) <= 1
        aside.update(proposal.aside)
        assert max(aside.values()) - min(aside.values()) <= 1
    if way is Way.PAIRS:
        assert set(partnerships(past).values()) == {1}


@pytest.mark.parametrize(("way", "tables"), [(Way.PAIRS, 16), (Way.ALONE, 16), (Way.TWOS, 32)])
def test_64_people_all_play_and_every_phone_gets_the_same_proposal(way, tables):
    present = range(1, 65)
    play(present, 2, past := [], way)
    proposal = propose(present, way, None, past)
    assert (len(proposal.tables), proposal.aside) == (tables, ())
    assert propose(present, way, None, past) == proposal


def test_one_who_comes_late_plays_first_and_then_takes_turns():
    play([1, 2, 3, 4], 2, past := [])
    out = [proposal.sitting_out()[0] for proposal in play([1, 2, 3, 4, 5], 5, past)]
    assert (sorted(out), out[-1]) == ([1, 2, 3, 4, 5], 5)


def test_nobody_sits_out_twice_running_as_people_come_and_go():
    random, past, last = Random(1), [], set()
    for _ in range(40):
        [proposal] = play(random.sample(range(1, 9), random.randint(5, 7)), 1, past, tables=1)
        assert last.isdisjoint(proposal.aside)
        last = set(proposal.aside)


def test_one_against_one_everyone_meets_everyone():
    play([1, 2, 3, 4], 3, past := [], Way.TWOS)
    assert len({frozenset(one.members) for one in past}) == 6


@pytest.mark.parametrize(("players", "way"), [(8, Way.PAIRS), (4, Way.TWOS), (13, Way.ALONE)])
def test_at_one_table_everyone_plays_and_the_company_changes(players, way):
    play(range(1, players + 1), 6, past := [], way, tables=1)
    tables = [frozenset(player for side in one.members for player in side) for one in past]
    assert (len(set(tables)), len(set().union(*tables))) == (6, players)
