"""A deal as the players entered it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from referee.cards import Cards, Count
from referee.games.rules import Rules
from referee.moves import Move
from referee.score.piles import Most, Pile, Tally, could_be_same, tallies, who_has_most
from referee.score.sweeps import standing

TYPED_POINTS = range(-1000, 1001)
"""For a side in a typed deal, and for the total that it starts on."""
TYPED_POTS = range(1001)
ADJUSTMENTS = range(-100, 101)


@dataclass(frozen=True)
class Claim:
    side: int
    pile: Tally


class Pots(NamedTuple):
    """The points of tied majorities that wait for the next outright winner."""

    cards: int = 0
    spades: int = 0

    def of(self, count: Count) -> int:
        return self.cards if count is Count.CARDS else self.spades


@dataclass(frozen=True, kw_only=True)
class Deal:
    """It has `piles` if played out, a `claim` if stopped, or just the `points` if typed."""

    piles: tuple[Pile, ...] = ()
    most: Most = Most()  # noqa: RUF009 (a tuple, so immutable)
    claim: Claim | None = None
    points: tuple[int, ...] = ()
    carry: Pots = Pots()  # noqa: RUF009
    """What waits after a typed deal."""
    sweeps: tuple[int, ...] = ()
    last_capture: int | None = None
    adjust: tuple[int, ...] = ()
    """With `piles`: each side's penalty or bonus. Empty where no side has any."""
    dealer: int | None = None
    """The seat that dealt, if the table chose one out of turn. The deal passes on from there."""
    id: str | None = None
    at: datetime | None = None
    table: Cards = ()
    moves: tuple[Move, ...] = ()
    turn_order: tuple[int, ...] = ()
    """The seats of those who made the moves, from the one who led."""

    def reordered(self, order: Sequence[int]) -> "Deal":
        """The same deal once side `order[n]` has become side `n`."""
        return replace(
            self,
            piles=self.piles and tuple(self.piles[side] for side in order),
            most=self.most.renumbered({was: now for now, was in enumerate(order)}),
            claim=self.claim and replace(self.claim, side=order.index(self.claim.side)),
            points=self.points and tuple(self.points[side] for side in order),
            adjust=self.adjust and tuple(self.adjust[side] for side in order),
            sweeps=tuple(order.index(side) for side in self.sweeps),
            last_capture=None if self.last_capture is None else order.index(self.last_capture),
        )

    def adjusted(self, by_side: Sequence[int]) -> "Deal":
        return replace(self, adjust=tuple(by_side) if any(by_side) else ())

    def tallies(self, rules: Rules) -> dict[int, Tally]:
        """By side, of the piles that the deal knows."""
        if self.claim:
            return {self.claim.side: self.claim.pile}
        return dict(enumerate(tallies(self.piles, rules)))


def same_deal(one: Deal, other: Deal, rules: Rules, sides: int) -> bool:
    """Whether two entries report the same thing, whichever pile was counted and in what form."""

    def facts(deal: Deal) -> object:
        most = who_has_most(tallies(deal.piles, rules), deal.most) if deal.piles else None
        return (
            deal.claim and deal.claim.side,
            deal.points,
            deal.carry,
            deal.adjust,
            most and [most.of(count) for count in rules.awards.majorities],
            standing(deal.sweeps, rules, sides),
            deal.last_capture if rules.scores_last_capture else None,
        )

    return (
        facts(one) == facts(other)
        and all(map(could_be_same, one.tallies(rules).values(), other.tallies(rules).values()))
        and all(map(same_listing, one.piles, other.piles))
    )


def same_listing(one: Pile, other: Pile) -> bool:
    """Unless both name every card, and not the same ones."""
    return not (isinstance(one, tuple) and isinstance(other, tuple)) or sorted(one) == sorted(other)
