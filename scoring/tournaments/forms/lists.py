"""A list of entrants as it is brought, and the grid in which the organiser checks it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.formats.reading import Node, parse_json, read
from referee.score.matches import MAX_NAME_LENGTH
from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS
from scoring.keys import fingerprint
from scoring.tournaments.lists.doubts import Doubt, likeliest, weighed
from scoring.tournaments.lists.files import sheets_of_file
from scoring.tournaments.lists.readings import Choice, Reading, Role, reading_of
from scoring.tournaments.lists.sheets import Row, Sheet
from scoring.tournaments.lists.texts import sheet_of_text, text_of_sheet
from scoring.web.forms import faults_shown, whole_number

ROWS_SHOWN = 500
"""More would make a phone slow to follow each tick."""
_SALT = "a list of entrants"


@dataclass(frozen=True)
class Grid:
    """The page carries all of it, so the server keeps nothing before the entrants are added."""

    sheets: Sequence[Sheet]
    chosen: int
    choice: Choice
    doubts: set[Doubt]
    """What the organiser has yet to confirm."""
    text: str
    """For changing the list: as it was typed, or else written from the sheet."""
    start: int = 0
    """The first row that is shown."""

    @classmethod
    def guessed(cls, sheets: Sequence[Sheet], pairs: bool, typed: str = "") -> "Grid":
        best, found = likeliest(sheets, pairs)
        if not sheets[best].rows:
            raise Refused([Fault(Code.NO_NAMES)])
        return cls(sheets, best, found.choice, found.doubts, typed or text_of_sheet(sheets[best]))

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.chosen]

    @property
    def shown(self) -> range:
        return range(len(self.sheet.rows))[self.start : self.start + ROWS_SHOWN]

    def reading(self, pairs: bool) -> Reading:
        return reading_of(self.sheet, self.choice, pairs)

    def packed(self) -> str:
        state = [self.sheets, self.chosen, sorted(self.choice.ticked), sorted(self.doubts)]
        return signing.dumps([*state, _mark(self.text), self.start], salt=_SALT, compress=True)

    @classmethod
    def sent_back(cls, data: QueryDict, pairs: bool) -> "Grid | None":
        """As the organiser left it. None if the text was changed, and must be read afresh."""
        try:
            packed, chosen, ticked, doubts, mark, start = signing.loads(
                data.get("grid", ""), salt=_SALT
            )
        except signing.BadSignature:
            return None
        if _mark(text := str(data.get("text", ""))) != mark:
            return None
        sheets = [Sheet([Row(*row) for row in rows], *rest) for rows, *rest in packed]
        sent = (data.get(f"column{n}") for n in range(len(sheets[chosen].columns)))
        roles = [next((role for role in Role if role == name), Role.NOTHING) for name in sent]
        grid = cls(sheets, chosen, Choice(roles, set(ticked)), set(map(Doubt, doubts)), text, start)
        ticks, shown = set(map(whole_number, data.getlist("row"))), set(grid.shown)
        ticked = (grid.choice.ticked - shown) | {place for place in shown if place in ticks}
        return replace(grid, choice=Choice(roles, ticked))._after_button(data, pairs)

    def _after_button(self, data: QueryDict, pairs: bool) -> "Grid":
        if "confirm" in data:
            return replace(self, doubts=set())
        if (start := whole_number(data.get("start"))) in range(len(self.sheet.rows)):
            return replace(self, start=start or 0)
        chosen = whole_number(data.get("sheet"))
        if chosen is None or chosen >= len(self.sheets):
            return self
        sheet = self.sheets[chosen]
        grid = replace(self, chosen=chosen, text=text_of_sheet(sheet))
        # In the other encoding only letters change, so what has been chosen still holds.
        same_cells = (len(sheet.rows), sheet.columns) == (len(self.sheet.rows), self.sheet.columns)
        mended = not self.doubts or self.choice != weighed(self.sheet, pairs).choice
        if mended and (chosen == self.chosen or (sheet.encoding and same_cells)):
            return replace(grid, doubts=self.doubts - {Doubt.SHEET, Doubt.LETTERS})
        fresh = weighed(sheet, pairs)
        return replace(grid, choice=fresh.choice, doubts=fresh.doubts, start=0)


def _mark(text: str) -> str:
    return fingerprint("", text.strip().splitlines())  # browsers change line ends


class ListForm(forms.Form):
    text = forms.CharField(
        label=_("Type or paste the names"),
        widget=forms.Textarea({"rows": 8, "autocapitalize": "words"}),
        required=False,
        strip=False,
    )
    file = forms.FileField(
        label=_("Or choose a CSV file or a spreadsheet"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )

    def __init__(self, pairs: bool, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files)
        self.pairs = pairs
        self.grid: Grid | None = None
        one, pair = _("One name on each line."), _("One pair on each line, as in: Aino & Eero")
        self.fields["text"].help_text = pair if pairs else one

    def clean(self) -> None:
        upload, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if self.errors:
            return
        if upload is not None and text.strip():
            raise forms.ValidationError(_("Give either typed names or a file, not both at once."))
        with faults_shown(self):
            if upload is None:
                self.grid = Grid.guessed([sheet_of_text(text)], self.pairs, text)
            else:
                self.grid = Grid.guessed(sheets_of_file(upload.read()), self.pairs)


def previewed(text: str) -> list[Side]:
    """The entrants that the preview showed."""

    def entrants_at(node: Node) -> list[Side]:
        items = node.items(MAX_ENTRANTS, Code.TOO_MANY_ENTRANTS)
        return [tuple(name.name(MAX_NAME_LENGTH) for name in item.items(2)) for item in items]

    return read(parse_json(text.encode(errors="replace")), entrants_at)
