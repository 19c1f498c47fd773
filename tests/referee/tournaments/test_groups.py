from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from referee.tournaments.draws import draw
from referee.tournaments.groups import mates_apart, with_groups
from referee.tournaments.history import History
from referee.tournaments.knockout import bracket_order
from referee.tournaments.records import Penalty, TieBreak
from referee.tournaments.standings import standings, ties_at_the_cut
from tests.tournaments import (
    decided,
    played_out,
    round_of,
    tournament_of,
    with_entrant,
    with_latecomer,
    with_lots,
    with_round,
    with_withdrawal,
)


def grouped(entrants, groups, *played, cut=None):
    return with_groups(tournament_of(entrants, "round-robin", *played, groups=groups, cut=cut))


def until_the_knockout(tournament, random):
    while (round_ := draw(tournament := with_lots(tournament))) and not round_.knockout:
        tournament = with_round(tournament, decided(round_, random))
    return tournament, round_


def met_in_groups(tournament):
    history, listed = History(tournament.main_rounds), tournament.by_id
    return all(
        history.met[one][other] == (listed[one].group == listed[other].group)
        for one, other in combinations(tournament.active, 2)
    )


def test_the_list_is_dealt_to_and_fro():
    assert [e.group for e in grouped(10, 4).entrants] == [1, 2, 3, 4, 4, 3, 2, 1, 1, 2]


@pytest.mark.parametrize(("entrants", "groups"), [(16, 4), (13, 4), (9, 2), (7, 3), (32, 8)])
def test_each_group_plays_a_round_robin_and_its_best_two_go_on(entrants, groups):
    played, knockout = until_the_knockout(grouped(entrants, groups, cut=2 * groups), Random(1))
    assert met_in_groups(played)
    assert all(sum(len(t.entrants) for t in r.tables) == entrants for r in played.rounds)
    places = {line.entrant: line.group_place for line in standings(played)}
    through = [entrant for table in knockout.tables for entrant in table.entrants]
    assert Counter(played.by_id[e].group for e in through) == dict.fromkeys(range(1, groups + 1), 2)
    assert max(map(places.get, through)) == 2
    for table in knockout.tables:
        if table.is_bye:
            assert places[table.winner] == 1
        elif groups != 3:
            assert sorted(map(places.get, table.entrants)) == [1, 2]


@pytest.mark.parametrize("each", [2, 3, 4])
@pytest.mark.parametrize("groups", [2, 3, 4, 5, 6, 7, 8, 12, 16])
def test_group_mates_meet_as_late_as_a_bracket_allows(groups, each):
    tiers = [list(range(tier * groups, (tier + 1) * groups)) for tier in range(each)]
    seeds = mates_apart(tiers, {entrant: entrant % groups for entrant in range(groups * each)})
    order = bracket_order(len(seeds))
    lines = {seeds[seed]: line for line, seed in enumerate(order) if seed < len(seeds)}
    mates = [(a, b) for a, b in combinations(seeds, 2) if a % groups == b % groups]
    earliest = min((lines[a] ^ lines[b]).bit_length() for a, b in mates)
    assert [entrant // groups for entrant in seeds] == sorted(
        entrant // groups for entrant in seeds
    )
    assert earliest == len(order).bit_length() - (each - 1).bit_length()


def test_a_latecomer_joins_the_smallest_group_and_a_leavers_place_goes_to_the_next():
    played = with_groups(with_latecomer(played_out(grouped(7, 2, cut=4), Random(2), 1)))
    assert played.by_id[8].group == 1
    played, _ = until_the_knockout(played, Random(2))
    assert met_in_groups(played)
    leader = standings(played)[0].entrant
    knockout = draw(with_lots(with_withdrawal(played, leader)))
    through = [entrant for table in knockout.tables for entrant in table.entrants]
    assert leader not in through
    assert Counter(played.by_id[entrant].group for entrant in through) == {1: 2, 2: 2}


def test_each_group_has_its_own_tie_at_the_cut():
    circles = [(1, 4, 5), (2, 3, 6)]
    rounds = (
        round_of(*({c[n]: 16, c[n - 2]: 9} for c in circles), *(c[n - 1] for c in circles))
        for n in range(3)
    )
    assert ties_at_the_cut(grouped(6, 2, *rounds, cut=4)) == [(circle, 2) for circle in circles]


def test_a_larger_group_does_not_place_its_winner_higher():
    rounds = [round_of({1: 16, 4: 15}, {2: 16, 3: 0}, 5), round_of({1: 16, 5: 15}, 4)]
    lines = standings(grouped(5, 2, *rounds, round_of({4: 16, 5: 15}, 1)))
    assert [(line.entrant, line.score, line.group_place) for line in lines[:2]] == [
        (2, 1, 1),
        (1, 3, 1),
    ]


def test_striking_out_touches_only_that_group():
    played = played_out(grouped(7, 2), Random(3), 1)
    played = played_out(with_withdrawal(played, 2), Random(3))
    lines = {line.entrant: line for line in standings(with_entrant(played, 2, struck_out=True))}
    scores = [sum(lines[e].score for e in group) for group in ((1, 4, 5), (3, 6, 7))]
    assert scores == [3 + 3, 3]  # the odd group keeps its byes


def test_penalties_and_lots_decide_between_the_winners_of_groups():
    groups = [(1, 4, 5, 8), (2, 3, 6, 7)]  # the first wins all, and the others one each
    wins = [((0, 1), (2, 3)), ((0, 2), (3, 1)), ((0, 3), (1, 2))]
    rounds = (round_of(*({g[a]: 16, g[b]: 9} for g in groups for a, b in won)) for won in wins)
    played = grouped(8, 2, *rounds)

    def top(tournament):
        return [(line.entrant, line.place) for line in standings(tournament)[:2]]

    assert top(played) == [(1, 1), (2, 1)]
    assert top(replace(played, penalties=(Penalty(1, 1, "Late"),))) == [(2, 1), (1, 2)]
    lots = replace(played, settings=replace(played.settings, tie_breaks=(TieBreak.LOTS,)))
    assert [place for _, place in top(lots)] == [1, 2]
