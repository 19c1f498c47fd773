"""What earlier rounds mean for the next draw."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import permutations

from referee.tournaments.records import Round, Seats


class History:
    def __init__(self, rounds: Sequence[Round]) -> None:
        self.met: defaultdict[int, Counter[int]] = defaultdict(Counter)
        """Being drawn together counts, even if one of the two stayed away."""
        self.partners: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.byes: Counter[int] = Counter()
        self.results: Counter[int] = Counter()
        """Tables and byes."""
        self.first_deals: Counter[int] = Counter()
        """Twelfths of a first deal beyond a fair share."""
        self.rounds = len(rounds)
        for table in (table for round_ in rounds for table in round_.tables):
            if table.is_bye:
                self.byes[table.entrants[0]] += 1
            if not table.rests:
                self.results.update(table.entrants)
            for one, other in permutations(table.entrants, 2):
                together = table.partners and other in table.side_of(one)
                (self.partners if together else self.met)[one][other] += 1
            if len(present := table.present) > 1:
                present = table.entrants if table.partners else present
                self.first_deals[present[0]] += 12
                self.first_deals.subtract(dict.fromkeys(present, 12 // len(present)))

    def rematch(self, seats: Seats) -> bool:
        return any(other in self.met[one] for one, other in permutations(seats, 2))

    def partners_again(self, seats: Seats) -> bool:
        return any(seats[seat + 2] in self.partners[seats[seat]] for seat in (0, 1))

    def in_dealing_order(self, seats: Iterable[int]) -> Seats:
        return tuple(sorted(seats, key=self.first_deals.__getitem__))

    def idle(self, entrant: int) -> int:
        """Byes, but whoever has missed a round has had one, and a latecomer came to play."""
        missed = self.results[entrant] < self.rounds
        return self.byes[entrant] + missed + (missed and not self.results[entrant]) * self.rounds

    def next_bye(self, best_first: list[int]) -> int:
        """The lowest-placed of those who have been idle least."""
        return min(reversed(best_first), key=self.idle)

    def as_if_met(self, entrants: Iterable[int]) -> "History":
        other = deepcopy(self)
        for one, two in permutations(entrants, 2):
            other.met[one][two] += 1
        return other
