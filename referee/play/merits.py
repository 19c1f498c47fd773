"""Which cards a player would rather take."""

from collections.abc import Iterable
from itertools import combinations

from referee.cards import Card, Cards, Count
from referee.games.rules import Rules


def merit(cards: Cards, rules: Rules) -> int:
    """Points, then cards, then spades, as one number that adds up over cards."""
    points = rules.point_cards
    worth = sum(points[card] for card in cards if card in points)
    return (worth * 1000 + len(cards)) * 100 + Count.SPADES.of(cards)


def best_first(cards: Iterable[Card], rules: Rules) -> Cards:
    return tuple(sorted(cards, key=lambda card: -merit((card,), rules)))


def choices_of(cards: Cards, count: int) -> list[Cards]:
    """Every way to pick so many. Picking the other twin is no other way."""
    return list(dict.fromkeys(combinations(sorted(cards, key=cards.index), count)))
