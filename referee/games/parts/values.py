"""What a card may be worth, in hand and on the table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from referee.cards import (
    ACES,
    JOKER_11,
    JOKER_15,
    JOKER_20,
    RANKS,
    STANDARD_PACK,
    TEN_OF_DIAMONDS,
    TWO_OF_SPADES,
    Card,
    Cards,
)
from referee.games.clauses import Clause, Lines, Said
from referee.games.laws import Law
from referee.games.options import Option
from referee.moves import Move

Worth = tuple[int, ...]
"""The values that one card may take, lowest first."""

FACE_VALUES = Option("face_values", True)

_JOKERS = {JOKER_20: 20, JOKER_15: 15, JOKER_11: 11}
_HIGH_ACES = dict.fromkeys(ACES, 14)
_BIG = {TWO_OF_SPADES: 15, TEN_OF_DIAMONDS: 16}


@dataclass(frozen=True, kw_only=True)
class Values:
    faces: bool = False
    """Jack, queen and king are 11, 12 and 13."""
    extras: Cards = ()
    """Those of the pack. A joker is worth its number."""
    high_from_hand: bool = False
    """Aces, the two of spades and the ten of diamonds are high in hand and low on the table."""
    aces_either: bool = False
    """An ace is high or low as the player likes."""
    big_either: bool = False
    """So are the two of spades and the ten of diamonds."""

    @cached_property
    def jokers(self) -> Mapping[Card, int]:
        return {card: _JOKERS[card] for card in self.extras if card in _JOKERS}

    @cached_property
    def on_table(self) -> Mapping[Card, Worth]:
        """A card without a value is left out."""
        ranks = RANKS if self.faces else RANKS[:10]
        low = {card: ranks.index(card.rank) + 1 for card in STANDARD_PACK if card.rank in ranks}
        high = (_HIGH_ACES if self.aces_either else {}) | (_BIG if self.big_either else {})
        return {
            card: (value, high[card]) if card in high else (value,)
            for card, value in {**low, **self.jokers}.items()
        }

    @cached_property
    def from_hand(self) -> Mapping[Card, Worth]:
        high = _HIGH_ACES | _BIG if self.high_from_hand else {}
        return {**self.on_table, **{card: (value,) for card, value in high.items()}}

    @cached_property
    def playable(self) -> frozenset[int]:
        """Every value that some card can capture with."""
        return frozenset(value for worth in self.from_hand.values() for value in worth)

    def worths(self, cards: Iterable[Card]) -> list[Worth]:
        """On the table. A card without a value has none to take."""
        return [self.on_table.get(card, ()) for card in cards]

    def lowest(self, cards: Iterable[Card]) -> list[int]:
        """On the table, of those that have a value."""
        return [worth[0] for worth in self.worths(cards) if worth]

    def total(self, cards: Iterable[Card]) -> int:
        return sum(self.lowest(cards))

    def announced(self, move: Move) -> int:
        """The value of the build that a move makes."""
        return move.value or self.total((move.play, *move.build))

    def building(self, play: Card, cards: Cards, value: int | None) -> Move:
        """A value that is only the sum is left out, so that one move has one form."""
        return Move(play, build=cards, value=None if value == self.total((play, *cards)) else value)

    def holder(self, hand: Iterable[Card], value: int) -> Card | None:
        """The first card of `hand` that can capture `value`."""
        return next((card for card in hand if value in self.from_hand.get(card, ())), None)

    def laws_on(self, cards: Cards) -> list[Law]:
        """The lines that give some of these cards their values."""
        special = {Law.JOKERS: self.jokers, Law.BIG_VALUES: _BIG if self.big_either else {}}
        return [law for law, named in special.items() if any(card in named for card in cards)]

    def lines(self) -> Lines:
        broom = len(self.jokers) < len(self.extras)
        if self.extras:
            stays = Clause.JOKER_OR_BROOM_STAYS if broom else Clause.JOKER_STAYS
            yield Said(Law.DEALT_EXTRAS, stays)
        numbers = Clause.NUMBERS_ON_TABLE if self.high_from_hand else Clause.NUMBERS
        yield Said(Law.VALUES, Clause.NUMBER_CARDS if self.aces_either else numbers)
        if self.faces:
            yield Said(Law.VALUES, Clause.FACE_VALUES)
        if self.high_from_hand:
            yield Said(Law.HAND_VALUES, Clause.HIGH_FROM_HAND)
        if self.aces_either:
            yield Said(Law.TWO_VALUES, Clause.ACES_EITHER)
        if self.big_either:
            yield Said(Law.BIG_VALUES, Clause.BIG_EITHER)
        if self.aces_either or self.big_either:
            yield Said(Law.ONE_VALUE, Clause.ONE_VALUE)
        if self.jokers:
            yield Said(Law.JOKERS, Clause.JOKERS)
        if not self.faces:
            valueless = Clause.VALUELESS_FACES_AND_BROOM if broom else Clause.VALUELESS_FACES
            yield Said(Law.NO_VALUE, valueless)
        elif broom:
            yield Said(Law.NO_VALUE, Clause.VALUELESS_BROOM)
