"""A local search for rounds of foursomes, in which the first and third are partners.

Players are places in a list. A round lists only those who play, four by four.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

Counts = list[list[int]]
"""How often each two players have been partners, or opponents."""

MOST_TRIED, SWAPS_A_SEAT = 48, 1000
UPHILL = 6
"""A swap that makes things worse by one is taken once in so many times."""


class Search:
    def __init__(
        self, partnered: Counts, opposed: Counts, rounds: Sequence[list[int]], due: int
    ) -> None:
        """Beyond the `due` rounds, only partners count."""
        self.partnered, self.opposed = [[*row] for row in partnered], [[*row] for row in opposed]
        self.rounds, self.due = [[*seats] for seats in rounds], due
        seats_due = sum(map(len, rounds[:due]))
        self.fewest = _fewest(partnered, sum(map(len, rounds)) // 2), _fewest(opposed, seats_due)
        self.partners = self.opponents = 0
        """Each meeting counts as often as those two had met so before."""
        for number, seats in enumerate(self.rounds):
            for first in range(0, len(seats), 4):
                self._count(number, first, 1)

    @property
    def repeats(self) -> tuple[int, int]:
        return self.partners, self.opponents

    def lessen_repeats(self, random: Random, swaps: int, weight: int, start: int = 0) -> None:
        """Tries about so many `swaps`, from round `start` on, and keeps the best that it saw.

        It steers as if a repeated partner had the `weight` of so many repeated opponents.
        """
        places = [
            (n, s) for n in range(start, len(self.rounds)) for s in range(len(self.rounds[n]))
        ]
        least, best = self.repeats, [[*seats] for seats in self.rounds]
        resting: dict[tuple[int, int], int] = {}
        step = 0
        swaps = min(swaps, len(places) * SWAPS_A_SEAT)
        while swaps > 0 and least > self.fewest:
            number, seat = random.choice(places)
            swaps -= 1
            if not self._repeats_at(number, seat):
                continue
            seats, step = self.rounds[number], step + 1
            tried = random.sample(range(len(seats)), min(len(seats), MOST_TRIED))
            swaps -= len(tried)
            change, other = min(
                (
                    (partners * weight + opponents, other)
                    for other, partners, opponents in self._changes(number, seat, tried)
                    if resting.get((number, seats[other]), 0) < step
                ),
                key=lambda found: found[0],
                default=(0, seat),
            )
            if change <= 0 or random.random() * UPHILL ** min(change, 20) < 1:
                resting[number, seats[seat]] = step + 3
                self._swap(number, seat, other)
                if self.repeats < least:
                    least, best = self.repeats, [[*seats] for seats in self.rounds]
        self._go_back_to(best)

    def even_out(self, strengths: Sequence[int], random: Random) -> None:
        """The first round's tables, as far as that repeats nothing more."""
        seats, swapped = self.rounds[0], True
        while swapped:
            swapped = False
            for seat in range(len(seats)):
                if not _gap(seats, seat, strengths):
                    continue
                tried = random.sample(range(len(seats)), min(len(seats), MOST_TRIED))
                for other, *change in self._changes(0, seat, tried):
                    if change <= [0, 0] and _evens(seats, seat, other, strengths):
                        self._swap(0, seat, other)
                        swapped = True
                        break

    def _repeats_at(self, number: int, seat: int) -> bool:
        seats = self.rounds[number]
        player = seats[seat]
        opposed = self.opposed[player]
        return self.partnered[player][seats[seat ^ 2]] > 1 or (
            number < self.due and opposed[seats[seat ^ 1]] + opposed[seats[seat ^ 3]] > 2
        )

    def _changes(self, number: int, seat: int, tried: list[int]) -> Iterator[tuple[int, int, int]]:
        """What a swap with each other seat would add to the repeats of both kinds."""
        seats, partnered, opposed = self.rounds[number], self.partnered, self.opposed
        one, mate, left, right = (seats[seat ^ step] for step in (0, 2, 1, 3))
        counted, ours, against = number < self.due, partnered[one], opposed[one]
        for other in tried:
            if seat ^ other in (0, 2):
                continue
            two, its_mate = seats[other], seats[other ^ 2]
            theirs, facing = partnered[two], opposed[two]
            partners = ours[its_mate] + theirs[mate] - ours[mate] - theirs[its_mate] + 2
            if seat ^ other < 4:
                opponents = against[mate] + facing[its_mate] - against[its_mate] - facing[mate] + 2
            else:
                near, far = seats[other ^ 1], seats[other ^ 3]
                gained = against[near] + against[far] + facing[left] + facing[right]
                opponents = gained - against[left] - against[right] - facing[near] - facing[far] + 4
            yield other, partners, opponents * counted

    def _swap(self, number: int, seat: int, other: int) -> None:
        seats, tables = self.rounds[number], {seat & ~3, other & ~3}
        for first in tables:
            self._count(number, first, -1)
        seats[seat], seats[other] = seats[other], seats[seat]
        for first in tables:
            self._count(number, first, 1)

    def _go_back_to(self, rounds: list[list[int]]) -> None:
        for number, seats in enumerate(rounds):
            for first in range(0, len(seats), 4):
                self._count(number, first, -1)
                self.rounds[number][first : first + 4] = seats[first : first + 4]
                self._count(number, first, 1)

    def _count(self, number: int, first: int, step: int) -> None:
        a, b, c, d = self.rounds[number][first : first + 4]
        self.partners += _add(self.partnered, ((a, c), (b, d)), step)
        if number < self.due:
            self.opponents += _add(self.opposed, ((a, b), (b, c), (c, d), (d, a)), step)


def unevenness(seats: Sequence[int], strengths: Sequence[int]) -> int:
    return sum(_gap(seats, first, strengths) for first in range(0, len(seats), 4))


def _gap(seats: Sequence[int], seat: int, strengths: Sequence[int]) -> int:
    a, b, c, d = (strengths[seats[seat ^ step]] for step in range(4))
    return (a + c - b - d) ** 2


def _evens(seats: list[int], seat: int, other: int, strengths: Sequence[int]) -> bool:
    before = _gap(seats, seat, strengths) + _gap(seats, other, strengths)
    seats[seat], seats[other] = seats[other], seats[seat]
    after = _gap(seats, seat, strengths) + _gap(seats, other, strengths)
    seats[seat], seats[other] = seats[other], seats[seat]
    return after < before


def _fewest(counts: Counts, meetings: int) -> int:
    """The repeats that so many more would bring if they were spread perfectly."""
    if 4 * meetings + sum(map(sum, counts)) < len(counts) ** 2:
        return 0  # most have never met
    pairs = Counter(chain(*(row[:place] for place, row in enumerate(counts))))
    repeats = times = at_hand = 0
    while meetings:
        at_hand += pairs[times]
        repeats += times * min(meetings, at_hand)
        meetings, times = max(0, meetings - at_hand), times + 1
    return repeats


def _add(counts: Counts, pairs: Sequence[tuple[int, int]], step: int) -> int:
    added = 0
    for one, other in pairs:
        before = counts[one][other]
        counts[one][other] = counts[other][one] = before + step
        added += before if step > 0 else 1 - before
    return added
