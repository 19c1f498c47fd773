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
from referee.score.own_piles import Part, agrees, joined, most_of, part_faults
from referee.score.piles import Most, Tally, overdrawn, tally, the_rest
from scoring.keys import fingerprint
from scoring.matches.models import Share
from scoring.matches.presenters.breakdown import Breakdown
from scoring.matches.presenters.pile_lines import PileLine
from scoring.matches.scorebook import NamedSide, Scorebook
from scoring.web import queries
from scoring.wording.faults import explain_briefly
from scoring.wording.names import listed


def write_part(side: int, part: Part, ids: Sequence[int]) -> dict[str, Any]:
    """The fields of a `Share`. They name sides by id, which a change of seats leaves alone."""
    pile, sweeps, last_capture, most = part.renumbered(ids)
    return {
        "side_id": ids[side],
        "pile": write_pile(pile),
        "sweeps": sweeps,
        "last_capture_id": last_capture,
        "most": write_most(most),
    }


def read_part(stored: Mapping[str, Any], ids: Sequence[int]) -> tuple[int, Part]:
    most = Most(**{name: tuple(leaders) for name, leaders in stored["most"].items()})
    pile = read(stored["pile"], lambda node: pile_at(node, most))
    part = Part(pile, stored["sweeps"], stored["last_capture_id"], most)
    return ids.index(stored["side_id"]), part.renumbered([ids.index(id_) for id_ in sorted(ids)])


class Row(NamedTuple):
    line: PileLine
    """With the side's own pile, or what the others leave."""
    handed_in: bool


@dataclass(frozen=True)
class Together:
    book: Scorebook
    parts: Mapping[int, Part]
    """Of the sides that have handed in, by number."""
    rows_by_side: Mapping[int, int]
    """The key of the row that holds each of `parts`."""

    @classmethod
    def of(cls, book: Scorebook) -> "Together":
        parts, rows = {}, {}
        for share in queries.where(Share, "match_id = %s ORDER BY id", book.match.pk):
            side, parts[side] = read_part(vars(share), book.match.side_ids)
            rows[side] = share.pk
        return cls(book, parts, rows)

    @property
    def stamp(self) -> str:
        """Names these very parts. The deal takes it as its id, so that it is stored once."""
        return fingerprint(self.book.match.started_by, list(self.rows_by_side.values()))

    def stamp_of(self, side: int) -> str:
        return str(self.rows_by_side.get(side, ""))

    def against(self, deal: Deal) -> dict[int, Part]:
        """The parts that a whole deal does not agree with."""
        rules = self.book.rules
        return {n: part for n, part in self.parts.items() if not agrees(part, n, deal, rules)}

    def lines_against(self, deal: Deal) -> list[PileLine]:
        book, found = self.book, self.against(deal).items()
        return [PileLine.of_part(book.sides[side], part, book.rules) for side, part in found]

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
                    self.left_for(side) if part.pile is None else tally(part.pile, rules),
                    part.sweeps,
                    any(other.last_capture == side.number for other in self.everyone),
                    part.most if any(part.most) else self.most,
                ),
                side.number in self.parts,
            )
            for side, part in zip(self.book.sides, self.everyone, strict=True)
        ]

    def disagreements(self) -> list[str]:
        return explain_briefly(self.faults)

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
