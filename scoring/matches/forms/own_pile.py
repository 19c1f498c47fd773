"""One side's own pile, entered on its own phone."""

from collections.abc import Iterator
from functools import cached_property

from django import forms

from referee.fault_codes import Code
from referee.faults import Fault
from referee.score.deals import Deal
from referee.score.own_piles import OwnPile
from scoring.matches.forms.entry import EntryForm
from scoring.matches.own_piles import OwnPiles


class OwnPileForm(EntryForm):
    kind = "own"

    rest = forms.BooleanField(required=False)
    """The side accepts what the others leave as its pile."""

    @cached_property
    def own_piles(self) -> OwnPiles:
        return self.book.own_piles()

    @cached_property
    def own_pile(self) -> OwnPile | None:
        if any(self.gaps()):
            return None
        sweeps = self.sweeps_of(self.active) if self.book.rules.scores_sweeps else 0
        last = self.side_in("last_capture")
        last_capture = last.number if last else None
        if self.cleaned_data["rest"]:
            return OwnPile(None, sweeps, last_capture)
        return OwnPile(self.piles[self.active].pile(), sweeps, last_capture, self.most)

    def deal(self) -> Deal | None:
        if self.own_pile is None:
            return None
        return self.own_piles.with_own_pile(self.active, self.own_pile).deal

    def gaps(self) -> Iterator[str]:
        if not self.cleaned_data["rest"]:
            yield from super().gaps()

    def faults(self) -> Iterator[Fault]:
        if self.unreadable:
            yield Fault(Code.BAD_REQUEST)
        if self.own_pile is None:
            return
        next_tap_may_mend = (Code.LAST_CAPTURE_NEEDED, Code.IN_NO_PILE)
        for fault in self.own_piles.with_own_pile(self.active, self.own_pile).faults:
            if fault.code not in next_tap_may_mend:
                yield fault
