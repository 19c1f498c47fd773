"""A deal put together from what each side says of itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.faults import Fault
from referee.games.rules import Rules
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal, same_listing
from referee.score.divisions import can_be_divided
from referee.score.piles import Most, Pile, Tally, could_be_same, tallies, tally, who_has_most
from referee.score.sweeps import order_matters, standing
from referee.seating import Sides


class Part(NamedTuple):
    pile: Pile = None
    sweeps: int = 0
    last_capture: int | None = None
    most: Most = Most()

    def renumbered(self, numbers: Sequence[int]) -> "Part":
        """Once side `n` has become side `numbers[n]`."""
        last = None if self.last_capture is None else numbers[self.last_capture]
        return self._replace(last_capture=last, most=self.most.renumbered(numbers))

    def says_the_same(self, other: "Part") -> bool:
        return _in_order(self) == _in_order(other)


def _in_order(part: Part) -> Part:
    if isinstance(part.pile, Tally):
        cards = tuple(sorted(part.pile.point_cards))
        return part._replace(pile=replace(part.pile, point_cards=cards))
    return part._replace(pile=part.pile and tuple(sorted(part.pile)))


def joined(parts: Sequence[Part]) -> Deal | None:
    """None until all piles but one are known."""
    if sum(part.pile is None for part in parts) > 1:
        return None
    return Deal(
        piles=tuple(part.pile for part in parts),
        most=most_of(parts),
        sweeps=tuple(side for side, part in enumerate(parts) for _ in range(part.sweeps)),
        last_capture=min(_last_captures(parts), default=None),
    )


def most_of(parts: Sequence[Part]) -> Most:
    return Most(*(min(said, default=()) for said in _said_of_most(parts)))


def part_faults(parts: Sequence[Part], rules: Rules, sides: Sides) -> Iterator[Fault]:
    """Before the deal is whole, only what no later pile could mend."""
    deal = joined(parts) or Deal(piles=tuple(part.pile for part in parts))
    if len(_last_captures(parts)) > 1:
        yield Fault("last_capture_disputed")
    for what, said in zip(Most._fields, _said_of_most(parts), strict=True):
        if len(said) > 1:
            yield Fault(f"most_{what}_disputed")
    if order_matters(deal.sweeps, rules):
        yield Fault("several_sweep_holders")
    early = () if joined(parts) else ("open_piles", "last_capture_needed")
    yield from (fault for fault in deal_faults(deal, rules, sides) if fault.code not in early)


def agrees(part: Part, side: int, deal: Deal, rules: Rules) -> bool:
    """Whether a whole deal holds all that `side` has said of itself."""
    if not deal.piles:
        return False
    piles = tallies(deal.piles, rules)
    seen = zip(part.most, who_has_most(piles, deal.most), strict=True)
    sweeps = (deal.sweeps.count(side), standing(deal.sweeps, rules, len(piles))[side])
    return (
        (part.pile is None or could_be_same(tally(part.pile, rules), piles[side]))
        and same_listing(part.pile, deal.piles[side])
        and all(said in ((), leaders) for said, leaders in seen)
        and _fits_the_eye(part, side, piles, deal.most, rules)
        and (part.sweeps in sweeps or not rules.scores_sweeps)
        and (part.last_capture in (None, deal.last_capture) or not rules.last_capture_point)
    )


def _fits_the_eye(part: Part, side: int, piles: Sequence[Tally], most: Most, rules: Rules) -> bool:
    """A side's counts can contradict a majority, where the deal itself has no counts."""
    if part.pile is None or not any(most):
        return True
    own, told = tally(part.pile, rules), piles[side]
    cards = told.cards if own.cards is None else own.cards
    spades = told.spades if own.spades is None else own.spades
    counted = [*piles[:side], Tally(cards, spades, told.point_cards), *piles[side + 1 :]]
    return can_be_divided(counted, most, [0] * len(piles), rules)


def _last_captures(parts: Sequence[Part]) -> set[int]:
    return {part.last_capture for part in parts if part.last_capture is not None}


def _said_of_most(parts: Sequence[Part]) -> list[set[tuple[int, ...]]]:
    return [set(filter(None, said)) for said in zip(*(part.most for part in parts), strict=True)]
