"""Cards and their codes."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")

SUITS = ("S", "H", "D", "C")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class Card(str):
    """A card is its code, such as `10D`. A joker or the broom is its own rank and has no suit.

    Twins from two packs are equal, so cards are kept in tuples and counted, never put in sets.
    """

    __slots__ = ()

    @property
    def suit(self) -> str:
        return self[-1] if self[-1] in SUITS else ""

    @property
    def rank(self) -> str:
        return self[:-1] if self.suit else str(self)


Cards = tuple[Card, ...]

JOKER_20, JOKER_15, JOKER_11, BROOM = map(Card, ("J20", "J15", "J11", "BROOM"))
TEN_OF_DIAMONDS, TWO_OF_SPADES = Card("10D"), Card("2S")
ACES = tuple(Card("A" + suit) for suit in SUITS)
STANDARD_PACK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
ALL_CARDS = (*STANDARD_PACK, JOKER_20, JOKER_15, JOKER_11, BROOM)

_SYMBOLS = {"S": "♠♤", "H": "♥♡", "D": "♦♢", "C": "♣♧", "": ""}
_EMOJI_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))  # phone keyboards add one after a suit


def _spellings(card: Card) -> Iterable[str]:
    for rank in ("10", "T") if card.rank == "10" else (card.rank,):
        yield rank + card.suit
        for symbol in _SYMBOLS[card.suit]:
            yield from (rank + symbol, symbol + rank)


_BY_SPELLING = {spelling: card for card in ALL_CARDS for spelling in _spellings(card)}


def parse_card(text: str) -> Card | None:
    """The card that `text` names in any accepted spelling."""
    return _BY_SPELLING.get(text) or _BY_SPELLING.get(
        "".join(text.split()).translate(_EMOJI_SELECTORS).upper()
    )


def cards_of(codes: str) -> Cards:
    """For cards that the source itself names, as in `"7D 10C"`. Input goes through `parse_card`."""
    return tuple(map(Card, codes.split()))


def without(cards: Iterable[T], removed: Iterable[T]) -> tuple[T, ...]:
    """Each that is removed takes one twin away."""
    left = list(cards)
    for card in removed:
        if card in left:
            left.remove(card)
    return tuple(left)


def among(cards: Iterable[T], others: Iterable[T]) -> tuple[T, ...]:
    """Those of `cards` that `others` has too, as often as it has them."""
    given = tuple(cards)
    return without(given, without(given, others))


class Count(StrEnum):
    """What can be counted in a pile."""

    CARDS = "cards"
    SPADES = "spades"

    def among(self, cards: Iterable[Card]) -> Cards:
        return tuple(card for card in cards if self is Count.CARDS or card[-1] == "S")

    def of(self, cards: Iterable[Card]) -> int:
        return len(self.among(cards))
