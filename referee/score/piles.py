"""The piles at the end of a deal, in the three forms that they can be given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee.cards import Card, Cards, Count, without
from referee.games.rules import Rules


@dataclass(frozen=True)
class Tally:
    """All that scoring needs to know of a pile. A count is None where nobody made it."""

    cards: int | None
    spades: int | None
    point_cards: Cards = ()

    def of(self, count: Count) -> int | None:
        return self.cards if count is Count.CARDS else self.spades


Pile = Tally | Cards | None
"""A tally, every card of the pile, or None for all the rest."""


class Most(NamedTuple):
    """The sides that have most, as seen by eye. Several are a tie, and none is not said."""

    cards: tuple[int, ...] = ()
    spades: tuple[int, ...] = ()

    def of(self, count: Count) -> tuple[int, ...]:
        return self.cards if count is Count.CARDS else self.spades

    def renumbered(self, numbers: Mapping[int, int]) -> "Most":
        """Once side `n` has become side `numbers[n]`."""
        return Most(*(tuple(sorted(numbers[side] for side in sides)) for sides in self))


def tally(pile: Tally | Cards, rules: Rules) -> Tally:
    if isinstance(pile, Tally):
        return pile
    cards, spades = (count.of(pile) for count in Count)
    return Tally(cards, spades, tuple(card for card in pile if card in rules.point_cards))


def named_cards(pile: Pile) -> Cards:
    return pile.point_cards if isinstance(pile, Tally) else pile or ()


def the_rest(piles: Iterable[Pile], rules: Rules) -> Tally:
    """What the given piles leave of the pack."""
    given = [tally(pile, rules) for pile in piles if pile is not None]
    cards, spades = (_left(rules.pack.whole(c), [pile.of(c) for pile in given]) for c in Count)
    held = (card for pile in given for card in pile.point_cards)
    return Tally(cards, spades, without(rules.all_point_cards, held))


def _left(whole: int, counts: Sequence[int | None]) -> int | None:
    return None if None in counts else whole - sum(filter(None, counts))


def overdrawn(rest: Tally) -> bool:
    """Whether the other piles hold more than there is."""
    return any((rest.of(count) or 0) < 0 for count in Count)


def tallies(piles: Sequence[Pile], rules: Rules) -> tuple[Tally, ...]:
    return tuple(the_rest(piles, rules) if pile is None else tally(pile, rules) for pile in piles)


def who_has_most(piles: Sequence[Tally], by_eye: Most) -> Most:
    """By the counts, wherever the eye has not said."""
    return Most(*(by_eye.of(c) or leaders([pile.of(c) or 0 for pile in piles]) for c in Count))


def leaders(counts: Sequence[int]) -> tuple[int, ...]:
    most = max(counts)
    return tuple(side for side, count in enumerate(counts) if count == most)


def could_be_same(one: Tally, other: Tally) -> bool:
    """A count that was not made contradicts none."""
    counts = ((one.of(count), other.of(count)) for count in Count)
    same_counts = all(a == b or a is None or b is None for a, b in counts)
    return same_counts and sorted(one.point_cards) == sorted(other.point_cards)


def card_points(cards: Iterable[Card], rules: Rules) -> int:
    points = rules.point_cards
    return sum(points[card] for card in rules.pack.at_most(c for c in cards if c in points))
