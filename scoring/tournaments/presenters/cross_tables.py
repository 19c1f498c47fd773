"""Every result before the knockout, in one table or in one for each group."""

from collections.abc import Sequence

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.tournaments.figures import Standing, placing_points
from referee.tournaments.records import System, Table
from scoring.tournaments.presenters.figures import score_text
from scoring.tournaments.presenters.standings import Section, by_group
from scoring.tournaments.sheet import TournamentSheet

WIDEST_GRID = 24


def cross_tables(book: TournamentSheet) -> list["CrossTable"]:
    parts = by_group(book, book.standings) or [Section("", book.standings)]
    return [CrossTable(book, part.title, part.lines) for part in parts]


class CrossTable:
    """A small round robin has a column for each opponent. Anything else has one for each round."""

    def __init__(self, book: TournamentSheet, title: str, lines: Sequence[Standing]) -> None:
        self.book, self.title, self.lines, settings = book, title, lines, book.settings
        self.row_of = {line.entrant: number for number, line in enumerate(lines, 1)}
        everyone = settings.system is System.ROUND_ROBIN and settings.table_size == 2
        self.is_grid = everyone and not settings.drawn_partners and len(self.row_of) <= WIDEST_GRID

    def headings(self) -> range:
        return range(1, len(self.row_of if self.is_grid else self.book.record.main_rounds) + 1)

    def rows(self) -> SafeString:
        cells = {entrant: dict.fromkeys(self.headings(), "") for entrant in self.row_of}
        for number, round_ in enumerate(self.book.counted.main_rounds, 1):
            for table in (table for table in round_.tables if table.entrants[0] in cells):
                for entrant in table.entrants:
                    side = table.side_of(entrant)
                    others = [self.row_of[other] for other in table.entrants if other not in side]
                    outcome = "–" if table.is_let_down(entrant) else self._outcome(table, side[0])
                    if not self.is_grid:
                        mate = "".join(f"+{self.row_of[e]} / " for e in side if e != entrant)
                        met = mate + ", ".join(map(str, others))
                        cells[entrant][number] = f'{outcome}<span class="quiet block">{met}</span>'
                    elif others:
                        cells[entrant][others[0]] += f"{outcome} "
        rows = []
        for line in self.lines:
            own, number = cells[line.entrant], self.row_of[line.entrant]
            own |= {number: "×"} if self.is_grid else {}
            name = self.book.whole_names[line.entrant]
            figures = "</td><td>".join([score_text(line.score), *own.values()])
            rows.append(f'<tr><td>{number}</td><th scope="row">{name}</th><td>{figures}</td></tr>')
        return SafeString("\n".join(rows))

    def _outcome(self, table: Table, entrant: int) -> str:
        totals = table.totals()
        if table.rests or table.is_open:
            return "–" if table.rests else "…"
        if entrant not in totals:
            text = (
                _("Bye")
                if table.is_bye
                else _("forfeit")
                if entrant not in table.present
                else _("walkover")
            )
        elif self.book.settings.table_size == 2:
            text = f"{totals[entrant]}–{sum(totals.values()) - totals[entrant]}"
        else:
            text = f"{placing_points(table).get(entrant, 0)} ({totals[entrant]})"
        if table.is_void or entrant in table.struck:
            return f"<s>{escape(text)}</s>"
        return f"<b>{escape(text)}</b>" if entrant == table.winner else escape(text)
