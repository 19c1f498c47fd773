"""A round's results as a grid. Each row stands or falls alone."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.keys import fingerprint
from scoring.tournaments.forms.tables import ResultForm, mark_of
from scoring.tournaments.presenters.seatings import Seat, TableLine
from scoring.tournaments.sheet import TournamentSheet

FORFEIT = "x"


class Typed(NamedTuple):
    cells: list[str]
    winner: str = ""
    sure: str = ""


class ResultRow:
    def __init__(self, line: TableLine) -> None:
        table, totals = line.table, line.table.totals()
        self.line, self.name = line, f"t{line.number}-{line.leg or 0}"
        self.stored = [
            str(totals.get(side[0], "")) if side[0] in table.present else FORFEIT
            for side in table.sides
        ]
        self.typed = Typed(self.stored)
        self.faults: list[str] = []
        self.form: ResultForm | None = None
        self.level = self.needs_its_page = False

    def seen(self) -> str:
        return f"{mark_of(self.line.table)}.{fingerprint('cells', self.stored)}"

    def cells(self) -> list[tuple[Seat, str]]:
        return list(zip(self.line.seats, self.typed.cells, strict=True))

    def read(self, data: Mapping[str, str], book: TournamentSheet) -> ResultForm | None:
        """The form to save, if the row was changed and has no fault."""
        mark, _dot, shown = data.get(self.name, "").partition(".")
        cells = [data.get(f"{self.name}-{n}", "").strip().lower() for n in range(len(self.stored))]
        if not mark or cells == self.stored or fingerprint("cells", cells) == shown:
            return None
        self.typed = Typed(cells, *(data.get(f"{self.name}-{n}", "") for n in Typed._fields[1:]))
        if mark != mark_of(self.line.table):
            now = " – ".join(cell or "…" for cell in self.stored)
            sentence = _("This table has changed to %(now)s meanwhile. Save again to replace that.")
            self.faults = [sentence % {"now": now}]
            return None
        clocked = book.clocks.get(self.line.round) is not None
        self.form = form = ResultForm(self.line.table, book, clocked, self._as_fields())
        if form.is_valid():
            return form
        bad_cell = _("Type a whole number for each total, or x for a forfeit.")
        self.faults = form.doubts or [bad_cell]
        return None

    def _as_fields(self) -> dict[str, str]:
        table, fields = self.line.table, {"winner": self.typed.winner, "sure": self.typed.sure}
        for side, cell in zip(table.sides, self.typed.cells, strict=True):
            if cell == FORFEIT:
                absent = [entrant for entrant in side if entrant in table.absent] or side
                fields |= {f"absent{entrant}": "on" for entrant in absent}
            else:
                fields[f"total{side[0]}"] = cell
        return fields
