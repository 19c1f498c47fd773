"""The `Reader` of a sheet of past results."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from referee.fault_codes import Code
from scoring.sheets.choices import Choice, ColumnGuess, Reading, RowGuess
from scoring.sheets.results.columns import guess_columns
from scoring.sheets.results.headings import has_lithuanian_letters
from scoring.sheets.results.odd_rows import guess_rows
from scoring.sheets.results.readings import Result, reading_of
from scoring.sheets.results.roles import labels
from scoring.sheets.rows import Limit, Shape, Sheet
from scoring.wording.sentences import Sentence

MEGABYTES = 10

_SHAPE = Shape(
    rows=Limit.of(110_000, Code.RESULTS_TOO_LONG),
    columns=Limit.of(520, Code.RESULTS_TOO_WIDE),
    megabytes=Limit.of(MEGABYTES, Code.RESULTS_TOO_LARGE),
    rows_shown=20,
    patience=3,
)


@dataclass(frozen=True)
class ResultReader:
    today: date

    @property
    def shape(self) -> Shape:
        return _SHAPE

    @property
    def roles(self) -> dict[str, Sentence]:
        return labels()

    def proves_encoding(self, sheet: Sheet) -> bool:
        ends = (*sheet.rows[:30], *sheet.rows[-30:])
        return any(has_lithuanian_letters(row.text()) for row in ends)

    def guess_columns(self, sheet: Sheet) -> ColumnGuess:
        return guess_columns(sheet)

    def guess_rows(self, sheet: Sheet, roles: Sequence[str]) -> RowGuess:
        return guess_rows(sheet, roles)

    def read(self, sheet: Sheet, choice: Choice) -> Reading[Result]:
        return reading_of(sheet, choice, self.today)
