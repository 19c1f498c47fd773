"""Seating at tables of three or four."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, combinations, count, islice, product
from random import Random

from referee.cards import without
from referee.tournaments.history import History
from referee.tournaments.records import Seats

NEIGHBOURS = 8
"""How many tables up and down the standings a swap is looked for."""
SMALL_FIELD = 64
MOST_STEPS = 300_000
FRESH_STARTS = 400
"""Divided by the size of the field: small ones have the most dead ends and cost the least."""


def table_sizes(entrants: int, wanted: int) -> list[int]:
    """As many of the wanted size as go, the rest of the other. Of five, one sits out."""
    if entrants in (2, 5):
        return [min(entrants, 4)]
    other = 7 - wanted
    odd = next(n for n in range(4) if (entrants - n * other) % wanted == 0)
    return sorted([wanted] * ((entrants - odd * other) // wanted) + [other] * odd, reverse=True)


def seat(
    field: Sequence[int],
    scores: Mapping[int, int],
    history: History,
    size: int,
    random: Random,
    most_steps: int = MOST_STEPS,
) -> list[Seats]:
    """Fewest repeat meetings first, then closest scores. `field` is in the order of standings.

    `most_steps` limits the search for a seating with no repeat at all.
    """
    sizes = table_sizes(len(field), size)
    sitting_out = [(history.next_bye(list(field)),)] if sum(sizes) < len(field) else []
    field = [entrant for entrant in field if (entrant,) not in sitting_out]
    spread = max(scores.values()) - min(scores.values())
    repeat = (spread**2 + 1) * 2 * len(field)

    def cost(one: int, other: int) -> int:
        return history.met[one].get(other, 0) ** 2 * repeat + (scores[one] - scores[other]) ** 2

    def total(tables: list[list[int]]) -> int:
        return sum(cost(*pair) for table in tables for pair in combinations(table, 2))

    def improved(order: Sequence[int]) -> list[list[int]]:
        queue = iter(order)
        tables = [list(islice(queue, size)) for size in sizes]
        _swap_for_the_better(tables, cost)
        return tables

    best = improved(field)
    if total(best) >= repeat and (apart := _all_strangers(field, sizes, history, most_steps)):
        best = improved(apart)
    for _ in range(FRESH_STARTS // len(field)):
        if total(best) < repeat:
            break
        best = min(best, improved(random.sample(field, len(field))), key=total)
    place = {entrant: number for number, entrant in enumerate(field)}
    best.sort(key=lambda table: min(map(place.__getitem__, table)))
    return [*map(history.in_dealing_order, best), *sitting_out]


def refitted(
    planned: list[list[int]], field: Sequence[int], history: History, size: int
) -> list[Seats] | None:
    """A design's tables, mended for those who have left or come. None where one must sit out."""
    sizes = table_sizes(len(field), size)
    if sum(sizes) < len(field):
        return None
    by_size = sorted(planned, key=len, reverse=True) + [[]] * len(sizes)
    tables = [table[:seats] for table, seats in zip(by_size, sizes, strict=False)]
    unseated = iter(without(field, chain(*tables)))
    for table, seats in zip(tables, sizes, strict=True):
        table += islice(unseated, seats - len(table))
    _swap_for_the_better(tables, lambda one, other: history.met[one].get(other, 0) ** 2)
    tables.sort(key=lambda table: min(map(field.index, table)))
    return list(map(history.in_dealing_order, tables))


def _all_strangers(
    field: Sequence[int], sizes: list[int], history: History, most_steps: int
) -> list[int] | None:
    """An order that fills the tables without a repeat, where swapping two at a time finds none."""
    steps = count()

    def fill(table: Seats, waiting: Seats, after: int, left: list[int]) -> Iterator[list[Seats]]:
        if len(table) in left:
            fewer = left.copy()
            fewer.remove(len(table))
            others = fill(waiting[:1], waiting[1:], 0, fewer) if waiting else iter([[]])
            yield from ([table, *rest] for rest in others)
        for place in range(after, len(waiting)) if len(table) < left[0] else ():
            if next(steps) < most_steps and history.met[waiting[place]].keys().isdisjoint(table):
                without = waiting[:place] + waiting[place + 1 :]
                yield from fill((*table, waiting[place]), without, place, left)

    found = len(field) <= SMALL_FIELD and next(fill((field[0],), tuple(field[1:]), 0, sizes), None)
    return [e for table in sorted(found, key=len, reverse=True) for e in table] if found else None


def _swap_for_the_better(tables: list[list[int]], cost: Callable[[int, int], int]) -> None:
    """Until no swap between nearby tables lowers the cost."""
    settled: set[Seats] = set()
    swapped = True
    while swapped:
        swapped = False
        for number, ours in enumerate(tables):
            for theirs in tables[number + 1 : number + 1 + NEIGHBOURS]:
                if (both := (*ours, *theirs)) not in settled:
                    _swap_between(ours, theirs, cost)
                    if both == (*ours, *theirs):
                        settled.add(both)
                    else:
                        swapped = True


def _swap_between(ours: list[int], theirs: list[int], cost: Callable[[int, int], int]) -> None:
    def company(entrant: int, table: list[int], leaving: int) -> int:
        return sum(cost(entrant, other) for other in table if other != leaving)

    def at_home(table: list[int]) -> list[int]:
        return [company(entrant, table, entrant) for entrant in table]

    here, there = at_home(ours), at_home(theirs)
    for a, b in product(range(len(ours)), range(len(theirs))):
        one, other, before = ours[a], theirs[b], here[a] + there[b]
        left = before and before - company(other, ours, one)
        if left > 0 and company(one, theirs, other) < left:
            ours[a], theirs[b] = other, one
            here, there = at_home(ours), at_home(theirs)
