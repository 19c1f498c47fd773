from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from referee import Refused
from referee.tournaments.draws import draw
from referee.tournaments.figures import placing_points
from referee.tournaments.records import Penalty, Table, TieBreak
from referee.tournaments.results import Upset, upset, with_result
from referee.tournaments.standings import standings
from tests.tournaments import (
    decided,
    played_out,
    round_of,
    tournament_of,
    with_entrant,
    with_lots,
    with_round,
    with_withdrawal,
)

H2H, DIFFERENCE = TieBreak.HEAD_TO_HEAD, TieBreak.DIFFERENCE


def places(tournament):
    return {line.entrant: line.place for line in standings(tournament)}


def line_of(tournament, entrant):
    return next(line for line in standings(tournament) if line.entrant == entrant)


@pytest.mark.parametrize(
    ("totals", "points"),
    [
        ([16, 9, 5, 1], [12, 8, 4, 0]),
        ([16, 9, 5], [12, 6, 0]),
        ([16, 5, 5], [12, 3, 3]),
        ([16, 9, 9, 1], [12, 6, 6, 0]),
        ([16, 5, 5, 5], [12, 4, 4, 4]),
    ],
)
def test_placing_points_average_six_at_any_table(totals, points):
    [table] = round_of(dict(enumerate(totals, 1))).tables
    assert placing_points(table) == dict(enumerate(points, 1))


def test_the_winner_places_first_even_on_a_lower_total():
    table = with_result(Table((1, 2, 3)), {1: 16, 2: 19, 3: 4}, set(), winner=1)
    assert placing_points(table) == {1: 12, 2: 6, 3: 0}


def test_level_leaders_on_paper_need_a_winner():
    with pytest.raises(Refused, match="winner_needed"):
        with_result(Table((1, 2)), {1: 16, 2: 16}, set())


CIRCLE = round_of({1: 16, 2: 0}, 3), round_of({2: 16, 3: 9}, 1), round_of({3: 16, 1: 9}, 2)


def test_a_circular_tie_falls_to_the_next_tie_break():
    tournament = tournament_of(3, "round-robin", *CIRCLE, tie_breaks=(H2H, DIFFERENCE))
    assert places(tournament) == {1: 1, 3: 2, 2: 3}
    assert line_of(tournament, 1).figures[H2H] == Fraction(1, 2)


def test_a_full_tie_shares_the_place():
    assert places(tournament_of(3, "round-robin", *CIRCLE, tie_breaks=(H2H,))) == {1: 1, 2: 1, 3: 1}


def test_the_order_of_tie_breaks_decides():
    played = round_of({1: 16, 2: 15}, {3: 16, 4: 0}), round_of({2: 16, 4: 0}, {3: 16, 1: 0})
    assert places(tournament_of(4, "swiss", *played, tie_breaks=(H2H, DIFFERENCE)))[1] == 2
    assert places(tournament_of(4, "swiss", *played, tie_breaks=(DIFFERENCE, H2H)))[1] == 3


def test_head_to_head_says_nothing_of_those_who_have_not_met():
    tournament = tournament_of(
        4, "swiss", round_of({1: 16, 2: 15}, {3: 16, 4: 0}), tie_breaks=(H2H,)
    )
    assert places(tournament) == {1: 1, 3: 1, 2: 3, 4: 3}
    assert line_of(tournament, 1).figures[H2H] is None


def test_byes_and_forfeits_are_wins_that_touch_no_tie_break():
    first = round_of({1: 16, 2: 10}, {3: 16, 4: 2}, 5)
    before = tournament_of(5, "swiss", first)
    after = tournament_of(5, "swiss", first, round_of({2: 0, 3: None}, {4: None, 5: None}, 1))
    assert {line.entrant: line.score for line in standings(after)} == {1: 2, 2: 1, 3: 1, 4: 0, 5: 1}
    for entrant in range(1, 6):
        old, new = line_of(before, entrant).figures, line_of(after, entrant).figures
        assert {**old, H2H: None} == {**new, H2H: None}


def test_opponents_count_by_the_share_of_matches_that_they_won():
    played = round_of({1: 16, 2: 0}, {3: 16, 4: 0}), round_of({1: 16, 3: 0}, {2: 16, 4: 0})
    tournament = tournament_of(4, "swiss", *played)
    assert line_of(tournament, 2).figures[TieBreak.OPPONENTS] == Fraction(1, 2)
    assert line_of(tournament.until(1), 2).figures[TieBreak.OPPONENTS] == 1


def test_a_penalty_lowers_the_score_but_not_the_wins():
    tournament = tournament_of(2, "swiss", round_of({1: 16, 2: 0}))
    line = line_of(replace(tournament, penalties=(Penalty(1, 2, "Late"),)), 1)
    assert (line.place, line.score, line.wins) == (2, -1, 1)


def test_those_beaten_in_one_knockout_round_share_a_place():
    semis, final = round_of({1: 16, 4: 0}, {2: 16, 3: 9}), round_of({1: 3, 2: 16})
    rounds = [round_._replace(knockout=True) for round_ in (semis, final)]
    assert places(tournament_of(4, "knockout", *rounds)) == {2: 1, 1: 2, 3: 3, 4: 3}


def test_a_changed_winner_upsets_only_a_knockout_that_has_gone_on():
    semis = round_of({1: 16, 4: 0}, {2: 16, 3: 9}, knockout=True)
    tournament = tournament_of(4, "knockout", semis, round_of({1: 3, 2: 16}, knockout=True))
    turned, closer = round_of({1: 0, 4: 16}, {1: 16, 4: 15}).tables
    assert upset(tournament, 0, 0, turned) == Upset(out=(1,), through=(4,))
    assert upset(tournament, 0, 0, closer) is None
    assert upset(tournament.until(1), 0, 0, turned) is None


def test_a_correction_before_the_cut_can_change_who_made_it():
    swiss, final = round_of({1: 16, 2: 0}, {3: 16, 4: 0}), round_of({1: 3, 3: 16}, knockout=True)
    tournament = tournament_of(4, "swiss", swiss, final, rounds=1, cut=2)
    assert upset(tournament, 0, 1, *round_of({3: 0, 4: 16}).tables) == Upset(out=(3,), through=(4,))


def test_a_finalist_who_withdraws_is_second():
    semis = round_of({1: 16, 4: 0}, {2: 16, 3: 9}, knockout=True)
    tournament = with_withdrawal(tournament_of(4, "knockout", semis, third_place=True), 2)
    tournament = with_round(tournament, decided(draw(tournament), Random(1)))
    assert (places(tournament)[1], places(tournament)[2]) == (1, 2)
    assert sorted(places(tournament).values()) == [1, 2, 3, 4]


LEVEL = round_of({1: 16, 2: 0}, {3: 16, 4: 0}, {5: 16, 6: 0})


def test_a_tie_at_the_cut_must_be_settled_and_then_decides_the_places():
    tournament = tournament_of(6, "swiss", LEVEL, rounds=1, cut=2)
    with pytest.raises(Refused, match="tie_at_the_cut"):
        draw(tournament)
    settled = with_lots(tournament)
    [final] = draw(settled).tables
    assert set(final.entrants) == {e for e, place in places(settled).items() if place == 1}
    assert draw(with_withdrawal(tournament, 3)).tables[0].entrants == (1, 5)


def test_lots_part_everyone_by_the_seed_alone():
    def order(seed, entrants=6):
        found = places(
            tournament_of(entrants, "swiss", LEVEL, tie_breaks=(TieBreak.LOTS,), seed=seed)
        )
        assert len(set(found.values())) == entrants
        return tuple(found)[:3]

    assert all(order(seed) == order(seed, entrants=7) for seed in range(20))
    assert len(set(map(order, range(40)))) == 6


@pytest.mark.parametrize("entrants", [5, 6])
def test_striking_out_leaves_the_wins_of_the_others_among_themselves(entrants):
    tournament = played_out(tournament_of(entrants, "round-robin"), Random(1), rounds=2)
    tournament = with_entrant(tournament, 1, withdrawn=True, struck_out=True)
    tournament = played_out(tournament, Random(2))
    tables = [t for r in tournament.rounds for t in r.tables if t.is_match and 1 not in t.entrants]
    for line in standings(tournament)[:-1]:
        assert (
            line.score == line.wins == sum(t.winner == line.entrant for t in tables) + entrants % 2
        )
        assert line.played == entrants - 2
    assert (places(tournament)[1], line_of(tournament, 1).score) == (entrants, 0)


def test_at_a_large_table_the_others_place_as_if_the_struck_one_had_not_played():
    tournament = tournament_of(4, "round-robin", round_of({1: 16, 2: 9, 3: 5, 4: 1}), table_size=4)
    lines = standings(with_entrant(tournament, 1, withdrawn=True, struck_out=True))
    assert {line.entrant: line.score for line in lines} == {2: 12, 3: 6, 4: 0, 1: 0}
