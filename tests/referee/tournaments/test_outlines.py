from random import Random

import pytest

from referee.tournaments.draws import draw
from referee.tournaments.groups import with_groups
from referee.tournaments.outlines import outline, usual_groups
from tests.tournaments import decided, tournament_of, with_lots, with_round

KINDS = [
    ("swiss", {"drawn_partners": True, "rounds": 2}),
    ("round-robin", {"groups": 2, "cut": 4}),
    ("swiss", {}),
    ("swiss", {"table_size": 4, "cut": 6}),
    ("round-robin", {}),
    ("knockout", {}),
    ("knockout", {"table_size": 3}),
]


@pytest.mark.parametrize(("system", "settings"), KINDS)
def test_the_rounds_and_tables_are_those_that_get_played(system, settings):
    for entrants in (4, 5, 7, 9, 12, 17):
        played = with_groups(tournament_of(entrants, system, **settings))
        while round_ := draw(played := with_lots(played)):
            played = with_round(played, decided(round_, Random(entrants)))
        tables = max(len(round_.numbers()) for round_ in played.rounds)
        assert outline(played.settings, entrants)[:2] == (len(played.rounds), tables), entrants


def test_the_time_follows_the_deals_the_clock_and_a_best_of_three():
    def minutes(**settings):
        return outline(tournament_of(4, "knockout", **settings).settings, 4).minutes

    assert minutes(deals=4) == 28 + 5 + 28
    assert minutes(deals=4, minutes=10) == 32
    assert minutes(deals=4, best_of=3, final_only=True) == 28 + 5 + 70


def test_groups_have_about_four_or_more():
    assert list(map(usual_groups, (4, 8, 13, 14, 16, 27, 32))) == [2, 2, 2, 4, 4, 4, 8]
