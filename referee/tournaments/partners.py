"""Drawn partners: a new one in every round.

In order: no partner twice, sit-outs shared evenly, few repeated opponents, evenly matched pairs.
A small field runs out of choices unless it looks ahead, so each round carries a plan for the rest.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, islice
from random import Random
from typing import NamedTuple

from referee.tournaments.foursomes import Counts, Search, unevenness
from referee.tournaments.history import History
from referee.tournaments.records import Round, Seats, Table, Tournament

PLAYERS = 4
MOST_PLANNED = 400
"""Seats in all the rounds that are looked at."""
SPARE_ROUNDS = 3
"""Where only so many more could have new partners, that is kept open, in case they are added."""
SWAPS = 60_000
FRESH_STARTS = 4
OTHER_SIT_OUTS = 40

Schedule = list[list[int]]


class _Draft(NamedTuple):
    faults: tuple[int, ...]
    """The gravest kind first."""
    rounds: Schedule
    perfect: bool
    """Nothing is repeated that any schedule could avoid."""


def rounds_with_new_partners(players: int) -> int:
    return players * (players - 1) // 2 // (players // PLAYERS * 2 or 1)


def partners_round(
    tournament: Tournament, strengths: Mapping[int, int], history: History, due: int, random: Random
) -> Round:
    """`strengths` has all who are still in, the strongest first. So many rounds are `due`."""
    field = list(strengths)
    draw = _Draw(tournament, field, [*strengths.values()], history, due, random)
    earlier = tournament.rounds[-1].plan if tournament.rounds else ()
    now, *later = (tuple(field[place] for place in seats) for seats in draw.best(earlier))
    foursomes = [now[first : first + PLAYERS] for first in range(0, len(now), PLAYERS)]
    tables = (Table(_from_the_dealer(seats, history), partners=True) for seats in foursomes)
    idle = {*field} - {*now, *tournament.sitting_out}
    resting = (Table((entrant,), rests=True) for entrant in field if entrant in idle)
    return Round((*tables, *resting), plan=tuple(chain(*later)))


def drawn_pairs(players: Sequence[int], seed: int) -> list[tuple[int, int]]:
    order = Random(f"{seed}/pairs").sample(players, len(players))
    return list(zip(order[::2], order[1::2], strict=True))


def _from_the_dealer(seats: Seats, history: History) -> Seats:
    first = seats.index(history.in_dealing_order(seats)[0])
    return seats[first:] + seats[:first]


class _Draw:
    def __init__(
        self,
        tournament: Tournament,
        field: list[int],
        strengths: list[int],
        history: History,
        due: int,
        random: Random,
    ) -> None:
        self.strengths, self.due, self.random = strengths, due, random
        self.place = {entrant: place for place, entrant in enumerate(field)}
        self.partnered, self.opposed = self._counts(history.partners), self._counts(history.met)
        self.idle = [history.rounds - history.results[entrant] for entrant in field]
        unused = sum(row.count(0) - 1 for row in self.partnered) // 2
        fresh = unused // (len(field) // PLAYERS * 2)
        ahead = min(fresh if fresh <= due + SPARE_ROUNDS else due, MOST_PLANNED // len(field))
        self.at_hand = [
            [self.place[e] for e in field if number not in tournament.by_id[e].sits_out]
            for number in range(history.rounds + 1, history.rounds + 1 + max(1, ahead))
        ]

    def best(self, plan: Seats) -> Schedule:
        best = self._by_strength(self._filled([])[0])
        if not best.perfect:
            best = min(best, self._searched(self._filled(self._planned(plan))))
        for _ in range(FRESH_STARTS if self.at_hand[1:] else 0):
            if not best.perfect:
                best = min(best, self._searched(self._filled([])))
        if best.faults[0]:  # a new partner matters more than whose turn it is to sit out
            best = min([best, *self._with_other_sit_outs()])
        return best.rounds

    def _by_strength(self, playing: list[int]) -> _Draft:
        """The next round is made even first, and the later ones are fitted around it."""
        ranked = sorted(playing)
        first = [ranked[seat ^ (seat >> 1 & 1)] for seat in range(len(ranked))]  # 1 + 4 v 2 + 3
        search = Search(self.partnered, self.opposed, [first], 1)
        search.lessen_repeats(self.random, SWAPS // 2, weight=8)
        search.even_out(self.strengths, self.random)
        if self.at_hand[1:]:
            search = Search(self.partnered, self.opposed, self._filled(search.rounds), self.due)
            search.lessen_repeats(self.random, SWAPS // 2, weight=4, start=1)
        return self._judged(search)

    def _planned(self, plan: Seats) -> Schedule:
        """What is left of the last round's plan, as far as its players are still at hand."""
        waiting, rounds = (self.place.get(entrant, -1) for entrant in plan), []
        for at_hand in self.at_hand:
            seats = list(islice(waiting, seated := len(at_hand) // PLAYERS * PLAYERS))
            if len({*seats} & {*at_hand}) < seated:
                break
            rounds.append(seats)
        return rounds

    def _searched(self, rounds: Schedule) -> _Draft:
        search = Search(self.partnered, self.opposed, rounds, self.due)
        search.lessen_repeats(self.random, SWAPS, weight=2)
        if search.partners:
            search.lessen_repeats(self.random, SWAPS // 2, weight=6)
        search.even_out(self.strengths, self.random)
        return self._judged(search)

    def _with_other_sit_outs(self) -> Iterator[_Draft]:
        at_hand = self.random.sample(self.at_hand[0], len(self.at_hand[0]))
        turns = combinations(sorted(at_hand, key=self.idle.__getitem__), len(at_hand) % PLAYERS)
        for out in islice(turns, OTHER_SIT_OUTS if len(self.idle) ** 2 < MOST_PLANNED else 0):
            search = Search(self.partnered, self.opposed, [[p for p in at_hand if p not in out]], 1)
            search.lessen_repeats(self.random, SWAPS // OTHER_SIT_OUTS, weight=8)
            if not search.partners:
                yield self._judged(search)

    def _filled(self, rounds: Schedule) -> Schedule:
        """With the rounds that follow these, in which those who have played most sit out."""
        rounds, idle = list(rounds), self.idle
        for number, at_hand in enumerate(self.at_hand):
            if number == len(rounds):
                turns = sorted(self.random.sample(at_hand, len(at_hand)), key=idle.__getitem__)
                playing = turns[len(at_hand) % PLAYERS :]
                rounds.append(self.random.sample(playing, len(playing)))
            idle = _idle_after(idle, rounds[number])
        return rounds

    def _judged(self, search: Search) -> _Draft:
        now, in_turn = search.rounds[0], self._filled([])[0]
        again = sum(self.partnered[player][now[seat ^ 2]] for seat, player in enumerate(now))
        out_of_turn = sum(self.idle[p] for p in in_turn) - sum(self.idle[p] for p in now)
        faults = again, search.partners, out_of_turn, search.opponents
        perfect = search.repeats == search.fewest and not out_of_turn
        return _Draft((*faults, unevenness(now, self.strengths)), search.rounds, perfect)

    def _counts(self, meetings: Mapping[int, Mapping[int, int]]) -> Counts:
        counts = [[0] * len(self.place) for _ in self.place]
        for entrant, place in self.place.items():
            for other, times in meetings[entrant].items():
                if other in self.place:
                    counts[place][self.place[other]] = times
        return counts


def _idle_after(idle: list[int], seats: list[int]) -> list[int]:
    playing = set(seats)
    return [times + (place not in playing) for place, times in enumerate(idle)]
