"""A deal put together from what each side says of itself."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.cards import Count
from referee.fault_codes import Code
from referee.faults import Fault
from referee.games.rules import Rules
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal, same_listing
from referee.score.divisions import can_be_divided
from referee.score.piles import (
    Most,
    Pile,
    Tally,
    could_be_same,
    leaders,
    tallies,
    tally,
    who_has_most,
)
from referee.score.sweeps import order_matters, standing
from referee.seating import Sides


class OwnPile(NamedTuple):
    pile: Pile = None
    sweeps: int = 0
    last_capture: int | None = None
    most: Most = Most()

    def renumbered(self, numbers: Mapping[int, int]) -> "OwnPile":
        """Once side `n` has become side `numbers[n]`."""
        last = None if self.last_capture is None else numbers[self.last_capture]
        return self._replace(last_capture=last, most=self.most.renumbered(numbers))

    def says_the_same(self, other: "OwnPile") -> bool:
        return _in_order(self) == _in_order(other)


def _in_order(own_pile: OwnPile) -> OwnPile:
    if isinstance(own_pile.pile, Tally):
        cards = tuple(sorted(own_pile.pile.point_cards))
        return own_pile._replace(pile=replace(own_pile.pile, point_cards=cards))
    return own_pile._replace(pile=own_pile.pile and tuple(sorted(own_pile.pile)))


def with_guesses_mended(own_piles: Sequence[OwnPile], rules: Rules) -> list[OwnPile]:
    """Where all sides but one have counted, the counts say who has most, whatever it guessed."""
    mended = list(own_piles)
    for count in Count:
        held = [None if own.pile is None else tally(own.pile, rules).of(count) for own in mended]
        left = rules.pack.whole(count) - sum(filter(None, held))
        if held.count(None) != 1 or left < 0:
            continue
        guesser = held.index(None)
        counts = [left if number is None else number for number in held]
        most = mended[guesser].most
        if most.of(count):
            by_counts = most._replace(**{count.value: leaders(counts)})
            mended[guesser] = mended[guesser]._replace(most=by_counts)
    return mended


def joined(own_piles: Sequence[OwnPile]) -> Deal | None:
    """None until all piles but one are known."""
    if sum(own_pile.pile is None for own_pile in own_piles) > 1:
        return None
    return Deal(
        piles=tuple(own_pile.pile for own_pile in own_piles),
        most=most_of(own_piles),
        sweeps=tuple(
            side for side, own_pile in enumerate(own_piles) for _ in range(own_pile.sweeps)
        ),
        last_capture=min(_last_captures(own_piles), default=None),
    )


def most_of(own_piles: Sequence[OwnPile]) -> Most:
    return Most(*(min(said, default=()) for said in _said_of_most(own_piles)))


def own_pile_faults(own_piles: Sequence[OwnPile], rules: Rules, sides: Sides) -> Iterator[Fault]:
    """Before the deal is whole, only what no later pile could mend."""
    deal = joined(own_piles) or Deal(piles=tuple(own_pile.pile for own_pile in own_piles))
    if len(_last_captures(own_piles)) > 1:
        yield Fault(Code.LAST_CAPTURE_DISPUTED)
    disputes = (Code.MOST_CARDS_DISPUTED, Code.MOST_SPADES_DISPUTED)
    for code, said in zip(disputes, _said_of_most(own_piles), strict=True):
        if len(said) > 1:
            yield Fault(code)
    if order_matters(deal.sweeps, rules):
        yield Fault(Code.SEVERAL_SWEEP_HOLDERS)
    early = () if joined(own_piles) else (Code.OPEN_PILES, Code.LAST_CAPTURE_NEEDED)
    yield from (fault for fault in deal_faults(deal, rules, sides) if fault.code not in early)


def agrees(own_pile: OwnPile, side: int, deal: Deal, rules: Rules) -> bool:
    """Whether a whole deal holds all that `side` has said of itself."""
    if not deal.piles:
        return False
    piles = tallies(deal.piles, rules)
    seen = zip(own_pile.most, who_has_most(piles, deal.most), strict=True)
    sweeps = (deal.sweeps.count(side), standing(deal.sweeps, rules, len(piles))[side])
    return (
        (own_pile.pile is None or could_be_same(tally(own_pile.pile, rules), piles[side]))
        and same_listing(own_pile.pile, deal.piles[side])
        and all(said in ((), has_most) for said, has_most in seen)
        and _fits_the_eye(own_pile, side, piles, deal.most, rules)
        and (own_pile.sweeps in sweeps or not rules.scores_sweeps)
        and (own_pile.last_capture in (None, deal.last_capture) or not rules.scores_last_capture)
    )


def _fits_the_eye(
    own_pile: OwnPile, side: int, piles: Sequence[Tally], most: Most, rules: Rules
) -> bool:
    """A side's counts can contradict a majority, where the deal itself has no counts."""
    if own_pile.pile is None or not any(most):
        return True
    own, told = tally(own_pile.pile, rules), piles[side]
    cards = told.cards if own.cards is None else own.cards
    spades = told.spades if own.spades is None else own.spades
    counted = [*piles[:side], Tally(cards, spades, told.point_cards), *piles[side + 1 :]]
    return can_be_divided(counted, most, [0] * len(piles), rules)


def _last_captures(own_piles: Sequence[OwnPile]) -> set[int]:
    return {own_pile.last_capture for own_pile in own_piles if own_pile.last_capture is not None}


def _said_of_most(own_piles: Sequence[OwnPile]) -> list[set[tuple[int, ...]]]:
    return [
        set(filter(None, said))
        for said in zip(*(own_pile.most for own_pile in own_piles), strict=True)
    ]
