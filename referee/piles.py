"""The piles at the end of a deal, in the three forms that they can be given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.cards import SPADES_IN_PACK, Cards, count_spades
from referee.rules import Rules


@dataclass(frozen=True)
class Tally:
    """All that scoring needs to know of a pile."""

    cards: int
    spades: int
    point_cards: Cards = ()


Pile = Tally | Cards | None
"""A tally, every card of the pile, or None for all the rest."""


def tally(pile: Tally | Cards, rules: Rules) -> Tally:
    if isinstance(pile, Tally):
        return pile
    return Tally(len(pile), count_spades(pile), tuple(c for c in pile if c in rules.point_cards))


def the_rest(piles: Iterable[Pile], rules: Rules) -> Tally:
    """What the given piles leave of the pack."""
    given = [tally(pile, rules) for pile in piles if pile is not None]
    held = {card for pile in given for card in pile.point_cards}
    return Tally(
        len(rules.pack) - sum(pile.cards for pile in given),
        SPADES_IN_PACK - sum(pile.spades for pile in given),
        tuple(card for card in rules.point_cards if card not in held),
    )


def tallies(piles: Sequence[Pile], rules: Rules) -> tuple[Tally, ...]:
    return tuple(the_rest(piles, rules) if pile is None else tally(pile, rules) for pile in piles)


def card_points(cards: Iterable[str], rules: Rules) -> int:
    held = set(cards)
    return sum(points for card, points in rules.point_cards.items() if card in held)
