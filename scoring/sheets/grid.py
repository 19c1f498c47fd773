"""A sheet while the user checks how it is read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic

from django.core import signing
from django.http import QueryDict

from scoring.keys import fingerprint
from scoring.sheets.choices import (
    NOTHING,
    Choice,
    Doubt,
    Found,
    Reader,
    Reading,
    likeliest,
    verdict_on,
)
from scoring.sheets.questions import answers_in
from scoring.sheets.rows import Column, Row, Sheet
from scoring.sheets.texts import text_of_sheet
from scoring.web.forms import whole_number
from scoring.wording.sentences import Sentence

_FOLLOWING = {Doubt.INQUIRY, Doubt.ROWS}
"""These doubts follow from what is chosen, so they are worked out and never kept."""
_SALT = "a sheet being checked, with its answers"


@dataclass(frozen=True)
class Grid(Generic[Found]):
    """The page carries all of it, so the server keeps nothing until the user accepts it."""

    reader: Reader[Found]
    sheets: Sequence[Sheet]
    chosen: int
    choice: Choice
    doubts: set[Doubt]
    """What the user has yet to answer. Those that follow from the rest are not here."""
    text: str
    """For changing the list: as it was typed, or else written from the sheet."""
    decided: frozenset[int] = frozenset()
    """The rows that the user has ticked, unticked or confirmed. No guess overrules these."""
    start: int = 0
    """The first row that is shown."""

    @classmethod
    def guessed(
        cls, reader: Reader[Found], sheets: Sequence[Sheet], typed: str = ""
    ) -> "Grid[Found]":
        best, verdict = likeliest(sheets, reader)
        text = _text_to_change(reader, sheets[best], typed)
        grid = cls(reader, sheets, best, verdict.choice, verdict.doubts - _FOLLOWING, text)
        vars(grid)["reading"] = verdict.reading  # a long sheet takes a while to read again
        return grid

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.chosen]

    @cached_property
    def reading(self) -> Reading[Found]:
        return self.reader.read(self.sheet, self.choice)

    @cached_property
    def odd_rows(self) -> dict[int, Sentence]:
        return self.reading.odd | self.reader.guess_rows(self.sheet, self.choice.roles).odd

    @cached_property
    def rows_in_doubt(self) -> list[int]:
        return sorted({*self.odd_rows, *self.reading.unfit} - self.decided)

    @property
    def question(self) -> Doubt | None:
        """The one that the page asks now."""
        for doubt in Doubt:
            if doubt in self.doubts:
                return doubt
        if self.reading.inquiry:
            return Doubt.INQUIRY
        return Doubt.ROWS if self.rows_in_doubt else None

    @property
    def shown(self) -> Sequence[int]:
        """The rows that have a tick box on the page."""
        most = self.reader.shape.rows_shown
        if self.question is Doubt.COLUMNS:
            return range(len(self.sheet.rows))[self.start : self.start + most]
        if self.question is Doubt.ROWS:
            return self.rows_in_doubt[:most]
        return ()

    def packed(self) -> str:
        state = {
            "sheets": self.sheets,
            "chosen": self.chosen,
            "roles": self.choice.roles,
            "unticked": sorted(set(range(len(self.sheet.rows))) - self.choice.ticked),
            "answers": self.choice.answers,
            "asked": self.question,
            "shown": list(self.shown),
            "doubts": sorted(self.doubts),
            "text": _mark(self.text),
            "decided": sorted(self.decided),
            "start": self.start,
        }
        return signing.dumps(state, salt=_SALT, compress=True)

    @classmethod
    def sent_back(cls, reader: Reader[Found], data: QueryDict) -> "Grid[Found] | None":
        """As the user left it. None if the text was changed, and must be read afresh."""
        try:
            state = signing.loads(data.get("grid", ""), salt=_SALT)
        except signing.BadSignature:
            return None
        text = str(data.get("text", ""))
        if _mark(text) != state["text"]:
            return None
        sheets = [_unpacked(*sheet) for sheet in state["sheets"]]
        ticked = set(range(len(sheets[state["chosen"]].rows))) - set(state["unticked"])
        sent = cls(
            reader,
            sheets,
            state["chosen"],
            Choice(state["roles"], ticked, state["answers"] | answers_in(data)),
            set(map(Doubt, state["doubts"])),
            text,
            frozenset(state["decided"]),
            state["start"],
        )
        grid = sent._with_ticks(data, state["shown"])
        if state["asked"] == Doubt.COLUMNS:
            grid = grid._with_roles(data)
        if "confirm" in data and state["asked"] == Doubt.ROWS:
            confirmed = sent.rows_in_doubt if data["confirm"] == "all" else state["shown"]
            return replace(grid, decided=grid.decided.union(confirmed))
        return grid._after_button(data)

    def _with_ticks(self, data: QueryDict, shown: Sequence[int]) -> "Grid[Found]":
        sent = set(map(whole_number, data.getlist("row")))
        before = self.choice.ticked
        changed = {place for place in shown if (place in sent) != (place in before)}
        choice = self.choice._replace(ticked=before ^ changed)
        return replace(self, choice=choice, decided=self.decided | changed)

    def _with_roles(self, data: QueryDict) -> "Grid[Found]":
        """Other columns can show that another row is the heading, so the rows are guessed again."""
        sent = (str(data.get(f"column{n}")) for n in range(len(self.sheet.columns)))
        roles = [role if role in self.reader.roles else NOTHING for role in sent]
        guessed = self.reader.guess_rows(self.sheet, roles).ticked
        ticked = (guessed - self.decided) | (self.choice.ticked & self.decided)
        answers = self.choice.answers if roles == self.choice.roles else {}
        return replace(self, choice=Choice(roles, ticked, answers))

    def _after_button(self, data: QueryDict) -> "Grid[Found]":
        if "confirm" in data and self.question is Doubt.COLUMNS:
            return replace(self, doubts=set())
        if "columns" in data:
            return replace(self, doubts=self.doubts | {Doubt.COLUMNS})
        if "ask-again" in data:
            return replace(self, choice=self.choice._replace(answers={}))
        start, chosen = whole_number(data.get("start")), whole_number(data.get("sheet"))
        if start is not None and start < len(self.sheet.rows):
            return replace(self, start=start)
        if chosen is not None and chosen < len(self.sheets):
            return self._with_sheet(chosen)
        return self

    def _with_sheet(self, chosen: int) -> "Grid[Found]":
        sheet = self.sheets[chosen]
        text = _text_to_change(self.reader, sheet)
        is_choosing_columns = self.question is Doubt.COLUMNS
        # In the other encoding only letters change, so what has been chosen still holds.
        same_cells = (len(sheet.rows), sheet.columns) == (len(self.sheet.rows), self.sheet.columns)
        if is_choosing_columns and (chosen == self.chosen or (sheet.encoding and same_cells)):
            return replace(self, chosen=chosen, text=text)
        fresh = verdict_on(sheet, self.reader)
        doubts = {Doubt.COLUMNS} if is_choosing_columns else fresh.doubts - _FOLLOWING
        return Grid(self.reader, self.sheets, chosen, fresh.choice, doubts, text)


def _text_to_change(reader: Reader[Found], sheet: Sheet, typed: str = "") -> str:
    return (typed or text_of_sheet(sheet)) if reader.shape.is_list else ""


def _unpacked(rows: list[Any], columns: list[Any], *rest: Any) -> Sheet:
    return Sheet([Row(*row) for row in rows], [Column(*column) for column in columns], *rest)


def _mark(text: str) -> str:
    return fingerprint("", text.strip().splitlines())  # browsers change line ends
