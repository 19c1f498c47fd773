"""The next deal while each side enters its own pile."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.deals import Deal
from referee.faults import Fault
from referee.formats.deals import pile_at
from referee.formats.reading import read
from referee.parts import Part, joined, part_faults
from referee.piles import Tally, tally, the_rest
from scoring.keys import fingerprint
from scoring.matches.breakdown import Breakdown
from scoring.matches.scorebook import NamedSide, Scorebook
from scoring.wording.faults import explain
from scoring.wording.names import listed


class Row(NamedTuple):
    side: NamedSide
    handed_in: bool
    pile: Tally | None
    """Its own, or what the others leave."""
    sweeps: int
    last_capture: bool


@dataclass(frozen=True)
class Together:
    book: Scorebook
    parts: Mapping[int, Part]
    """Of the sides that have handed in, by number."""
    stamp: str
    """Names these very parts. The deal takes it as its id, so that it is stored once."""

    @classmethod
    def of(cls, book: Scorebook) -> "Together":
        ids, shares = book.match.side_ids, list(book.match.shares.order_by("pk"))
        parts = {
            ids.index(share.side_id): Part(
                read(share.pile, pile_at),
                share.sweeps,
                None if share.last_capture_id is None else ids.index(share.last_capture_id),
            )
            for share in shares
        }
        return cls(book, parts, fingerprint(book.match.started_by, [share.pk for share in shares]))

    def with_part(self, side: NamedSide, part: Part) -> "Together":
        return replace(self, parts={**self.parts, side.number: part})

    @cached_property
    def everyone(self) -> list[Part]:
        return [self.parts.get(side.number, Part()) for side in self.book.sides]

    @cached_property
    def deal(self) -> Deal | None:
        return joined(self.everyone)

    @cached_property
    def faults(self) -> list[Fault]:
        return list(part_faults(self.everyone, self.book.rules, self.book.record.sides))

    def left_for(self, side: NamedSide) -> Tally | None:
        """Once every other side has given a pile of its own, and they leave something."""
        others = [part.pile for n, part in enumerate(self.everyone) if n != side.number]
        if None in others:
            return None
        rest = the_rest(others, self.book.rules)
        return rest if min(rest.cards, rest.spades) >= 0 else None

    def rows(self) -> list[Row]:
        rules = self.book.rules
        return [
            Row(
                side,
                side.number in self.parts,
                self.left_for(side) if part.pile is None else tally(part.pile, rules),
                part.sweeps,
                any(other.last_capture == side.number for other in self.everyone),
            )
            for side, part in zip(self.book.sides, self.everyone, strict=True)
        ]

    def disagreements(self) -> list[str]:
        return [explain(fault) for fault in self.faults]

    def breakdown(self) -> Breakdown | None:
        if self.deal is None or self.faults:
            return None
        return Breakdown.supposed(self.book, self.book.next_number, self.deal)

    @cached_property
    def counting(self) -> list[NamedSide]:
        return [side for side in self.book.sides if side.number not in self.parts]

    def progress(self) -> str:
        if not self.counting:
            return _("All piles are in. The deal is not saved yet.")
        return _("Still counting: %(sides)s.") % {"sides": listed(s.name for s in self.counting)}
