"""Which sheet, columns and rows to read, and what the user must be asked about them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Generic, NamedTuple, Protocol, TypeVar

from django.utils.translation import gettext_lazy as _

from referee.faults import Fault
from scoring.sheets.questions import Answers, Inquiry
from scoring.sheets.rows import Shape, Sheet
from scoring.wording.sentences import Sentence

Found = TypeVar("Found")
"""What one row gives, such as a player or a pair."""

NOTHING = "nothing"
"""The role of a column that is not read. A `Reader` names the other roles."""

HIDDEN_ROW = _("Hidden in the file")
MAY_BE_HEADING = _("May be a heading")

_MISREAD = re.compile(r"\w[ŠŽŒŸ][a-z]|[ðþÐÞ]")  # Windows-1252 shows Baltic š and ž as ð and þ


class Doubt(StrEnum):
    """In the order in which they are asked."""

    SHEET = auto()
    LETTERS = auto()
    COLUMNS = auto()
    INQUIRY = auto()
    """Something that the reader itself asks."""
    ROWS = auto()


class Choice(NamedTuple):
    roles: list[str]
    """One for each of the sheet's `columns`."""
    ticked: set[int]
    """Places in the sheet's `rows`."""
    answers: Answers = {}


class ColumnGuess(NamedTuple):
    roles: list[str]
    is_safe: bool


class RowGuess(NamedTuple):
    ticked: set[int]
    odd: dict[int, Sentence]
    """The rows to ask about, each with the reason if there is one to give."""


@dataclass
class Reading(Generic[Found]):
    """What the ticked rows give, by their places."""

    found: dict[int, Found] = field(default_factory=dict)
    unfit: dict[int, Fault] = field(default_factory=dict)
    passed_over: dict[int, Fault] = field(default_factory=dict)
    """Rows that an inquiry is about. They wait for its answer, or the answer left them out."""
    odd: dict[int, Sentence] = field(default_factory=dict)
    """Rows that were read, but perhaps wrongly."""
    inquiry: Inquiry | None = None
    """What the reader needs to ask next."""


class Reader(Protocol[Found]):
    """What a sheet is read for. The grid and its page work with any reader."""

    @property
    def shape(self) -> Shape: ...

    @property
    def roles(self) -> Mapping[str, Sentence]:
        """What a column can be, each with its label."""

    def proves_encoding(self, sheet: Sheet) -> bool:
        """Whether it has words that come out right in no other encoding."""

    def guess_columns(self, sheet: Sheet) -> ColumnGuess: ...

    def guess_rows(self, sheet: Sheet, roles: Sequence[str]) -> RowGuess: ...

    def read(self, sheet: Sheet, choice: Choice) -> Reading[Found]: ...


class Verdict(NamedTuple, Generic[Found]):
    choice: Choice
    reading: Reading[Found]
    doubts: set[Doubt]


def verdict_on(sheet: Sheet, reader: Reader[Found]) -> Verdict[Found]:
    columns = reader.guess_columns(sheet)
    rows = reader.guess_rows(sheet, columns.roles)
    choice = Choice(columns.roles, rows.ticked)
    reading = reader.read(sheet, choice)
    doubts = set() if columns.is_safe else {Doubt.COLUMNS}
    if reading.inquiry:
        doubts.add(Doubt.INQUIRY)
    if rows.odd or reading.odd or reading.unfit:
        doubts.add(Doubt.ROWS)
    return Verdict(choice, reading, doubts)


def likeliest(sheets: Sequence[Sheet], reader: Reader[Found]) -> tuple[int, Verdict[Found]]:
    """With the place of its sheet."""
    proven = [n for n, one in enumerate(sheets) if one.encoding and reader.proves_encoding(one)]
    if len(proven) == 1:
        return proven[0], verdict_on(sheets[proven[0]], reader)
    verdicts = [verdict_on(sheet, reader) for sheet in sheets]
    found = [list(verdict.reading.found.values()) for verdict in verdicts]
    if sheets[0].encoding:
        # Nobody is asked to choose between their names and nonsense.
        sensible = [version for version in found if not _MISREAD.search(str(version))]
        if not sensible or any(version != found[0] for version in sensible):
            verdicts[0].doubts.add(Doubt.LETTERS)
        return 0, verdicts[0]
    best = found.index(max(found, key=len))
    for other, verdict in enumerate(verdicts):
        is_more_than_a_note = len(found[other]) > (1 if verdict.doubts else 0)
        if other != best and is_more_than_a_note:
            verdicts[best].doubts.add(Doubt.SHEET)
    if sheets[best].hidden:
        verdicts[best].doubts.add(Doubt.SHEET)
    return best, verdicts[best]
