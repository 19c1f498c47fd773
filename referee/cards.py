"""Cards and their codes."""

from collections.abc import Iterable

SUITS = ("S", "H", "D", "C")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SPADES_IN_PACK = len(RANKS)


class Card(str):
    """A card is its code, such as `10D`. A joker or the broom is its own rank and has no suit."""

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
RANK_VALUES = {card: RANKS.index(card.rank) + 1 for card in STANDARD_PACK}
NUMBER_VALUES = {card: value for card, value in RANK_VALUES.items() if value <= 10}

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


def count_spades(cards: Iterable[Card]) -> int:
    return sum(card[-1] == "S" for card in cards)
