"""One side's own pile, entered on its own phone."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from referee.cards import Card
from referee.deals import Deal
from referee.faults import Fault
from referee.parts import Part
from referee.piles import Tally
from scoring.keys import new_key
from scoring.matches.forms.entry import EntryForm, gap
from scoring.matches.forms.pile import PileForm
from scoring.matches.scorebook import NamedSide, Scorebook
from scoring.matches.together import Together


class OwnForm(EntryForm):
    kind = "own"

    def __init__(self, book: Scorebook, number: int, data: Any) -> None:
        super().__init__(book, number, data)
        self.piles = [self._pile_form("own")]

    @classmethod
    def for_side(cls, book: Scorebook, side: NamedSide) -> "OwnForm":
        """With what the side has handed in before, if anything."""
        pile, sweeps, last = Together.of(book).everyone[side.number]
        data = {
            **PileForm.data_for(pile, "own", book.rules),
            "token": new_key(),
            "side": side.id,
            "whole": isinstance(pile, tuple),
            f"sweeps-{side.id}": sweeps,
            "last_capture": None if last is None else book.sides[last].id,
        }
        return cls(book, book.next_number, data)

    @cached_property
    def together(self) -> Together:
        return Together.of(self.book)

    @cached_property
    def left_over(self) -> Tally | None:
        """A side that has tapped nothing can accept this as its pile."""
        return None if self.piles[0].touched else self.together.left_for(self.active)

    @cached_property
    def part(self) -> Part | None:
        pile, last = self.piles[0].pile(), self.side_in("last_capture")
        if pile is None and self.left_over is None:
            return None
        sweeps = self.sweeps_of(self.active) if self.asks_sweeps else 0
        return Part(pile, sweeps, last.number if last else None)

    def deal(self) -> Deal | None:
        return self.together.with_part(self.active, self.part).deal if self.part else None

    def faults(self) -> Iterator[Fault]:
        if self.unreadable:
            yield Fault("bad_request")
        found = self.together.with_part(self.active, self.part).faults if self.part else []
        early = ("last_capture_needed", "in_no_pile")  # the next tap may mend these
        yield from (fault for fault in found if fault.code not in early)

    def gaps(self) -> Iterator[str]:
        if self.part is None:
            yield gap(self.piles[0], self.active)

    def held_elsewhere(self) -> list[Card]:
        piles = [p.pile for n, p in self.together.parts.items() if n != self.active.number]
        named = (pile.point_cards if isinstance(pile, Tally) else pile or () for pile in piles)
        return [card for cards in named for card in cards]
