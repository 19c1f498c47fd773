"""Which counts are still possible for a pile that is being entered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee.cards import Cards, Count
from referee.games.rules import Rules
from referee.score.sweeps import CARDS_PER_SWEEP


@dataclass(frozen=True)
class PileSoFar:
    """As much as has been said of a pile so far."""

    point_cards: Cards = ()
    cards: int | None = None
    spades: int | None = None
    sweeps: int = 0


class Counts(NamedTuple):
    cards: list[int]
    spades: list[int]


def possible_counts(pile: PileSoFar, others: Sequence[PileSoFar], rules: Rules) -> Counts:
    """Each count is narrowed by the other one, unless that one is itself impossible."""
    spare_spades = rules.pack.whole(Count.SPADES) - Count.SPADES.of(rules.all_point_cards)
    spare_plain = len(rules.pack) - len(rules.all_point_cards) - spare_spades
    room = len(rules.pack)
    for other in others:
        held_spades, held_plain = _split(other.point_cards)
        room -= max(other.cards or 0, other.sweeps * CARDS_PER_SWEEP)
        if other.spades is not None:
            spare_spades -= max(0, other.spades - held_spades)
            if other.cards is not None:
                spare_plain -= max(0, other.cards - other.spades - held_plain)

    own_spades, own_plain = _split(pile.point_cards)
    least = pile.sweeps * CARDS_PER_SWEEP
    cards_by_spades = {
        spades: cards
        for spades in range(own_spades, own_spades + spare_spades + 1)
        for fewest in [spades + own_plain]
        if (cards := range(max(fewest, least), min(fewest + spare_plain, room) + 1))
    }
    with_cards = [spades for spades, cards in cards_by_spades.items() if pile.cards in cards]
    with_spades = [cards for spades, cards in cards_by_spades.items() if spades == pile.spades]
    all_cards = set[int]().union(*with_spades or cards_by_spades.values())
    return Counts(sorted(all_cards), with_cards or list(cards_by_spades))


def _split(cards: Cards) -> tuple[int, int]:
    spades = Count.SPADES.of(cards)
    return spades, len(cards) - spades
