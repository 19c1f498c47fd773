"""The `Reader` of a list of players or pairs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.seating import Side
from scoring.sheets.choices import Choice, ColumnGuess, Reading, RowGuess
from scoring.sheets.names.columns import guess_columns
from scoring.sheets.names.odd_rows import guess_rows
from scoring.sheets.names.readings import Role, reading_of
from scoring.sheets.rows import Limit, Shape, Sheet
from scoring.wording.sentences import Sentence

_ROLES: dict[str, Sentence] = {
    Role.NAME: _("Name"),
    Role.FIRST_NAME: _("First name"),
    Role.SURNAME: _("Surname"),
}
_PARTNER_ROLES: dict[str, Sentence] = {
    Role.PARTNER: _("Partner"),
    Role.PARTNERS_SURNAME: _("Partner's surname"),
}
_SURNAMES_FIRST = re.compile(
    r"^[^,\n]+, [^,\n]{1,60} (?:[&/+]|and|ir|ja) [^,\n]{1,60}, [^,\n]+$", re.M
)


@dataclass(frozen=True)
class NameReader:
    rows: Limit
    pairs: bool

    @property
    def shape(self) -> Shape:
        return Shape(
            self.rows,
            columns=Limit.of(60, Code.TOO_MANY_COLUMNS),
            megabytes=Limit.of(1, Code.LIST_TOO_LARGE),
            rows_shown=500,
            is_list=True,
            has_commas_in_cells=lambda text: bool(_SURNAMES_FIRST.search(text)),
        )

    @property
    def roles(self) -> dict[str, Sentence]:
        return _ROLES | _PARTNER_ROLES if self.pairs else _ROLES

    def proves_encoding(self, sheet: Sheet) -> bool:
        return False

    def guess_columns(self, sheet: Sheet) -> ColumnGuess:
        return guess_columns(sheet, self.pairs)

    def guess_rows(self, sheet: Sheet, roles: Sequence[str]) -> RowGuess:
        return guess_rows(sheet, roles, self.pairs)

    def read(self, sheet: Sheet, choice: Choice) -> Reading[Side]:
        return reading_of(sheet, choice, self.pairs)
