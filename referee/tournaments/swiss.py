"""Swiss pairing for tables of two."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations

from referee.tournaments import lookahead
from referee.tournaments.history import History
from referee.tournaments.matching import Edge, Pair, cheapest_matching
from referee.tournaments.records import MAX_ENTRANTS, Seats

REACHES = (14, 64, MAX_ENTRANTS)
"""How far down the standings to look for an opponent. Each is tried only if the last fell short."""
SMALL_FIELD = 24


class _Costs:
    """Each concern outweighs any amount of those after it."""

    def __init__(
        self, field: Sequence[int], scores: Mapping[int, int], history: History, fixed: Set[int]
    ) -> None:
        self.field, self.history = field, history
        self.fixed = [entrant in fixed for entrant in field]
        self.scores = [scores[entrant] for entrant in field]
        self.deals = [max(-2, min(2, history.first_deals[entrant] // 6)) for entrant in field]
        self.places = len(field) + len(field) % 2  # the last of an odd field is the bye
        self.idle = [history.idle(entrant) for entrant in field]
        self.least_idle = min(self.idle)
        spread = max(self.scores) - min(self.scores)
        self.gap = 16 * self.places
        self.must_move = self.gap * (spread**2 + 1) * self.places
        self.bye_place = self.must_move * (len(fixed) + 1)
        self.bye_again = self.bye_place * self.places
        self.rematch = self.bye_again * (max(self.idle) + 2)

    def of(self, one: int, other: int) -> int:
        entrant = self.field[one]
        if other == len(self.field):
            again = self.idle[one] - self.least_idle
            return again * self.bye_again + (other - one) * self.bye_place
        return (
            self.history.met[entrant].get(self.field[other], 0) * self.rematch
            + (self.fixed[one] and self.fixed[other]) * self.must_move
            + (self.scores[one] - self.scores[other]) ** 2 * self.gap
            + (self.deals[one] + self.deals[other]) ** 2
        )

    def total(self, pairs: Sequence[Pair]) -> int:
        return sum(self.of(*pair) for pair in pairs)

    def edges(self, reach: int) -> list[Edge]:
        size = len(self.field)
        return [
            (one, other, self.of(one, other))
            for one in range(size)
            for other in (*range(one + 1, min(size, one + 1 + reach)), *range(size, self.places))
        ]

    def fresh(self, pair: Pair) -> bool:
        """Neither a rematch nor a second bye."""
        return self.of(*pair) < self.bye_again


def swiss_pairs(
    field: Sequence[int],
    scores: Mapping[int, int],
    history: History,
    rounds_left: int,
    fixed: Set[int],
) -> list[Seats]:
    """`field` is in the order of the standings. The bye, if any, comes last.

    Those who are `fixed` to their tables are kept apart, though not at the price of a rematch.
    """
    costs = _Costs(field, scores, history, fixed)
    for reach in REACHES if len(field) > REACHES[1] else REACHES[1:2]:
        pairs = cheapest_matching(costs.places, costs.edges(reach))
        if all(map(costs.fresh, pairs)):
            break
    if costs.places <= SMALL_FIELD and all(map(costs.fresh, pairs)):
        pairs = _looking_ahead(costs, pairs, rounds_left)
    tables = [tuple(field[place] for place in pair if place < len(field)) for pair in pairs]
    return sorted(map(history.in_dealing_order, tables), key=len, reverse=True)


def _looking_ahead(costs: _Costs, best: list[Pair], rounds_left: int) -> list[Pair]:
    """The cheapest pairing at hand that leaves the later rounds free of rematches too."""
    fresh = list(filter(costs.fresh, combinations(range(costs.places), 2)))
    graph = lookahead.graph_of(costs.places, fresh)
    most = min(rounds_left, *(bits.bit_count() for bits in graph))
    for rounds in range(most, 1, -1):
        if lookahead.schedule(lookahead.without(graph, best), rounds - 1) is not None:
            return best
        if (safe := lookahead.schedule(graph, rounds)) is not None:
            for pairs in sorted([*_next_best(costs, fresh, best), *safe], key=costs.total):
                later = lookahead.without(graph, pairs)
                if pairs in safe or lookahead.schedule(later, rounds - 1) is not None:
                    return sorted(pairs)
    return best


def _next_best(costs: _Costs, fresh: list[Pair], best: list[Pair]) -> Iterator[Sequence[Pair]]:
    for banned in best:
        edges = [(*pair, costs.of(*pair)) for pair in fresh if pair != banned]
        if len(pairs := cheapest_matching(costs.places, edges)) == len(best):
            yield pairs
