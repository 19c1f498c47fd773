"""The next deal while each side enters its own pile."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from referee.faults import Fault
from referee.formats.deals import pile_at, write_most, write_pile
from referee.formats.reading import read
from referee.score.deals import Deal
from referee.score.own_piles import (
    OwnPile,
    agrees,
    joined,
    most_of,
    own_pile_faults,
    with_guesses_mended,
)
from referee.score.piles import Most, Tally, overdrawn, tally, the_rest
from scoring.keys import fingerprint
from scoring.matches.presenters.breakdown import Breakdown
from scoring.matches.presenters.pile_lines import PileLine
from scoring.matches.scoresheet import NamedSide, Scoresheet
from scoring.wording.faults import explain_briefly
from scoring.wording.names import listed


def write_own_pile(side: int, own_pile: OwnPile, ids: Sequence[int]) -> dict[str, Any]:
    """The fields of its row. They name sides by id, which a change of seats leaves alone."""
    pile, sweeps, last_capture, most = own_pile.renumbered(dict(enumerate(ids)))
    return {
        "side_id": ids[side],
        "pile": write_pile(pile),
        "sweeps": sweeps,
        "last_capture_id": last_capture,
        "most": write_most(most),
    }


def read_own_pile(stored: Mapping[str, Any], ids: Sequence[int]) -> tuple[int, OwnPile]:
    most = Most(**{name: tuple(leaders) for name, leaders in stored["most"].items()})
    pile = read(stored["pile"], pile_at)
    own_pile = OwnPile(pile, stored["sweeps"], stored["last_capture_id"], most)
    numbers = {id_: number for number, id_ in enumerate(ids)}
    return numbers[stored["side_id"]], own_pile.renumbered(numbers)


class Row(NamedTuple):
    line: PileLine
    """With the side's own pile, or what the others leave."""
    handed_in: bool


@dataclass(frozen=True)
class OwnPiles:
    book: Scoresheet
    handed_in: Mapping[int, OwnPile]
    """Of the sides that have handed in, by number."""
    rows_by_side: Mapping[int, int]
    """The key of the row that holds each of `handed_in`."""
    match_mark: str
    """Sets the match apart from every other."""

    @property
    def fingerprint(self) -> str:
        """Names these very piles. The deal takes it as its id, so that it is stored once."""
        return fingerprint(self.match_mark, list(self.rows_by_side.values()))

    def fingerprint_of(self, side: int) -> str:
        return str(self.rows_by_side.get(side, ""))

    def against(self, deal: Deal) -> dict[int, OwnPile]:
        """The piles that a whole deal does not agree with."""
        rules = self.book.rules
        return {
            n: own_pile
            for n, own_pile in self.handed_in.items()
            if not agrees(self.everyone[n], n, deal, rules)
        }

    def lines_against(self, deal: Deal) -> list[PileLine]:
        book, found = self.book, self.against(deal).items()
        return [
            PileLine.of_own_pile(book.sides[side], own_pile, book.rules) for side, own_pile in found
        ]

    def with_own_pile(self, side: NamedSide, own_pile: OwnPile) -> "OwnPiles":
        return replace(self, handed_in={**self.handed_in, side.number: own_pile})

    @cached_property
    def everyone(self) -> list[OwnPile]:
        as_handed_in = [self.handed_in.get(side.number, OwnPile()) for side in self.book.sides]
        return with_guesses_mended(as_handed_in, self.book.rules)

    @cached_property
    def deal(self) -> Deal | None:
        return joined(self.everyone)

    @cached_property
    def faults(self) -> list[Fault]:
        return list(own_pile_faults(self.everyone, self.book.rules, self.book.record.sides))

    def left_for(self, side: NamedSide) -> Tally | None:
        """Once every other side has given a pile of its own, and they leave something."""
        others = [own_pile.pile for n, own_pile in enumerate(self.everyone) if n != side.number]
        if None in others:
            return None
        rest = the_rest(others, self.book.rules)
        return None if overdrawn(rest) else rest

    @cached_property
    def most(self) -> Most:
        return most_of(self.everyone)

    def rows(self) -> list[Row]:
        rules = self.book.rules
        return [
            Row(
                PileLine(
                    side,
                    self.left_for(side) if own_pile.pile is None else tally(own_pile.pile, rules),
                    own_pile.sweeps,
                    any(other.last_capture == side.number for other in self.everyone),
                    own_pile.most if any(own_pile.most) else self.most,
                ),
                side.number in self.handed_in,
            )
            for side, own_pile in zip(self.book.sides, self.everyone, strict=True)
        ]

    def disagreements(self) -> list[str]:
        return explain_briefly(self.faults)

    def breakdown(self) -> Breakdown | None:
        if self.deal is None or self.faults:
            return None
        return Breakdown.supposed(self.book, self.book.next_number, self.deal)

    @cached_property
    def counting(self) -> list[NamedSide]:
        return [side for side in self.book.sides if side.number not in self.handed_in]

    def progress(self) -> str:
        if not self.counting:
            return _("All piles are in. The deal is not saved yet.")
        return _("Still counting: %(sides)s.") % {"sides": listed(s.name for s in self.counting)}
