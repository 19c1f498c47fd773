"""The page that asks how a sheet is to be read: `sheets/chooser.html`."""

from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from scoring.sheets.choices import NOTHING, Doubt
from scoring.sheets.grid import Grid
from scoring.sheets.questions import Inquiry
from scoring.wording.faults import explain
from scoring.wording.names import letter
from scoring.wording.sentences import Sentence

_MOST_PARTS = 6


class Version(NamedTuple):
    """A sheet of a workbook, or a text in one of its two encodings."""

    name: str
    sample: str
    hidden: bool
    chosen: bool


class GridColumn(NamedTuple):
    letter: str
    role: str
    hidden: bool


class GridRow(NamedTuple):
    place: int
    number: int
    text: str
    cells: list[tuple[str, bool]]
    """Each with whether its column is read."""
    ticked: bool
    hidden: bool


class DoubtfulRow(NamedTuple):
    place: int
    number: int
    text: str
    ticked: bool
    oddity: Sentence
    fault: str


class LeftOut(NamedTuple):
    number: int
    text: str
    fault: str
    """Given if the row is ticked, and yet cannot be read."""


class Chooser:
    def __init__(self, grid: Grid[Any], back: str, inquiry: Inquiry | None = None) -> None:
        """`back` is the address that the page's arrow leads to.

        `inquiry` is what the caller asks, once the grid has no question of its own.
        """
        self.grid, self.sheet, self.back = grid, grid.sheet, back
        self.question = Doubt.INQUIRY if inquiry else grid.question
        self.inquiry = inquiry or grid.reading.inquiry
        self.roles = {NOTHING: _("Nothing"), **grid.reader.roles}
        self._used = [role != NOTHING for role in grid.choice.roles]

    def versions(self) -> list[Version]:
        return [
            Version(sheet.encoding or sheet.name, sample, sheet.hidden, n == self.grid.chosen)
            for n, (sheet, sample) in enumerate(zip(self.grid.sheets, self._samples(), strict=True))
        ]

    def _samples(self) -> list[str]:
        """How each sheet begins, or the first cells in which the encodings differ."""
        sheets = self.grid.sheets
        if not self.sheet.encoding:
            return [", ".join(row.text() for row in sheet.rows[:5]) for sheet in sheets]
        cells = ([cell for row in sheet.rows for cell in row.cells] for sheet in sheets)
        differing = [same for same in zip(*cells, strict=False) if len(set(same)) > 1][:3]
        return [", ".join(same[n] for same in differing) for n in range(len(sheets))]

    def columns(self) -> list[GridColumn]:
        return [
            GridColumn(letter(column.number), role, column.hidden)
            for column, role in zip(self.sheet.columns, self.grid.choice.roles, strict=True)
        ]

    def rows(self) -> list[GridRow]:
        shown = []
        for place in self.grid.shown:
            row, ticked = self.sheet.rows[place], place in self.grid.choice.ticked
            cells = list(zip(row.cells, self._used, strict=True))
            shown.append(GridRow(place, row.line, row.text(), cells, ticked, row.hidden))
        return shown

    def doubtful_rows(self) -> list[DoubtfulRow]:
        shown = []
        for place in self.grid.shown:
            row, ticked = self.sheet.rows[place], place in self.grid.choice.ticked
            read = compress(row.cells, self._used)
            text = " · ".join(filter(None, read)) or row.text()
            oddity = self.grid.odd_rows.get(place, "")
            shown.append(DoubtfulRow(place, row.line, text, ticked, oddity, self._fault(place)))
        return shown

    def has_rows_to_tick(self) -> bool:
        return any(place not in self.grid.reading.unfit for place in self.grid.shown)

    def rows_waiting(self) -> int:
        """How many more rows are in doubt than the page shows."""
        return len(self.grid.rows_in_doubt) - len(self.grid.shown)

    def parts(self) -> list[tuple[int, str]]:
        """Where each part of a long sheet starts, and its lines. Of many, only some are offered."""
        rows, size = self.sheet.rows, self.grid.reader.shape.rows_shown
        starts = list(range(0, len(rows), size))
        if len(starts) > _MOST_PARTS:
            nearby = (start for start in starts if abs(start - self.grid.start) <= size)
            starts = sorted({0, *nearby, starts[-1]})
        return [(start, f"{rows[start].line}–{rows[: start + size][-1].line}") for start in starts]

    @cached_property
    def left_out(self) -> list[LeftOut]:
        return [self.left_out_row(place) for place in self.places_left_out()]

    def places_left_out(self) -> list[int]:
        found = self.grid.reading.found
        return [place for place in range(len(self.sheet.rows)) if place not in found]

    def left_out_row(self, place: int) -> LeftOut:
        row = self.sheet.rows[place]
        fault = self.grid.reading.passed_over.get(place)
        return LeftOut(row.line, row.text(), explain(fault) if fault else self._fault(place))

    def _fault(self, place: int) -> str:
        unfit = self.grid.reading.unfit
        return explain(unfit[place]) if place in unfit else ""
