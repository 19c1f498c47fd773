"""Cards in groups of one value."""

from collections.abc import Iterable

from referee.cards import Cards
from referee.games.parts.values import Values
from referee.play import sums

Groups = tuple[Cards, ...]


def groups_of(cards: Cards, total: int, values: Values) -> Groups | None:
    """With every card in one, if that can be done."""
    found = sums.split(values.worths(cards), total)
    return None if found is None else _as_cards(found, cards)


def most_groups_of(cards: Cards, total: int, values: Values) -> Groups:
    return _as_cards(sums.largest_split(values.worths(cards), total), cards)


def terms_of(cards: Cards, total: int, values: Values) -> list[int] | None:
    """What each card counts, if together they are one group of `total`."""
    return sums.terms(values.worths(cards), total)


def _as_cards(groups: Iterable[sums.Places], cards: Cards) -> Groups:
    return tuple(tuple(cards[place] for place in group) for group in groups)
