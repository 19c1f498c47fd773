"""A deal as the players entered it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.cards import Cards
from referee.moves import Move
from referee.piles import Pile, Tally, tallies
from referee.rules import Rules
from referee.sweeps import standing


@dataclass(frozen=True)
class Claim:
    side: int
    pile: Tally


@dataclass(frozen=True, kw_only=True)
class Deal:
    """A deal that was played out has `piles`; one that was stopped has a `claim`."""

    piles: tuple[Pile, ...] = ()
    claim: Claim | None = None
    sweeps: tuple[int, ...] = ()
    last_capture: int | None = None
    id: str | None = None
    table: Cards = ()
    moves: tuple[Move, ...] = ()

    def reordered(self, order: Sequence[int]) -> "Deal":
        """The same deal once side `order[n]` has become side `n`."""
        return replace(
            self,
            piles=self.piles and tuple(self.piles[side] for side in order),
            claim=self.claim and replace(self.claim, side=order.index(self.claim.side)),
            sweeps=tuple(order.index(side) for side in self.sweeps),
            last_capture=None if self.last_capture is None else order.index(self.last_capture),
        )


def same_deal(one: Deal, other: Deal, rules: Rules, sides: int) -> bool:
    """Whether two entries report the same thing, whichever pile was counted and in what form."""

    def facts(deal: Deal) -> object:
        piles = (deal.claim.pile,) if deal.claim else tallies(deal.piles, rules)
        return (
            deal.claim and deal.claim.side,
            [(pile.cards, pile.spades, set(pile.point_cards)) for pile in piles],
            standing(deal.sweeps, rules, sides),
            deal.last_capture if rules.last_capture_point else None,
        )

    return facts(one) == facts(other) and all(
        set(ours) == set(theirs)
        for ours, theirs in zip(one.piles, other.piles, strict=True)
        if isinstance(ours, tuple) and isinstance(theirs, tuple)
    )
