"""Who plays whom next, so that sitting out, partners and opponents even out over an evening."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import combinations, permutations
from random import Random
from typing import NamedTuple

from referee.clubs.outcomes import Members
from referee.tournaments.foursomes import Search
from referee.tournaments.history import History
from referee.tournaments.matching import cheapest_matching
from referee.tournaments.seating import seat, table_sizes

PRESENT = range(2, 65)
TABLES = range(1, PRESENT[-1] // 2 + 1)
MOST_AHEAD, SWAPS, TRIES = 9, 20_000, 30
SEATING_STEPS = 50_000
"""Fewer than a tournament's draw may take, as every phone's page works the proposal out."""

LineUp = tuple[tuple[int, ...], ...]
"""The sides of one table."""


class Way(StrEnum):
    PAIRS = "pairs"
    ALONE = "alone"
    """Three or four to a table."""
    TWOS = "twos"


class Evening(NamedTuple):
    number: int = 0
    present: tuple[int, ...] = ()
    way: Way = Way.PAIRS
    tables: int | None = None
    """At most, as there may be only so many packs."""
    left: tuple[int, ...] = ()
    """Those who were here and have gone."""


class Sitting(NamedTuple):
    """A match of the evening, finished or not."""

    members: Members
    aside: tuple[int, ...] = ()
    """Those whose turn it was to sit out, or to play at a smaller table, when it began."""


class Proposal(NamedTuple):
    tables: list[LineUp]
    aside: tuple[int, ...]

    def sitting_out(self) -> list[int]:
        playing = {player for sides in self.tables for side in sides for player in side}
        return [player for player in self.aside if player not in playing]


def propose(free: Sequence[int], way: Way, tables: int | None, past: Sequence[Sitting]) -> Proposal:
    """For those who are `free`, at no more than so many `tables`. It is the same every time."""
    most, random = TABLES[-1] if tables is None else tables, Random(len(past))
    if len(free) < 2 or most < 1:
        return Proposal([], ())
    in_pairs, history = way is Way.PAIRS and len(free) >= 4, _history(past)
    if in_pairs or way is Way.TWOS:
        size = 4 if in_pairs else 2
        seats = size * min(most, len(free) // size)
    else:
        seats = sum(table_sizes(min(len(free), 4 * most), 4))
    turns = _turns(free, len(free) - seats, past, history, random)
    aside, playing = tuple(turns[:-seats]), turns[-seats:]
    if in_pairs:
        line_ups = _pairs(turns, len(aside), history, random)
        smaller = [tuple(zip(aside))] if len(line_ups) < most and aside[1:] else []
        return Proposal([*line_ups, *smaller], aside)
    if way is Way.TWOS:
        drawn = _twos(playing, history)
    else:
        drawn = seat(playing, dict.fromkeys(playing, 0), history, 4, random, SEATING_STEPS)
    return Proposal([tuple(zip(history.in_dealing_order(one))) for one in drawn], aside)


def _turns(
    free: Sequence[int], aside: int, past: Sequence[Sitting], history: History, random: Random
) -> list[int]:
    """The first are those who have sat out least, against their share while they were here."""
    balance, played, last = defaultdict[int, Fraction](Fraction), Counter[int](), set[int]()
    for playing, last in _rounds(past):
        played.update(playing)
        for player in (here := playing | last):
            balance[player] += (player in last) - Fraction(len(last), len(here))
    last = last if 2 * aside < len(free) else set()  # or the same two halves would alternate

    def rank(player: int) -> tuple[object, ...]:
        return player not in balance, player in last, balance.get(player, 0), -played[player]

    def meetings(order: list[int]) -> int:
        pairs = combinations(order[aside:], 2)
        return sum((history.met[a][b] + history.partners[a][b]) ** 2 for a, b in pairs)

    return min(
        (sorted(random.sample(free, len(free)), key=rank) for _ in range(TRIES)), key=meetings
    )


def _rounds(past: Sequence[Sitting]) -> list[tuple[set[int], set[int]]]:
    """Who played and who was set aside. Of tables that began together, the first says who was."""
    rounds: list[tuple[set[int], set[int]]] = []
    for sitting in past:
        players = {player for side in sitting.members for player in side if player}
        if sitting.aside or not rounds or players & rounds[-1][0]:
            rounds.append((set(), set(sitting.aside)))
        rounds[-1][0].update(players)
    return rounds


def _history(past: Sequence[Sitting]) -> History:
    history = History(())
    for sitting in past:
        sides = {player: side for side in sitting.members for player in side if player}
        for one, other in permutations(sides, 2):
            (history.partners if other in sides[one] else history.met)[one][other] += 1
        history.first_deals.update(list(sides)[:1])
    return history


def _pairs(turns: list[int], aside: int, history: History, random: Random) -> list[LineUp]:
    """It looks as far ahead as there are new partners, or the last could be out of reach."""
    count = len(turns)
    partnered, opposed = (
        [[met[one][other] for other in turns] for one in turns]
        for met in (history.partners, history.met)
    )
    times = Counter(partnered[one][other] for one, other in combinations(range(count), 2))
    ahead = max(1, min(MOST_AHEAD, times[min(times)] // ((count - aside) // 2)))
    rounds = [[(n * aside + p) % count for p in range(aside, count)] for n in range(ahead)]
    search = Search(partnered, opposed, [random.sample(one, len(one)) for one in rounds], ahead)
    for weight in (2, 8):
        search.lessen_repeats(random, SWAPS, weight)
    seats = [turns[place] for place in search.rounds[0]]
    line_ups: list[LineUp] = []
    for first in range(0, len(seats), 4):
        table = seats[first : first + 4]
        dealer = table.index(history.in_dealing_order(table)[0])
        a, b, c, d = table[dealer:] + table[:dealer]
        line_ups.append(((a, c), (b, d)))
    return line_ups


def _twos(playing: list[int], history: History) -> list[tuple[int, ...]]:
    places = combinations(range(len(playing)), 2)
    edges = [(a, b, history.met[playing[a]][playing[b]] ** 2) for a, b in places]
    return [(playing[a], playing[b]) for a, b in cheapest_matching(len(playing), edges)]
