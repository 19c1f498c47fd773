"""Whether a small field can still play several rounds without a rematch."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from referee.tournaments.matching import Pair

Graph = tuple[int, ...]
"""For each place, the bits of the places that it has not met."""

MOST_STEPS = 20_000


class _GaveUp(Exception):
    pass


def graph_of(places: int, pairs: Iterable[Pair]) -> Graph:
    return without((0,) * places, pairs)


def without(graph: Graph, pairs: Iterable[Pair]) -> Graph:
    bits = list(graph)
    for one, other in pairs:
        bits[one] ^= 1 << other
        bits[other] ^= 1 << one
    return tuple(bits)


def schedule(graph: Graph, rounds: int) -> list[Sequence[Pair]] | None:
    """That many full rounds with no pair in two of them, or None if a short search finds none."""
    steps, everyone = count(), (1 << len(graph)) - 1
    dead_ends: set[Graph] = set()

    def full_rounds(graph: Graph, waiting: int) -> Iterator[list[Pair]]:
        if next(steps) > MOST_STEPS:
            raise _GaveUp
        if not waiting:
            yield []
            return
        places = [place for place in range(len(graph)) if waiting >> place & 1]
        hardest = min(places, key=lambda place: (graph[place] & waiting).bit_count())
        for other in places:
            if graph[hardest] >> other & 1:
                for rest in full_rounds(graph, waiting ^ (1 << hardest) ^ (1 << other)):
                    yield [(min(hardest, other), max(hardest, other)), *rest]

    def plan(graph: Graph, rounds: int) -> list[Sequence[Pair]] | None:
        if rounds == 0:
            return []
        if graph in dead_ends or min(bits.bit_count() for bits in graph) < rounds:
            return None
        for pairs in full_rounds(graph, everyone):
            if (later := plan(without(graph, pairs), rounds - 1)) is not None:
                return [pairs, *later]
        dead_ends.add(graph)
        return None

    try:
        return plan(graph, rounds)
    except _GaveUp:
        return None
