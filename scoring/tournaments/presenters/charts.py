"""The standings, the cross-table and the bracket, laid out for reading."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from django.utils.formats import get_format
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.tournaments.records import System, Table, TieBreak
from referee.tournaments.standings import Line, champions, placing_points
from scoring.tournaments.presenters.seatings import TableLine, seats_of
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.tournaments import TIE_BREAK_MEANINGS, TIE_BREAK_NAMES

SHARES = (TieBreak.OPPONENTS, TieBreak.HEAD_TO_HEAD)
WIDEST_GRID = 24


def figure(line: Line, tie_break: TieBreak) -> float | None:
    """Shares are in per cent."""
    exact: Fraction | None = line.figures[tie_break]
    if exact is None:
        return None
    return round(float(exact) * 100, 1) if tie_break in SHARES else round(float(exact), 2)


class Standings:
    def __init__(self, book: TournamentSheet, address: str = "") -> None:
        """An entrant's page is at `address` followed by the id."""
        self.book, self.address = book, address
        self.ranks_by_figures = book.settings.system is not System.KNOCKOUT
        self.tie_breaks = book.settings.tie_breaks if self.ranks_by_figures else ()

    def score_name(self) -> str:
        return _("Wins") if self.book.settings.table_size == 2 else _("Placing points")

    def columns(self) -> list[tuple[str, str]]:
        if self.book.settings.table_size == 2:
            meaning = _("Matches won, less any penalty. A bye or an opponent's forfeit is a win.")
        else:
            meaning = _(
                "12, 8, 4 and 0 at a table of four; 12, 6 and 0 at a table of three. Equal totals "
                "share theirs, a bye brings 12, and any penalty is taken off."
            )
        if self.ranks_by_figures and self.book.settings.cut:
            meaning += " " + _("The knockout is not counted in these figures.")
        explained = [(str(TIE_BREAK_NAMES[t]), str(TIE_BREAK_MEANINGS[t])) for t in self.tie_breaks]
        return [(self.score_name(), meaning), *explained]

    def figures(self, line: Line, decimal_sign: str | None = None) -> list[str]:
        def written(tie_break: TieBreak) -> str:
            if (value := figure(line, tie_break)) is None:
                return "–"
            if tie_break in SHARES:
                return f"{value:.1f}%"
            if tie_break is TieBreak.LOTS:
                return f"{value:.0f}"
            return f"{value:+.2f}" if tie_break is TieBreak.DIFFERENCE else f"{value:.2f}"

        sign = decimal_sign or get_format("DECIMAL_SEPARATOR")
        cells = [str(line.score), *map(written, self.tie_breaks)]
        return [cell.replace(".", sign).replace("-", "−") for cell in cells]

    def notes(self) -> dict[int, list[str]]:
        """How far each entrant got in the knockout, and whatever else bears on the place."""
        book, record = self.book, self.book.record
        stages = [book.round_name(n) for n, r in enumerate(record.rounds, 1) if r.knockout]
        last = record.rounds[-1].tables if stages else ()
        for_third = {entrant for table in last if table.third_place for entrant in table.entrants}
        won = champions(record, book.standings) if stages and book.over else []
        misplaced = self._misplaced()
        latest = {e: t for r in record.knockout_rounds for t in r.tables for e in t.entrants}
        notes = {}
        for line in book.standings:
            entrant, play_off = record.by_id[line.entrant], line.play_off
            stage = stages[line.reached - 1] if line.reached else ""
            stage = _("For third place") if line.entrant in for_third else stage
            said = [
                _("Winner") if line.entrant in won else stage,
                _("forfeit") if stage and line.entrant in latest[line.entrant].absent else "",
                _("an earlier result was corrected later") if line.entrant in misplaced else "",
                (_("by lots") if play_off.by_lots else _("after a play-off")) if play_off else "",
                _("struck out") if entrant.struck_out else _("withdrawn") * entrant.withdrawn,
                f"{_('penalty')} −{line.penalty}" if line.penalty else "",
            ]
            notes[line.entrant] = list(filter(None, said))
        return notes

    def _misplaced(self) -> set[int]:
        """Those who play on in a knockout after a match that a correction says they lost."""
        rounds, duels = self.book.record.knockout_rounds, self.book.settings.table_size == 2
        found: set[int] = set()
        for before, after in pairwise(rounds if duels else ()):
            beaten = {e for table in before.tables for e in table.entrants if e != table.winner}
            found |= {e for t in after.tables if not t.third_place for e in t.entrants} & beaten
        return found

    def shown(self) -> list[Line]:
        """Those who are hidden keep their places, so that every page and export agrees."""
        listed, hides = self.book.record.by_id, self.book.settings.hide_withdrawn
        return [
            line for line in self.book.standings if not (hides and listed[line.entrant].withdrawn)
        ]

    def hidden(self) -> int:
        return len(self.book.standings) - len(self.shown())

    def rows(self) -> SafeString:
        """Written here, because a template would take most of the page's time on a large field."""
        book, sign, notes, rows = self.book, get_format("DECIMAL_SEPARATOR"), self.notes(), []
        for line in self.shown():
            name = f'<a href="{self.address}{line.entrant}/">{escape(book.names[line.entrant])}</a>'
            if noted := ", ".join(notes[line.entrant]):
                name += f' <span class="quiet">{escape(noted)}</span>'
            cells = "</td><td>".join(self.figures(line, sign))
            rows.append(
                f'<tr><td>{line.place}</td><th scope="row">{name}</th><td>{cells}</td></tr>'
            )
        return SafeString("\n".join(rows))

    def brief(self) -> list[tuple[int, str, int]]:
        return [(line.place, self.book.names[line.entrant], line.score) for line in self.shown()]


class CrossTable:
    """A small round robin has a column for each opponent. Anything else has one for each round."""

    def __init__(self, book: TournamentSheet) -> None:
        self.book, settings = book, book.settings
        self.row_of = {line.entrant: number for number, line in enumerate(book.standings, 1)}
        everyone = settings.system is System.ROUND_ROBIN and settings.table_size == 2
        self.is_grid = everyone and len(self.row_of) <= WIDEST_GRID

    def headings(self) -> range:
        return range(1, len(self.row_of if self.is_grid else self.book.record.main_rounds) + 1)

    def rows(self) -> SafeString:
        cells = {entrant: dict.fromkeys(self.headings(), "") for entrant in self.row_of}
        for number, round_ in enumerate(self.book.counted.main_rounds, 1):
            for table in round_.tables:
                for entrant in table.entrants:
                    others = [self.row_of[other] for other in table.entrants if other != entrant]
                    outcome = self._outcome(table, entrant)
                    if not self.is_grid:
                        met = ", ".join(map(str, others))
                        cells[entrant][number] = f'{outcome}<span class="quiet block">{met}</span>'
                    elif others:
                        cells[entrant][others[0]] += f"{outcome} "
        rows = []
        for line in self.book.standings:
            own, number = cells[line.entrant], self.row_of[line.entrant]
            own |= {number: "×"} if self.is_grid else {}
            name = escape(self.book.names[line.entrant])
            figures = "</td><td>".join([str(line.score), *own.values()])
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
                if entrant in table.absent
                else _("walkover")
            )
        elif self.book.settings.table_size == 2:
            text = f"{totals[entrant]}–{sum(totals.values()) - totals[entrant]}"
        else:
            text = f"{placing_points(table).get(entrant, 0)} ({totals[entrant]})"
        if table.is_void or entrant in table.struck:
            return f"<s>{escape(text)}</s>"
        return f"<b>{escape(text)}</b>" if entrant == table.winner else escape(text)


class Stage(NamedTuple):
    name: str
    tables: list[TableLine]


def bracket(book: TournamentSheet) -> list[Stage]:
    return [
        Stage(
            book.round_name(number),
            [TableLine(number, None, table, seats_of(book, table)) for table in round_.tables],
        )
        for number, round_ in enumerate(book.record.rounds, 1)
        if round_.knockout
    ]
