"""A whole match laid out for reading, on the scoreboard and on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from scoring.matches.own_piles import OwnPiles
from scoring.matches.presenters.breakdown import Breakdown
from scoring.matches.presenters.known import spare_pad_address
from scoring.matches.presenters.overruling import Overruling
from scoring.matches.presenters.race_chart import RaceChart
from scoring.matches.scoresheet import NamedSide, Scoresheet
from scoring.templatetags.pieces import icon
from scoring.wording.awards import announce_pot
from scoring.wording.names import figure
from scoring.wording.options import describe_house_rules
from scoring.wording.pad import PRIZE_ICONS


class Standing(NamedTuple):
    side: NamedSide
    total: int | None
    needed: int
    won: bool


class Pot(NamedTuple):
    icon: str
    sentence: str


class SheetRow(NamedTuple):
    number: int
    address: str
    dealer: str
    counted: bool
    mark: str
    """What sets it apart from a deal that was played out and counted, if anything."""
    at: datetime | None
    cells: list[tuple[int, int]]
    """Each side's points and running total."""


@dataclass(frozen=True)
class Board:
    book: Scoresheet
    key: str
    wins: Sequence[tuple[str, int]] = ()
    """In the run of rematches."""
    own_piles: OwnPiles | None = None
    rematch: str = ""
    """The key that watches it."""
    overruling: Overruling | None = None
    """The result, where it is not what the deals give."""
    uncrowned: bool = False
    """The result is disputed, or the deals are being corrected while another one stands."""

    @cached_property
    def standings(self) -> list[Standing]:
        score, overruling = self.book.score, self.overruling
        if overruling:
            return [
                Standing(
                    side, overruling.totals[n], 0, n == overruling.winner and not self.uncrowned
                )
                for n, side in enumerate(self.book.sides)
            ]
        return [
            Standing(
                side, score.totals[n], score.needed(n), n == score.winner and not self.uncrowned
            )
            for n, side in enumerate(self.book.sides)
        ]

    @cached_property
    def ranked(self) -> list[Standing]:
        """The winner first, who may have won by counting out and not by the highest total."""
        return sorted(self.standings, key=lambda one: (one.won, one.total or 0), reverse=True)

    def rows(self) -> list[SheetRow]:
        book = self.book
        # Reversing each row's address would be the slowest part of a long match's page.
        before, after = reverse("deal", args=[self.key, 1]).rsplit("1", 1)
        deals = enumerate(zip(book.record.deals, book.score.deals, strict=True), 1)
        return [
            SheetRow(
                number,
                f"{before}{number}{after}",
                book.seats[scored.dealer],
                scored.counted,
                _("claim") if deal.claim else _("typed") if deal.points else "",
                deal.at,
                list(zip(scored.points, scored.totals, strict=True)),
            )
            for number, (deal, scored) in deals
        ]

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
                cells = self._points_cells([points for points, _total in row.cells])
            else:
                cells = f'<td class="quiet" colspan="{len(row.cells)}">{not_counted}</td>'
            drawn.append(f'<tr><th scope="row">{link}</th>{cells}{arrow}</tr>')
        return SafeString("\n".join(drawn))

    def _points_cells(self, points: list[int]) -> str:
        """A side that did best alone is marked with its colour."""
        best = max(points) if points.count(max(points)) == 1 else None
        return "".join(
            f'<td class="deals__best side-{side}">{figure(scored)}</td>'
            if scored == best
            else f"<td>{figure(scored)}</td>"
            for side, scored in zip(self.book.side_ids, points, strict=True)
        )

    @cached_property
    def headline(self) -> str:
        """Empty while play goes on."""
        if self.overruling:
            return self.overruling.headline
        return self.latest.winner if self.latest else ""

    def ending(self) -> str:
        if not self.overruling:
            return self.latest.ending if self.latest else ""
        return _("The organiser's result counts, and not the deals.") if self.book.entries else ""

    @cached_property
    def latest(self) -> Breakdown | None:
        """The last deal that counted."""
        counted = [number for number, deal in enumerate(self.book.score.deals, 1) if deal.counted]
        return Breakdown.stored(self.book, counted[-1]) if counted else None

    @cached_property
    def tally(self) -> Sequence[tuple[str, int]]:
        if not any(won for _name, won in self.wins):
            return []
        return sorted(self.wins, key=lambda name_and_wins: name_and_wins[1], reverse=True)

    @cached_property
    def house_rules(self) -> list[str]:
        book = self.book
        return describe_house_rules(book.rules, len(book.sides), book.record.max_deals)

    @property
    def full_bar(self) -> int:
        score = self.book.score
        return score.target if self.book.has_target else max(1, *score.totals)

    @cached_property
    def spare_pad(self) -> str:
        return spare_pad_address(self.book, self.key)

    def without_sweeps(self) -> list[int]:
        """The deals that were never asked for the sweeps that now score in them."""
        unasked = (slot.number for slot in self.book.entries if slot.sweeps_unasked)
        return [number for number in unasked if self.book.lacks_sweeps(number)]

    def as_text(self) -> str:
        """The result, short enough for a chat. It holds no link."""
        played = self.book.score.played
        deals = ngettext("After %(count)s deal:", "After %(count)s deals:", played)
        return "\n".join(
            [
                f"{self.book.title}. {self.headline}!" if self.headline else f"{self.book.title}.",
                *([] if self.overruling else [deals % {"count": played}]),
                *(f"{s.side.name} {figure(s.total)}" for s in self.ranked if s.total is not None),
            ]
        )

    def dealer(self) -> str:
        return self.book.seats[self.book.score.dealer]

    def pots(self) -> list[Pot]:
        carry, majorities = self.book.score.carry, self.book.rules.awards.majorities
        return [
            Pot(PRIZE_ICONS[count], announce_pot(count, rule.points + carry.of(count)))
            for count, rule in majorities.items()
            if carry.of(count)
        ]

    def chart(self) -> RaceChart:
        return RaceChart(self.book)
