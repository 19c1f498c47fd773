from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import Refused
from referee.formats.tournaments import Export, read_export, write_export
from referee.tournaments.designs import design
from referee.tournaments.draws import draw, is_over, swapped
from referee.tournaments.hall import must_move
from referee.tournaments.history import History
from referee.tournaments.records import System
from referee.tournaments.seating import table_sizes
from referee.tournaments.standings import standings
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


def tables_of(tournament):
    return [table for round_ in tournament.rounds for table in round_.tables]


def meetings(tournament):
    return Counter(frozenset(p) for t in tables_of(tournament) for p in combinations(t.entrants, 2))


def seats(round_):
    return [set(table.entrants) for table in round_.tables]


@hypothesis.settings(max_examples=150)
@given(
    st.sampled_from(System),
    st.sampled_from([2, 2, 3, 4]),
    st.integers(2, 13),
    st.sampled_from([None, 2, 4, 5]),
    st.integers(0, 10**6),
)
def test_any_tournament_runs_to_its_end_through_comings_and_goings(
    system, size, entrants, cut, seed
):
    random = Random(seed)
    cut = None if system is System.KNOCKOUT else cut
    tournament = tournament_of(
        entrants, system, table_size=size, cut=cut, third_place=True, seed=seed
    )
    while round_ := draw(tournament := with_lots(tournament)):
        assert not is_over(tournament)
        assert round_ == draw(tournament)
        drawn = [entrant for table in round_.tables for entrant in table.entrants]
        assert len(drawn) == len(set(drawn))
        assert set(drawn) <= set(tournament.active)
        assert round_.knockout or len(drawn) == len(tournament.active)
        tournament = with_round(tournament, decided(round_, random, forfeits=0.05))
        before = [(line.entrant, line.score, line.figures) for line in standings(tournament)]
        if len(tournament.rounds) < 8 and random.random() < 0.4:
            tournament = with_withdrawal(
                tournament, random.choice(tournament.entrants).id, random.random() < 0.7
            )
        assert [
            (line.entrant, line.score, line.figures) for line in standings(tournament)
        ] == before
        if len(tournament.rounds) < 4 and not round_.knockout and random.random() < 0.3:
            tournament = with_latecomer(tournament)
        assert len(tournament.rounds) < 60
    assert is_over(tournament)
    lines = standings(tournament)
    assert sum(line.wins for line in lines) == sum(
        t.winner is not None for t in tables_of(tournament)
    )
    assert all(line.place == 1 + sum(o.place < line.place for o in lines) for line in lines)
    assert read_export(write_export(Export("Cup", tournament, {}))).tournament == tournament
    if system is System.ROUND_ROBIN and size == 2 and not cut:
        assert set(meetings(tournament).values()) == {1}


@pytest.mark.parametrize("entrants", range(3, 17))
@pytest.mark.parametrize("seed", range(6))
def test_a_swiss_looks_ahead_so_that_nobody_meets_twice(entrants, seed):
    rounds = entrants - 1 + entrants % 2
    tournament = played_out(tournament_of(entrants, rounds=rounds, seed=seed), Random(seed))
    assert len(tournament.rounds) == rounds
    assert set(meetings(tournament).values()) == {1}
    assert set(History(tournament.rounds).byes.values()) <= {1}


def test_an_unavoidable_rematch_is_paired_all_the_same():
    tournament = played_out(tournament_of(4, rounds=6), Random(1))
    assert set(meetings(tournament).values()) == {2}


def test_no_rematch_outranks_closeness():
    tournament = tournament_of(4, "swiss", round_of({1: 16, 2: 0}, {3: 16, 4: 0}))
    tournament = with_round(tournament, round_of({1: 16, 3: 0}, {2: 16, 4: 0}))
    assert seats(draw(tournament)) == [{1, 4}, {2, 3}]


@pytest.mark.parametrize("entrants", [31, 101])
def test_a_large_swiss_pairs_like_with_like_and_gives_the_bye_to_the_lowest(entrants):
    tournament, random = tournament_of(entrants, rounds=6), Random(entrants)
    while round_ := draw(tournament):
        lines, byes = (
            {line.entrant: line for line in standings(tournament)},
            History(tournament.rounds).byes,
        )
        [bye] = round_.tables[-1].entrants
        assert lines[bye].place == max(line.place for e, line in lines.items() if not byes[e])
        gaps = [
            abs(lines[t.entrants[0]].score - lines[t.entrants[-1]].score) for t in round_.tables
        ]
        assert sum(gaps) <= len(tournament.rounds) + 2
        tournament = with_round(tournament, decided(round_, random))
    assert set(meetings(tournament).values()) == {1}
    assert max(map(abs, History(tournament.rounds).first_deals.values())) <= 12


def test_another_seed_gives_another_draw():
    assert draw(tournament_of(16, seed=1)) != draw(tournament_of(16, seed=2))


def test_a_draw_with_results_missing_names_the_tables():
    tournament = tournament_of(6)
    first = draw(tournament)
    done = decided(first, Random(1)).tables[1]
    with pytest.raises(Refused) as refusal:
        draw(
            with_round(tournament, first._replace(tables=(first.tables[0], done, first.tables[2])))
        )
    assert refusal.value.faults[0].values == {"number": 1, "tables": [1, 3]}


@pytest.mark.parametrize("entrants", range(2, 14))
def test_a_round_robin_is_complete_and_even(entrants):
    tournament = played_out(tournament_of(entrants, "round-robin"), Random(1))
    history = History(tournament.rounds)
    assert len(tournament.rounds) == entrants - 1 + entrants % 2
    assert list(meetings(tournament).values()) == [1] * (entrants * (entrants - 1) // 2)
    assert list(history.byes.values()) == [1] * (entrants % 2 * entrants)
    assert max(map(abs, history.first_deals.values())) <= 6


def test_a_round_robin_follows_a_swap_in_its_first_round():
    tournament = tournament_of(8, "round-robin")
    first = draw(tournament)
    one, other = first.tables[0].entrants[0], first.tables[2].entrants[1]
    tables = tuple(t._replace(entrants=swapped(t.entrants, one, other)) for t in first.tables)
    tournament = with_round(tournament, decided(first._replace(tables=tables), Random(1)))
    assert len(played_out(tournament, Random(1)).rounds) == 7


@pytest.mark.parametrize("entrants", [5, 6])
def test_whoever_stays_in_a_round_robin_gets_as_many_results_as_the_others(entrants):
    tournament = played_out(tournament_of(entrants, "round-robin"), Random(1), rounds=2)
    tournament = played_out(with_withdrawal(tournament, 1), Random(1))
    results = History(tournament.rounds).results
    assert {results[entrant] for entrant in tournament.active} == {5}


@pytest.mark.parametrize("entrants", [4, 5])
def test_a_latecomer_meets_everyone_in_a_round_robin_and_all_get_one_bye(entrants):
    tournament = played_out(tournament_of(entrants, "round-robin"), Random(1), rounds=2)
    tournament = played_out(with_latecomer(tournament), Random(1))
    assert len(meetings(tournament)) == (entrants + 1) * entrants // 2
    assert History(tournament.rounds).byes == dict.fromkeys(tournament.active, 1)


@pytest.mark.parametrize(
    ("entrants", "wanted", "sizes"),
    [(10, 4, [4, 3, 3]), (10, 3, [4, 3, 3]), (9, 4, [3, 3, 3]), (8, 3, [4, 4]), (5, 3, [4])],
)
def test_table_sizes_are_mixed(entrants, wanted, sizes):
    assert table_sizes(entrants, wanted) == sizes


@pytest.mark.parametrize(("entrants", "size", "rounds"), [(9, 3, 4), (16, 4, 3), (40, 4, 5)])
@pytest.mark.parametrize("seed", range(4))
def test_large_tables_avoid_repeat_meetings(entrants, size, rounds, seed):
    tournament = tournament_of(entrants, table_size=size, rounds=rounds, seed=seed)
    assert set(meetings(played_out(tournament, Random(seed))).values()) == {1}


def test_the_sit_out_rotates():
    tournament = played_out(tournament_of(5, table_size=4, rounds=5), Random(1))
    assert History(tournament.rounds).byes == dict.fromkeys(range(1, 6), 1)


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("entrants", [3, 5, 7, 10, 16])
def test_a_round_robin_at_large_tables_ends_when_all_have_met(entrants, size):
    tournament = played_out(tournament_of(entrants, "round-robin", table_size=size), Random(1))
    assert len(meetings(tournament)) == entrants * (entrants - 1) // 2
    assert len(tournament.rounds) <= entrants


def test_a_knockout_gives_its_byes_to_the_top_seeds():
    assert seats(draw(tournament_of(6, "knockout"))) == [{1}, {4, 5}, {2}, {3, 6}]


def test_a_third_place_match_settles_the_first_four_places():
    tournament = tournament_of(4, "knockout", third_place=True)
    tournament = with_round(tournament, round_of({1: 16, 4: 0}, {2: 0, 3: 16}, knockout=True))
    last = draw(tournament)
    assert seats(last) == [{1, 3}, {2, 4}]
    final, third = round_of({1: 0, 3: 16}, {2: 0, 4: 16}).tables
    tournament = with_round(
        tournament, last._replace(tables=(final, third._replace(third_place=True)))
    )
    assert [(line.entrant, line.place) for line in standings(tournament)] == [
        *((3, 1), (1, 2), (4, 3), (2, 4))
    ]
    assert draw(tournament) is None


def test_a_double_forfeit_gives_the_next_opponent_a_bye():
    semis = round_of({1: None, 4: None}, {2: 16, 3: 0}, knockout=True)
    assert seats(draw(tournament_of(4, "knockout", semis))) == [{2}]


def test_the_cut_passes_over_whoever_has_withdrawn():
    tournament = played_out(tournament_of(9, rounds=3, cut=4), Random(1), rounds=3)
    top = [line.entrant for line in standings(tournament)]
    assert seats(draw(with_withdrawal(tournament, top[1]))) == [{top[0], top[4]}, {top[2], top[3]}]


@pytest.mark.parametrize(
    ("entrants", "size", "rounds"), [(16, 4, 5), (20, 4, 5), (24, 4, 6), (32, 4, 8), (15, 3, 7)]
)
def test_a_full_field_never_meets_twice_where_a_design_is_known(entrants, size, rounds):
    for seed in range(20):
        tournament = tournament_of(entrants, table_size=size, rounds=rounds, seed=seed)
        assert set(meetings(played_out(tournament, Random(seed))).values()) == {1}


@pytest.mark.parametrize(
    ("entrants", "size"), [(n, size) for size in (3, 4) for n in range(65) if design(n, size)]
)
@pytest.mark.slow
def test_every_design_is_played_to_its_end(entrants, size):
    tournament = tournament_of(entrants, table_size=size, rounds=len(design(entrants, size)))
    assert set(meetings(played_out(tournament, Random(1))).values()) == {1}


def test_a_design_is_used_only_when_needed_and_still_seats_the_winners_together():
    assert not draw(tournament_of(16, table_size=4, rounds=3)).plan
    tournament = played_out(tournament_of(16, table_size=4, rounds=5), Random(1), rounds=1)
    second = draw(tournament)
    assert second.plan
    assert seats(second)[0] == {table.winner for table in tournament.rounds[0].tables}


def test_a_round_robin_of_sixteen_at_tables_of_four_takes_five_rounds():
    assert len(played_out(tournament_of(16, "round-robin", table_size=4), Random(1)).rounds) == 5


@pytest.mark.parametrize("leaves_after", range(5))
def test_a_design_carries_on_when_someone_leaves(leaves_after):
    tournament = played_out(tournament_of(16, table_size=4, rounds=5), Random(1), leaves_after)
    tournament = played_out(with_withdrawal(tournament, 7), Random(1))
    assert (len(tournament.rounds), set(meetings(tournament).values())) == (5, {1})


@pytest.mark.parametrize(("entrants", "size"), [(4, 2), (8, 2), (30, 2), (4, 4)])
def test_a_latecomer_gets_no_bye_at_once(entrants, size):
    for seed in range(10):
        tournament = tournament_of(entrants, table_size=size, rounds=4, seed=seed)
        tournament = with_latecomer(played_out(tournament, Random(seed), rounds=1 + seed % 2))
        assert {entrants + 1} not in seats(draw(tournament))


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("system", ["swiss", "round-robin"])
@pytest.mark.parametrize("entrants", [6, 9])
def test_sitting_out_brings_nothing_and_a_round_robin_makes_it_up(system, size, entrants):
    tournament = with_entrant(tournament_of(entrants, system, table_size=size), 1, sits_out=(1, 3))
    tournament = played_out(tournament, Random(1))
    own = [table for table in tables_of(tournament) if 1 in table.entrants]
    assert [table.rests for table in own[:3]] == [True, False, True]
    assert system == "swiss" or len(meetings(tournament)) == entrants * (entrants - 1) // 2


@pytest.mark.parametrize("system", System)
@pytest.mark.parametrize("size", [2, 4])
def test_a_fixed_table_is_kept_unless_two_must_meet(system, size):
    tournament = tournament_of(24, system, table_size=size, rounds=3)
    tournament = with_entrant(with_entrant(tournament, 1, fixed_table=2), 2, fixed_table=40)
    tournament = played_out(tournament, Random(1))
    for round_ in tournament.rounds:
        numbers = [number for number, _ in round_.numbered()]
        assert len(set(numbers)) == len(numbers)
        together = any({1, 2} <= table for table in seats(round_))
        assert list(must_move(round_, tournament)) == [2] * together
        assert not (together and system is System.SWISS)
    assert read_export(write_export(Export("Cup", tournament, {}))).tournament == tournament


@pytest.mark.parametrize("seed", range(5))
def test_fixed_tables_cost_no_rematch(seed):
    tournament = tournament_of(6, rounds=4, seed=seed)
    for entrant in (1, 2, 3):
        tournament = with_entrant(tournament, entrant, fixed_table=entrant)
    met = meetings(played_out(tournament, Random(seed)))
    assert list(met.values()) == [1] * 12


@pytest.mark.parametrize(("entrants", "size", "rounds"), [(16, 4, 5), (15, 4, 5), (15, 3, 7)])
def test_rounds_that_are_added_after_the_first_repeat_nobody(entrants, size, rounds):
    begun = played_out(tournament_of(entrants, table_size=size, rounds=1), Random(1))
    longer = replace(begun, settings=replace(begun.settings, rounds=rounds))
    met = meetings(played_out(longer, Random(1)))
    assert list(met.values()) == [1] * (entrants * (entrants - 1) // 2)
