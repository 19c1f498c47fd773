from datetime import UTC, date, datetime, timedelta

import pytest

from referee.clubs.leagues import best_evenings_in, leaders, league_of, nights_of
from referee.clubs.outcomes import Outcome

FIRST = datetime(2025, 1, 2, 18, tzinfo=UTC)


def win(day, winner, loser, **more):
    at = FIRST + timedelta(days=day)
    return Outcome(0, at, "kasino", ((winner,), (loser,)), (0, 1), **more)


def league(outcomes, best=None):
    return [(line.place, line.member, line.total) for line in league_of(nights_of(outcomes), best)]


def test_a_day_is_an_evening_and_so_is_a_tournament_or_a_night_that_runs_late():
    outcomes = [
        win(0, 1, 2),
        win(0, 1, 2, tournament=5),
        win(0, 1, 2, evening=1),
        win(1, 1, 2, evening=1),
        win(1, 1, 2, tournament=5),
        win(1, 1, 2),
    ]
    assert [(one.day, one.tournament, len(one.outcomes)) for one in nights_of(outcomes)] == [
        (date(2025, 1, 2), None, 3),
        (date(2025, 1, 2), 5, 2),
        (date(2025, 1, 3), None, 1),
    ]


def test_counting_the_best_evenings_lets_one_who_comes_seldom_win():
    every_week = [win(7 * week, 1, None) for week in range(5)]
    twice = [win(7 * week, 2, None) for week in (0, 0, 3, 3)]
    assert league(every_week + twice) == [(1, 1, 5), (2, 2, 4)]
    assert league(every_week + twice, best=2) == [(1, 2, 4), (2, 1, 2)]
    assert league_of(nights_of(every_week), 2)[0].dropped == {2, 3, 4}


def test_level_leaders_are_parted_by_win_share_and_otherwise_share_the_title():
    level = [win(0, 1, 3), win(0, 2, 3)]
    assert league(level) == [(1, 1, 1), (1, 2, 1), (3, 3, 0)]
    assert leaders(league_of(nights_of(level), None)) == [1, 2]
    assert leaders(league_of(nights_of([*level, win(7, None, 1)]), None)) == [2]


def test_nobody_is_champion_without_a_win():
    assert leaders(league_of(nights_of([win(0, None, 1)]), None)) == []


@pytest.mark.parametrize(("season", "best"), [(2022, None), (2023, 10), (2024, 10), (2026, None)])
def test_a_number_of_evenings_holds_until_the_next(season, best):
    assert best_evenings_in(season, {2023: 10, 2025: None}) == best
