"""The best captures of a card with a value: first which kinds of card, and then which suits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from heapq import nlargest
from itertools import chain, combinations_with_replacement, product, starmap
from typing import Any

from referee.cards import Cards
from referee.games.parts.values import Worth
from referee.games.rules import Rules
from referee.play import sums
from referee.play.groups import most_groups_of
from referee.play.maximal_takes import maximal_takes
from referee.play.merits import best_first, choices_of, merit
from referee.play.positions import Position

Kind = Worth | int
"""Loose cards of one worth, or all the builds of one value, which go together."""


def best_takes(position: Position, played: Worth, most: int) -> tuple[list[Cards], bool]:
    rules = position.rules
    loose = by_worth(position.table, rules)
    built = {v: tuple(chain(*(b.cards for b in position.builds if b.value == v))) for v in played}
    held = Counter[Kind](value for value, cards in built.items() if cards)
    groups: list[list[Mapping[Any, int]]] = [
        [*[{value: 1}] * held[value], *groups_within(loose, value)] for value in played
    ]
    held.update(worth for worth, cards in loose.items() for _ in cards)

    @cache
    def choices(kind: Kind, count: int) -> list[tuple[int, Cards]]:
        found = [built[kind] * count] if isinstance(kind, int) else choices_of(loose[kind], count)
        return [(merit(cards, rules), cards) for cards in found]

    @cache
    def best_merit(kind: Kind, count: int) -> int:
        return merit(built[kind] * count if isinstance(kind, int) else loose[kind][:count], rules)

    exact = maximal_takes(held, groups)
    selections = exact or [_largest(position, value, held) for value in played]
    # No selection outside the best few can have a choice of suits among the best few.
    best = nlargest(most, selections, key=lambda kinds: sum(starmap(best_merit, kinds.items())))
    takes = (_best_suits(starmap(choices, kinds.items()), most) for kinds in best)
    return list(chain(*takes)), exact is not None


def by_worth(cards: Cards, rules: Rules) -> dict[Worth, Cards]:
    found: defaultdict[Worth, Cards] = defaultdict(tuple)
    for card in best_first(cards, rules):
        if worth := rules.values.on_table.get(card):
            found[worth] += (card,)
    return dict(found)


def groups_within(loose: Mapping[Worth, Cards], total: int) -> Iterator[dict[Worth, int]]:
    """Every group of `total` that these cards offer, as a count of each worth."""
    serving: defaultdict[int, list[Worth]] = defaultdict(list)
    for worth in loose:
        for value in worth:
            serving[value].append(worth)
    held = {value: sum(len(loose[w]) for w in worths) for value, worths in serving.items()}
    one_value_each = all(len(worth) == 1 for worth in loose)
    for way in sums.ways(total, min(total, max(held, default=0)), max(held.values(), default=0)):
        terms = {value: way.count(value) for value in way}
        if any(count > held.get(value, 0) for value, count in terms.items()):
            continue
        if one_value_each:
            yield {(value,): count for value, count in terms.items()}
            continue
        picks = (combinations_with_replacement(serving[v], n) for v, n in terms.items())
        for worths in product(*picks):
            cards = sum(worths, ())
            group = {worth: cards.count(worth) for worth in cards}
            if all(count <= len(loose[worth]) for worth, count in group.items()):
                yield group


def _largest(position: Position, value: int, held: Mapping[Kind, int]) -> dict[Kind, int]:
    values = position.rules.values
    taken = Counter[Kind]([value] if value in held else [])
    taken.update(values.worths(chain(*most_groups_of(position.table, value, values))))
    return taken


def _best_suits(parts: Iterable[list[tuple[int, Cards]]], most: int) -> Iterator[Cards]:
    best: list[tuple[int, Cards]] = [(0, ())]
    for choices in parts:
        grown = ((so_far + more, cards + part) for so_far, cards in best for more, part in choices)
        best = sorted(grown, key=lambda pair: -pair[0])[:most]
    return (cards for _, cards in best)
