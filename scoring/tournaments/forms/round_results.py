"""A round's results as a grid. Each row stands or falls alone."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.keys import fingerprint
from scoring.tournaments.forms.tables import ResultForm
from scoring.tournaments.presenters.seatings import Seat, TableLine, seconds_left
from scoring.tournaments.sheet import TournamentSheet
from scoring.tournaments.table_results import mark_of
from scoring.wording.faults import explain

FORFEIT = "x"


class ResultRow:
    def __init__(self, line: TableLine) -> None:
        table, totals = line.table, line.table.totals()
        self.line, self.name = line, f"t{line.number}-{line.leg or 0}"
        self.stored = [
            str(totals.get(side[0], "")) if side[0] in table.present else FORFEIT
            for side in table.sides
        ]
        self.typed, self.winner = self.stored, ""
        self.faults: list[str] = []
        self.form: ResultForm | None = None
        self.level = False
        self.partners: list[tuple[int, str, bool]] = []
        """Of a pair that forfeits: each player, and whether they stayed away."""

    def seen(self) -> str:
        table = self.line.table
        return ".".join([mark_of(table), _mark(table.entrants), _mark(self.stored)])

    def cells(self) -> list[tuple[Seat, str]]:
        return list(zip(self.line.seats, self.typed, strict=True))

    def read(self, data: Mapping[str, str], book: TournamentSheet) -> ResultForm | None:
        """The form to save, if the row was changed and has no fault."""
        state, seats, shown, *_rest = [*data.get(self.name, "").split("."), "", ""]
        cells = [data.get(f"{self.name}-{n}", "").strip().lower() for n in range(len(self.stored))]
        if not state or cells == self.stored or _mark(cells) == shown:
            return None
        self.typed, self.winner = cells, data.get(f"{self.name}-winner", "")
        if seats != _mark(self.line.table.entrants):
            self.faults = [
                _("Other players sit at this table now. Check the names, and save again.")
            ]
        elif state != mark_of(self.line.table):
            sentence = _("This table has changed to %(now)s meanwhile. Save again to replace that.")
            self.faults = [sentence % {"now": " – ".join(cell or "…" for cell in self.stored)}]
        elif fields := self._as_fields(data, book):
            clocked = seconds_left(book.clocks.get(self.line.round)) == 0
            self.form = form = ResultForm(self.line.table, book, clocked, fields)
            if form.is_valid():
                return form
            self.faults = form.doubts or [_unfit()]
        return None

    def refuse(self, fault: Fault) -> None:
        self.level = fault.code is Code.WINNER_NEEDED
        self.faults = [_unfit() if fault.code is Code.TOTALS_NEEDED else explain(fault)]

    def _as_fields(self, data: Mapping[str, str], book: TournamentSheet) -> dict[str, str] | None:
        table = self.line.table
        fields = {"winner": self.winner, "sure": data.get(f"{self.name}-sure", "")}
        for side, cell in zip(table.sides, self.typed, strict=True):
            if cell != FORFEIT:
                fields[f"total{side[0]}"] = cell
                continue
            ticked = [e for e in side if not table.partners or f"{self.name}-away{e}" in data]
            away = ticked or [entrant for entrant in side if entrant in table.absent]
            fields |= {f"absent{entrant}": "on" for entrant in away}
            self.partners += [(e, book.names[e], e in away) for e in side if table.partners]
            if not away:
                self.faults = [_("Tick who forfeits. A partner who came counts as sitting out.")]
        return None if self.faults else fields


def _mark(shown: object) -> str:
    return fingerprint("row", shown)[:12]


def _unfit() -> str:
    return _("Type a whole number for each total, or x for a forfeit.")
