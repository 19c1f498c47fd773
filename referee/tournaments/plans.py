"""Seating by a design, for more rounds than seating by score can keep everyone apart for."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

from referee.tournaments.designs import design
from referee.tournaments.history import History
from referee.tournaments.records import Seats

Places = tuple[Seats, ...]
"""One round of a design. Its figures are places in a plan."""

FREE_ROUNDS = {
    3: (4, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11, 12, 13, 14, 15, 15, 16, 17, 18),
    4: (1, 3, 3, 3, 4, 5, 6, 6, 7, 7, 8, 9, 10, 10),
}
"""From three full tables up: the rounds in which seating by score is sure enough to repeat nobody.

They are measured, and `benchmarks.seatings` checks them.
"""


def free_rounds(places: int, size: int) -> int:
    """For a field that has a design."""
    return FREE_ROUNDS[size][places // size - 3]


def first_plan(field: Sequence[int], size: int, rounds: int) -> Seats:
    """Empty unless so many rounds need one. At tables of four, one place may stay empty."""
    plan = (*field, 0) if size == 4 and len(field) % 4 == 3 else tuple(field)
    most = min(rounds, len(design(len(plan), size)))
    return plan if most and most > free_rounds(len(plan), size) else ()


def plan_behind(first_round: Sequence[Seats], size: int, rounds: int) -> Seats:
    """Any one round at full tables can be taken for a design's first."""
    field = [entrant for seats in first_round for entrant in seats]
    plan = first_plan(field, size, rounds)
    if not plan or len(first_round) * size != len(plan) or max(map(len, first_round)) > size:
        return ()
    seated = (entrant for seats in first_round for entrant in (*seats, 0)[:size])
    places = (place for table in design(len(plan), size)[0] for place in table)
    return tuple(entrant for _, entrant in sorted(zip(places, seated, strict=True)))


def next_tables(
    plan: Seats, size: int, field: Sequence[int], scores: Mapping[int, int], history: History
) -> tuple[Seats, list[list[int]]] | None:
    """The design's unplayed round with the closest scores, without those who are not at hand.

    With it comes the plan, in which places may have been traded. None once the design is used up.
    """
    present = set(field)

    def tables(places: Places, plan: Seats) -> list[list[int]]:
        return [[plan[n] for n in table if plan[n] in present] for table in places]

    def pairs(places: Places, plan: Seats) -> list[tuple[int, int]]:
        return [pair for table in tables(places, plan) for pair in combinations(table, 2)]

    def repeats(places: Places) -> int:
        return sum(other in history.met[one] for one, other in pairs(places, plan))

    def distance(places: Places, plan: Seats) -> int:
        return sum((scores[one] - scores[other]) ** 2 for one, other in pairs(places, plan))

    def misfit(places: Places) -> int:
        return sum(len(table) < 3 for table in tables(places, plan))

    rounds = design(len(plan), size)
    played = [places for places in rounds if 2 * repeats(places) > len(pairs(places, plan))]
    if not (left := [places for places in rounds if places not in played]):
        return None
    best = min(left, key=lambda places: (repeats(places) + misfit(places), distance(places, plan)))
    if len(played) == history.rounds and not repeats(best) + misfit(best):
        empty = {n for n, entrant in enumerate(plan) if entrant not in present}
        trades = [trade for trade in _trades(played) if empty.isdisjoint(trade)]
        plan = _traded(plan, trades, lambda plan: distance(best, plan))
    return plan, tables(best, plan)


def _trades(played: Sequence[Places]) -> Iterator[dict[int, int]]:
    """Ways to trade places after which the played rounds are still rounds of the design."""
    where = defaultdict[int, list[int]](list)
    for places in played:
        for number, table in enumerate(places):
            for place in table:
                where[place].append(number)
    for one, other in combinations(where, 2):
        if where[one] == where[other]:
            yield {one: other, other: one}
    for n, places in enumerate(played):
        rest = {place: at[:n] + at[n + 1 :] for place, at in where.items()}
        for ours, theirs in combinations([sorted(t, key=rest.__getitem__) for t in places], 2):
            if [rest[place] for place in ours] == [rest[place] for place in theirs]:
                yield dict(zip(ours + theirs, theirs + ours, strict=True))


def _traded(plan: Seats, trades: Sequence[dict[int, int]], cost: Callable[[Seats], int]) -> Seats:
    least, before = cost(plan), None
    while least != before:
        before = least
        for trade in trades:
            other = tuple(plan[trade.get(place, place)] for place in range(len(plan)))
            if (its := cost(other)) < least:
                plan, least = other, its
    return plan
