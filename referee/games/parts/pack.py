"""Which cards there are, how they are dealt, and to how many."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from referee.cards import STANDARD_PACK, Card, Cards, Count
from referee.games.clauses import Clause, Lines, Said
from referee.games.laws import Law
from referee.games.options import Option

HAND_SIZE = 4
FEWEST_FACE_UP = 4

PACKS = Option("packs", 1, (1, 2))
DRAW = Option("draw", "hands", ("hands", "pakka"))


@dataclass(frozen=True, kw_only=True)
class Pack:
    copies: int = 1
    extras: Cards = ()
    """Besides the 52."""
    most_players: int = 4
    draws: bool = False
    """Each player draws after playing, instead of being dealt a new hand."""

    @cached_property
    def kinds(self) -> Cards:
        """One of each pair of twins."""
        return STANDARD_PACK + self.extras

    @cached_property
    def cards(self) -> Cards:
        return self.with_twins(self.kinds)

    @property
    def has_twins(self) -> bool:
        return self.copies > 1

    def __contains__(self, card: object) -> bool:
        return card in self.kinds

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def whole(self, count: Count) -> int:
        return self._wholes[count]

    @cached_property
    def _wholes(self) -> dict[Count, int]:
        return {count: count.of(self.cards) for count in Count}

    def with_twins(self, kinds: Iterable[Card]) -> Cards:
        return tuple(card for card in kinds for _ in range(self.copies))

    def at_most(self, cards: Iterable[Card]) -> Cards:
        """Leaves out a card where it is named more often than the pack has it."""
        seen, kept = Counter[Card](), []
        for card in cards:
            seen[card] += 1
            if seen[card] <= self.copies:
                kept.append(card)
        return tuple(kept)

    def face_up(self, players: int) -> int:
        """The fewest that leave whole hands for everyone."""
        return FEWEST_FACE_UP + (len(self) - FEWEST_FACE_UP) % (HAND_SIZE * players)

    def lines(self, players: int, sides: int) -> Lines:
        pairs = Clause.TWO_PAIRS if sides == 2 else Clause.THREE_PAIRS
        who = pairs if players > sides else Clause.PLAYING_ALONE
        yield Said(Law.PLAYERS, who, {"number": players})
        yield Said(Law.PLAYERS, Clause.AIM)
        if self.extras:
            clause = Clause.TWO_PACKS_WITH_EXTRAS if self.has_twins else Clause.PACK_WITH_EXTRAS
            yield Said(Law.PACK, clause, {"cards": self.extras})
        else:
            yield Said(Law.PACK, Clause.TWO_PACKS if self.has_twins else Clause.ONE_PACK)
        if self.has_twins:
            yield Said(Law.TWINS, Clause.TWINS)
        yield Said(Law.DEALING, Clause.FACE_UP, {"number": self.face_up(players)})
        yield Said(Law.DEALING, Clause.DRAWING if self.draws else Clause.NEW_HANDS)
        yield Said(Law.LEAD, Clause.LEAD)
        yield Said(Law.NEXT_DEALER, Clause.NEXT_DEALER)
