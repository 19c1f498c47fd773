"""The score sheet. It has one part for each stint, with a line where the players changed."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.score.match_scores import score_at_start
from scoring.matches.scoresheet import Scoresheet
from scoring.templatetags.pieces import icon
from scoring.wording.names import figure, signed


class SheetCell(NamedTuple):
    points: int
    total: int
    adjusted: int
    """The part of `points` that is a penalty or a bonus."""


class SheetRow(NamedTuple):
    number: int
    address: str
    dealer: str
    counted: bool
    mark: str
    """What sets it apart from a deal that was played out and counted, if anything."""
    at: datetime | None
    cells: list[SheetCell]


@dataclass(frozen=True)
class SheetPart:
    book: Scoresheet
    """As it stood at the end of this stint."""
    key: str

    @property
    def start_totals(self) -> tuple[int, ...]:
        return score_at_start(self.book.record).totals

    @property
    def has_start_row(self) -> bool:
        """After a change of players, the line itself says who starts on what."""
        return bool(self.book.record.start_totals) and not self.book.earlier

    @property
    def is_empty(self) -> bool:
        return not (self.book.own_entries or self.has_start_row)

    @cached_property
    def change(self) -> str:
        """How the players changed as it began. Empty for the first stint."""
        book = self.book
        if not book.earlier:
            return ""
        before = book.stints[-2]
        were, are = ({who.person: who.name for who in one.people} for one in (before, book))
        gone = [name for person, name in were.items() if person not in are]
        come = [name for person, name in are.items() if person not in were]
        if len(gone) == len(come) == 1:
            said = [_("%(come)s takes over from %(gone)s.") % {"come": come[0], "gone": gone[0]}]
        else:
            said = [_("%(name)s leaves.") % {"name": name} for name in gone]
            said += [_("%(name)s joins.") % {"name": name} for name in come]
        was_in_pairs, in_pairs = (len(one.people) > len(one.sides) for one in (before, book))
        if was_in_pairs and not in_pairs:
            said.append(_("Everyone plays alone."))
        elif in_pairs and not (gone or come):
            said.append(_("New pairs."))
        regrouped = was_in_pairs != in_pairs or not (gone or come)
        starting = book.sides if regrouped else book.sides_with_own_start
        if starting:
            totals = self.start_totals
            each = ", ".join(f"{side.name} {figure(totals[side.number])}" for side in starting)
            said.append(_("Starting on: %(totals)s.") % {"totals": each})
        return " ".join(said)

    def rows(self) -> list[SheetRow]:
        book = self.book
        # Reversing each row's address would be the slowest part of a long match's page.
        before, after = reverse("deal", args=[self.key, 1]).rsplit("1", 1)
        rows = []
        for index, deal in book.record.own_deals():
            scored = book.score.deals[index]
            adjust = deal.adjust or (0,) * len(book.sides)
            rows.append(
                SheetRow(
                    number=index + 1,
                    address=f"{before}{index + 1}{after}",
                    dealer=book.seats[scored.dealer],
                    counted=scored.counted,
                    mark=_("claim") if deal.claim else _("typed") if deal.points else "",
                    at=deal.at,
                    cells=list(map(SheetCell, scored.points, scored.totals, adjust)),
                )
            )
        return rows

    def adjustments(self, row: SheetRow) -> str:
        by_side = zip(self.book.sides, row.cells, strict=True)
        each = [f"{side.name} {signed(cell.adjusted)}" for side, cell in by_side if cell.adjusted]
        return _("Penalty or bonus") + f": {', '.join(each)}" if each else ""

    def newest_first(self) -> SafeString:
        """A long sheet has hundreds of cells, and a template is slow at each.

        They hold no user's text.
        """
        title = pgettext("a row of the sheet; nine letters at most", "Deal %(number)s")
        not_counted = _("not counted")
        arrow = f'<td class="deals__arrow">{icon("next")}</td>'
        drawn = []
        for row in reversed(self.rows()):
            link = (
                f'<a href="{row.address}" data-short="{row.number}">'
                f"<span>{title % {'number': row.number}}</span></a>"
            )
            if row.counted:
                cells = self._points_cells(row.cells)
            else:
                cells = f'<td class="quiet" colspan="{len(row.cells)}">{not_counted}</td>'
            drawn.append(f'<tr><th scope="row">{link}</th>{cells}{arrow}</tr>')
        return SafeString("\n".join(drawn))

    def _points_cells(self, cells: list[SheetCell]) -> str:
        """A side that did best alone is marked with its colour."""
        points = [cell.points for cell in cells]
        best = max(points) if points.count(max(points)) == 1 else None
        drawn = []
        for side, cell in zip(self.book.side_ids, cells, strict=True):
            marked = f' class="deals__best side-{side}"' if cell.points == best else ""
            note = ""
            if cell.adjusted:
                words = _("incl. %(points)s") % {"points": signed(cell.adjusted)}
                note = f' <span class="adjusted">{words}</span>'
            drawn.append(f"<td{marked}>{figure(cell.points)}{note}</td>")
        return "".join(drawn)
