"""The `Reader` of a list of players or pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from referee.seating import Side
from scoring.sheets.choices import Choice, ColumnGuess, Reading, RowGuess
from scoring.sheets.names.columns import guess_columns
from scoring.sheets.names.odd_rows import guess_rows
from scoring.sheets.names.readings import Role, reading_of
from scoring.sheets.rows import Shape, Sheet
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


@dataclass(frozen=True)
class NameReader:
    shape: Shape
    pairs: bool

    @property
    def roles(self) -> dict[str, Sentence]:
        return _ROLES | _PARTNER_ROLES if self.pairs else _ROLES

    def guess_columns(self, sheet: Sheet) -> ColumnGuess:
        return guess_columns(sheet, self.pairs)

    def guess_rows(self, sheet: Sheet, roles: Sequence[str]) -> RowGuess:
        return guess_rows(sheet, roles, self.pairs)

    def read(self, sheet: Sheet, choice: Choice) -> Reading[Side]:
        return reading_of(sheet, choice, self.pairs)
