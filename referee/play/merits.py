"""Which cards a player would rather take."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from referee.cards import ALL_CARDS, Card, Cards, Count
from referee.games.rules import Rules


def merit(cards: Cards, rules: Rules) -> int:
    """Points, then cards, then spades, as one number that adds up over cards."""
    return sum(map(_merits(rules).__getitem__, cards))


@lru_cache(maxsize=64)
def _merits(rules: Rules) -> dict[Card, int]:
    points = rules.point_cards
    return {c: (points.get(c, 0) * 1000 + 1) * 100 + Count.SPADES.of([c]) for c in ALL_CARDS}


def best_first(cards: Iterable[Card], rules: Rules) -> Cards:
    return tuple(sorted(cards, key=lambda card: -merit((card,), rules)))


def choices_of(cards: Cards, count: int) -> list[Cards]:
    """Every way to pick so many. Picking the other twin is no other way."""
    return list(dict.fromkeys(combinations(sorted(cards, key=cards.index), count)))
