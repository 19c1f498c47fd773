"""A list as it was understood, for the organiser to check before anything is stored."""

import json
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.faults import Fault
from referee.tournaments.records import MAX_ENTRANTS, System
from scoring.people.namesakes import told_apart
from scoring.tournaments.forms.lists import ROWS_SHOWN, Grid
from scoring.tournaments.lists.doubts import Doubt, weighed
from scoring.tournaments.lists.readings import Role
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.faults import explain
from scoring.wording.names import letter, listed, side_name
from scoring.wording.sentences import Sentence

_ROLES = {
    Role.NOTHING: _("Nothing"),
    Role.NAME: _("Name"),
    Role.FIRST_NAME: _("First name"),
    Role.SURNAME: _("Surname"),
}
_PARTNER_ROLES = {Role.PARTNER: _("Partner"), Role.PARTNERS_SURNAME: _("Partner's surname")}
_QUESTIONS = {
    Doubt.SHEET: _("Which sheet holds the list?"),
    Doubt.LETTERS: _("Are the letters right? The file can be read in two ways."),
    Doubt.COLUMNS: _("Which columns hold the names? Say so above each one."),
    Doubt.ROWS: _("Which rows are entrants? Check those that are marked."),
}
_MOST_NAMED = 10


class Column(NamedTuple):
    letter: str
    role: Role


class GridRow(NamedTuple):
    place: int
    number: int
    text: str
    cells: list[tuple[str, bool]]
    """Each with whether its column is used."""
    ticked: bool
    odd: bool
    fault: str


class Preview:
    def __init__(self, grid: Grid, book: TournamentSheet) -> None:
        self.grid, self.book, self.sheet = grid, book, grid.sheet
        self.pairs = book.settings.pairs
        self.reading = grid.reading(self.pairs)
        self.entrants = list(self.reading.entrants.values())
        self.roles = _ROLES | _PARTNER_ROLES if self.pairs else _ROLES

    def questions(self) -> list[Sentence]:
        return [question for doubt, question in _QUESTIONS.items() if doubt in self.grid.doubts]

    def versions(self) -> list[tuple[str, str, bool]]:
        """Each sheet or encoding: its name, a cell in which it differs, and if it is chosen."""
        sheets = self.grid.sheets
        samples = [""] * len(sheets)
        if self.sheet.encoding:
            rows = zip(*(sheet.rows for sheet in sheets), strict=False)
            cells = (c for row in rows for c in zip(*(r.cells for r in row), strict=False))
            samples = list(next((same for same in cells if len(set(same)) > 1), samples))
        return [
            (sheet.encoding or sheet.name, samples[n], n == self.grid.chosen)
            for n, sheet in enumerate(sheets)
        ]

    def columns(self) -> list[Column]:
        letters = (letter(column + 1) for column in self.sheet.columns)
        return list(map(Column, letters, self.grid.choice.roles))

    def lines(self) -> list[GridRow]:
        choice, unfit = self.grid.choice, self.reading.unfit
        used = [role in self.roles and role is not Role.NOTHING for role in choice.roles]
        odd = weighed(self.sheet, self.pairs).odd_rows if Doubt.ROWS in self.grid.doubts else ()
        return [
            GridRow(
                place,
                row.line,
                row.text(),
                list(zip(row.cells, used, strict=True)),
                place in choice.ticked,
                place in odd,
                explain(unfit[place]) if place in unfit and any(used) else "",
            )
            for place, row in enumerate(self.sheet.rows)
            if place in self.grid.shown
        ]

    def parts(self) -> list[tuple[int, str]]:
        """Where each part of a long sheet starts, and its lines."""
        rows = self.sheet.rows
        return [
            (start, f"{rows[start].line}–{rows[: start + ROWS_SHOWN][-1].line}")
            for start in range(0, len(rows), ROWS_SHOWN)
        ]

    @cached_property
    def names(self) -> list[tuple[str, bool]]:
        """Each as it would be stored, and whether it was changed to tell it from a namesake."""
        stored = told_apart(self.entrants, (e.players for e in self.book.record.entrants))
        return [
            (side_name(new), new != old) for new, old in zip(stored, self.entrants, strict=True)
        ]

    @cached_property
    def left_out(self) -> list[tuple[int, str, str]]:
        """Each line and its text, and the cause if it is ticked and yet cannot be entered."""
        unfit = self.reading.unfit
        return [
            (row.line, row.text(), explain(unfit[place]) if place in unfit else "")
            for place, row in enumerate(self.sheet.rows)
            if place not in self.reading.entrants
        ]

    @cached_property
    def obstacle(self) -> str:
        """Why nothing can be added as the grid stands."""
        if len(self.entrants) + len(self.book.names) > MAX_ENTRANTS:
            return explain(Fault(Code.TOO_MANY_ENTRANTS, (), {"limit": MAX_ENTRANTS}))
        return "" if self.entrants else gettext("No entrant comes of these rows and columns.")

    def remarks(self) -> list[str]:
        remarks = []
        settled = Doubt.COLUMNS not in self.grid.doubts  # until then, surnames may pass for players
        if settled and any(changed for _name, changed in self.names):
            remarks.append(
                gettext(
                    "Some have the same name as another entrant. A number tells them apart, "
                    "unless you change the list."
                )
            )
        if settled and (twice := self._in_two_pairs()):
            names = (
                listed(twice) if len(twice) <= _MOST_NAMED else f"{', '.join(twice[:_MOST_NAMED])}…"
            )
            sentence = gettext(
                "In more than one pair: %(names)s. One player cannot sit at two tables, so change "
                "the list unless they are namesakes."
            )
            remarks.append(sentence % {"names": names})
        if waiting := self.book.waiting_as(self.entrants):
            sentence = gettext(
                "These are on the waiting list, and will be moved from it: %(names)s"
            )
            remarks.append(sentence % {"names": listed(waiting.values())})
        if self.book.over:
            remarks.append(
                gettext(
                    "The tournament is over. It would go on until the newcomers have met everyone."
                )
                if self.book.settings.system is System.ROUND_ROBIN
                and not self.book.settings.drawn_partners
                else gettext(
                    "The tournament is over. New entrants would have nothing left to play."
                )
            )
        return remarks

    def _in_two_pairs(self) -> list[str]:
        if not self.pairs:
            return []
        staying = [e.players for e in self.book.record.entrants if not e.withdrawn]
        sides = ({name.casefold() for name in side} for side in (*staying, *self.entrants))
        counts = Counter(name for side in sides for name in side)
        newcomers = {name.casefold(): name for side in self.entrants for name in side}
        return [name for folded, name in newcomers.items() if counts[folded] > 1]

    def as_json(self) -> str:
        return json.dumps(self.entrants, ensure_ascii=False)
