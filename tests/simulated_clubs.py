"""Clubs whose members' true strengths are known, for judging the rating.

Members are numbered from the weakest to the strongest, who beats the weakest 7 times in 10.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from itertools import combinations
from math import exp, log
from random import Random
from statistics import mean
from typing import NamedTuple

from referee.clubs.outcomes import Outcome
from referee.clubs.ratings import SURE_AFTER
from referee.clubs.tallies import Tally

MEMBERS = range(1, 13)
CLIQUES = MEMBERS[:4], MEMBERS[4:8], MEMBERS[8:]
NEWCOMER = MEMBERS[-1] + 1
MATCHES_EACH = 100
IN_CLIQUES = 0.8
"""The share of matches that stay within one clique, in a club that has cliques."""

# A strength is the logarithm of the odds of winning, so only differences matter.
STEP = log(7 / 3) / (len(MEMBERS) - 1)
STRENGTHS = {member: member * STEP for member in MEMBERS}
STRENGTHS[NEWCOMER] = mean(STRENGTHS.values())


class Figures(NamedTuple):
    """Each is a share from 0 to 1."""

    by_rating: float
    """Of all twos of members, those whom the table puts in their true order."""
    by_win_share: float
    newcomer_tops: float
    """Of the clubs, those that an average newcomer leads after ten matches."""


def simulate(
    clubs: int, side_size: int, in_cliques: float = 0, each: int = MATCHES_EACH
) -> Figures:
    """The mean of so many `clubs`, in which a member plays about `each` matches."""
    figures = [_one_club(Random(seed), side_size, in_cliques, each) for seed in range(clubs)]
    return Figures(*map(mean, zip(*figures, strict=True)))


def _one_club(random: Random, side_size: int, in_cliques: float, each: int) -> Figures:
    seats = 2 * side_size
    outcomes = []
    for _ in range(each * len(MEMBERS) // seats):
        company = random.choice(CLIQUES) if random.random() < in_cliques else MEMBERS
        outcomes.append(_match(random, random.sample(company, seats)))
    tally = Tally().after(outcomes)
    places = {career.member: -place for place, career in enumerate(tally.ranked())}
    shares = {member: career.won / career.played for member, career in tally.careers.items()}

    for _ in range(SURE_AFTER):
        players = [NEWCOMER, *random.sample(MEMBERS, seats - 1)]
        tally = tally.after([_match(random, players)])
    leader = tally.ranked()[0].member
    return Figures(_in_true_order(places), _in_true_order(shares), float(leader == NEWCOMER))


def _match(random: Random, players: list[int]) -> Outcome:
    """A pair is as strong as the mean of its two."""
    sides = tuple(players[::2]), tuple(players[1::2])
    first, second = (sum(STRENGTHS[player] for player in side) / len(side) for side in sides)
    first_wins = random.random() < 1 / (1 + exp(second - first))
    places = (0, 1) if first_wins else (1, 0)
    return Outcome(0, datetime(2026, 1, 1, tzinfo=UTC), "kasino", sides, places)


def _in_true_order(figures: Mapping[int, float]) -> float:
    """Two members with the same figure count as half right."""
    marks = []
    for weaker, stronger in combinations(MEMBERS, 2):
        level = figures[weaker] == figures[stronger]
        marks.append(0.5 if level else float(figures[weaker] < figures[stronger]))
    return mean(marks)
