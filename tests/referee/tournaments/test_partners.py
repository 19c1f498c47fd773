from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from referee.faults import Refused
from referee.tournaments.draws import draw
from referee.tournaments.history import History
from referee.tournaments.records import Round, Table, TieBreak
from referee.tournaments.results import with_result
from referee.tournaments.standings import standings
from tests.tournaments import (
    played_out,
    tournament_of,
    with_entrant,
    with_latecomer,
    with_withdrawal,
)


def evening(players, rounds=None, *played, seed=0, system="swiss"):
    return tournament_of(players, system, *played, rounds=rounds, drawn_partners=True, seed=seed)


def times(meetings):
    return Counter(n for own in meetings.values() for n in own.values())


def round_of(*tables, out=()):
    """Each table is its four seats and two totals, or its seats and who forfeits."""
    decided = (
        with_result(Table(seats, partners=True), {}, outcome)
        if isinstance(outcome, set)
        else with_result(
            Table(seats, partners=True), dict(zip(seats, outcome, strict=False)), set()
        )
        for seats, outcome in tables
    )
    return Round((*decided, *(Table((entrant,), rests=True) for entrant in out)))


@pytest.mark.parametrize("seed", range(5))
def test_eight_play_seven_rounds_and_meet_everyone_once_as_partner_and_twice_against(seed):
    history = History(played_out(evening(8, seed=seed), Random(seed)).rounds)
    assert (history.rounds, times(history.partners), times(history.met)) == (7, {1: 56}, {2: 56})


@pytest.mark.parametrize(
    ("players", "rounds"), [(4, 3), (5, 5), (6, 7), (7, 7), (9, 9), (12, 11), (14, 7), (15, 6)]
)
@pytest.mark.slow
def test_no_partner_twice_and_sit_outs_in_turn(players, rounds):
    played = played_out(evening(players, rounds), Random(players))
    assert len(played.rounds) == rounds
    assert set(times(History(played.rounds).partners)) == {1}
    for number, round_ in enumerate(played.rounds, 1):
        assert sum(table.rests for table in round_.tables) == players % 4
        tables = [History(played.rounds[:number]).results[entrant] for entrant in played.active]
        assert max(tables) - min(tables) <= 1


@pytest.mark.parametrize(("players", "rounds"), [(8, 3), (14, 5), (16, 5), (40, 8), (130, 5)])
def test_with_room_enough_no_opponent_is_met_twice(players, rounds):
    played = played_out(evening(players, rounds), Random(players))
    assert set(times(History(played.rounds).met)) == {1}


@pytest.mark.parametrize("players", [16, 32, 64])
def test_in_the_second_round_the_pairs_at_each_table_have_as_many_wins(players):
    played = played_out(evening(players, 2), Random(players), rounds=1)
    wins = {line.entrant: line.wins for line in standings(played)}
    for table in draw(played).tables:
        assert len({sum(map(wins.get, side)) for side in table.sides}) == 1


def test_rounds_that_are_added_later_still_have_new_partners():
    for seed in range(5):
        played = played_out(evening(8, 4, seed=seed), Random(seed))
        for rounds in (5, 6, 7):
            played = played_out(evening(8, rounds, *played.rounds, seed=seed), Random(seed))
        assert times(History(played.rounds).partners) == {1: 56}


def test_partners_repeat_only_once_all_have_been_used():
    played = played_out(evening(4, 5), Random(1))
    assert set(times(History(played.rounds[:3]).partners)) == {1}
    assert set(times(History(played.rounds).partners)) == {1, 2}


def test_a_round_robin_gives_everyone_every_partner():
    played = played_out(evening(5, system="round-robin"), Random(1))
    assert times(History(played.rounds).partners) == {1: 20}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_people_come_go_and_sit_out(seed):
    random = Random(seed)
    played = played_out(with_entrant(evening(10, 6, seed=seed), 2, sits_out=(3,)), random, 2)
    played = played_out(with_latecomer(with_withdrawal(played, 1)), random)
    seated = [{e for t in r.tables if t.is_match for e in t.entrants} for r in played.rounds]
    assert [len(seated), 11 in seated[2], 2 in seated[2]] == [6, True, False]
    assert not any(1 in players for players in seated[2:])
    assert set(times(History(played.rounds).partners)) == {1}


def test_three_cannot_begin_and_an_evening_ends_when_three_are_left():
    with pytest.raises(Refused, match="too_few_for_partners"):
        draw(evening(3))
    assert draw(with_withdrawal(played_out(evening(4, 3), Random(1), 1), 1)) is None


def test_a_sit_out_counts_as_ones_own_average():
    played = evening(
        5,
        3,
        round_of(((1, 2, 3, 4), (16, 9)), out=[5]),
        round_of(((1, 3, 5, 4), (16, 10)), out=[2]),
        round_of(((1, 2, 4, 5), (16, 11)), out=[3]),
    )
    assert {line.entrant: (line.wins, line.score) for line in standings(played)} == {
        **{1: (3, 3), 2: (0, 0), 3: (1, Fraction(3, 2))},
        **{4: (1, 1), 5: (1, Fraction(3, 2))},
    }
    first = {line.entrant: line for line in standings(played.until(1))}
    assert [first[entrant].place for entrant in (1, 3, 5, 2, 4)] == [1, 1, 3, 4, 4]
    assert first[3].figures[TieBreak.DIFFERENCE] == 7
    assert first[2].figures[TieBreak.OPPONENTS] == 1


def test_asking_to_sit_out_earns_nothing_and_a_partners_forfeit_costs_nothing():
    rounds = round_of(((1, 2, 3, 4), (16, 9)), out=[5]), round_of(((1, 2, 4, 5), {4}), out=[3])
    played = with_entrant(evening(5, 2, *rounds), 3, sits_out=(2,))
    scores = {line.entrant: line.score for line in standings(played)}
    assert scores == {1: 2, 2: 1, 3: 1, 4: 0, 5: 2}
