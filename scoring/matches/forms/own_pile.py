"""One side's own pile, entered on its own phone."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms

from referee.cards import Card
from referee.fault_codes import Code
from referee.faults import Fault
from referee.score.deals import Deal
from referee.score.own_piles import OwnPile
from referee.score.piles import Tally, named_cards
from scoring.matches.forms.entry import EntryForm, gap
from scoring.matches.scorebook import Scorebook


class OwnPileForm(EntryForm):
    kind = "own"

    rest = forms.BooleanField(required=False)
    """The pad was offering what the others leave, whatever they have done since."""

    def __init__(self, book: Scorebook, number: int, data: Any) -> None:
        super().__init__(book, number, data)
        self.piles = [self._pile_form("own")]
        self.own_piles = book.own_piles()

    @cached_property
    def left_over(self) -> Tally | None:
        """A side that has tapped nothing can accept this as its pile."""
        return None if self.piles[0].touched else self.own_piles.left_for(self.active)

    @cached_property
    def own_pile(self) -> OwnPile | None:
        pile, last = self.piles[0].pile(), self.side_in("last_capture")
        if self.left_over or (self.cleaned_data["rest"] and not self.piles[0].touched):
            pile = None
        elif pile is None:
            return None
        sweeps = self.sweeps_of(self.active) if self.book.rules.scores_sweeps else 0
        return OwnPile(pile, sweeps, last.number if last else None, self.most)

    def deal(self) -> Deal | None:
        return (
            self.own_piles.with_own_pile(self.active, self.own_pile).deal if self.own_pile else None
        )

    def faults(self) -> Iterator[Fault]:
        if self.unreadable:
            yield Fault(Code.BAD_REQUEST)
        found = (
            self.own_piles.with_own_pile(self.active, self.own_pile).faults if self.own_pile else []
        )
        early = (Code.LAST_CAPTURE_NEEDED, Code.IN_NO_PILE)  # the next tap may mend these
        yield from (fault for fault in found if fault.code not in early)

    def gaps(self) -> Iterator[str]:
        if self.own_pile is None:
            yield gap(self.piles[0], self.active)

    def held_elsewhere(self) -> list[Card]:
        piles = [p.pile for n, p in self.own_piles.handed_in.items() if n != self.active.number]
        return [card for pile in piles for card in named_cards(pile)]
