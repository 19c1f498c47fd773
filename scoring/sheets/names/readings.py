"""The players or pairs that a sheet gives, once its rows and columns are chosen."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.reading import Node
from referee.score.matches import MAX_NAME_LENGTH
from referee.seating import Side
from scoring.sheets.choices import Choice, Reading
from scoring.sheets.rows import Row, Sheet

NUMBERING = re.compile(r"^(?:\d{1,4} ?[.):](?!\d)|\(?[a-z]\)|(?:\d{1,4} ?[-–—]|[-–•*])(?: |$)) ?")
_BETWEEN_PARTNERS = re.compile(r"[/+]| (?:and|ir|ja|[-–—]) ")
GARBLED = re.compile(r"[ÃÄÅĆ][¡-©«-³µ-¿]|\ufffd")  # UTF-8 that was read as something else


class Role(StrEnum):
    """What a column is."""

    NAME = auto()
    FIRST_NAME = auto()
    SURNAME = auto()
    PARTNER = auto()
    PARTNERS_SURNAME = auto()


def reading_of(sheet: Sheet, choice: Choice, pairs: bool) -> Reading[Side]:
    reading: Reading[Side] = Reading()
    players = _columns_of_players(choice.roles, pairs)
    for place in sorted(choice.ticked):
        row = sheet.rows[place]
        names = [name for columns in players if (name := _joined(row, columns))]
        names = partners_in(names[0]) if pairs and len(names) == 1 else names
        if code := _unfit(names, pairs):
            shown = max(names, key=len) if code == Code.NAME_TOO_LONG else row.text()
            values = {"line": row.line, "value": shown[:200], "limit": MAX_NAME_LENGTH}
            reading.unfit[place] = Fault(code, (), values)
        else:
            reading.found[place] = tuple(names)
    return reading


def partners_in(cell: str) -> list[str]:
    parts = cell.split("&") if "&" in cell else _BETWEEN_PARTNERS.split(cell)
    return [part.strip() for part in parts if part.strip()]


def _columns_of_players(roles: Sequence[str], pairs: bool) -> list[list[int]]:
    def having(*wanted: Role) -> list[int]:
        return [column for column, role in enumerate(roles) if role in wanted]

    given, surnames = having(Role.NAME, Role.FIRST_NAME), having(Role.SURNAME)
    partner = having(Role.PARTNER) + having(Role.PARTNERS_SURNAME)
    if pairs and not partner and len(given) == 2:  # the second name can only be the partner's
        return [given[:1] + surnames[:1], given[1:] + surnames[1:]]
    return [given + surnames, partner] if pairs else [given + surnames]


def _joined(row: Row, columns: Sequence[int]) -> str:
    parts = (NUMBERING.sub("", row.cells[column]) for column in columns)
    return " ".join(filter(None, parts)).replace(" ,", ",").rstrip(",")


def _unfit(names: Sequence[str], pairs: bool) -> Code | None:
    if len(names) != (2 if pairs else 1):
        return Code.NOT_A_PAIR if names else Code.NO_NAME_ON_LINE
    found: list[Fault] = []
    for name in names:
        Node(name, (), found).name(MAX_NAME_LENGTH)
    if found and found[0].code == Code.TEXT_TOO_LONG:
        return Code.NAME_TOO_LONG
    return Code.NAME_UNFIT if found or any(map(GARBLED.search, names)) else None
