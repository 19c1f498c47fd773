"""A list of entrants as it is brought, and as it is sent once the organiser has checked it."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from referee.fault_codes import Code
from referee.faults import Fault
from referee.formats.reading import Node, parse_json, read
from referee.score.matches import MAX_NAME_LENGTH
from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS
from scoring.sheets.forms import SheetForm
from scoring.sheets.names.reader import NameReader
from scoring.sheets.rows import Limit

TOO_MANY_ENTRANTS = Fault(Code.TOO_MANY_ENTRANTS, (), {"limit": MAX_ENTRANTS})


def entrant_reader(pairs: bool) -> NameReader:
    most_rows = 2 * MAX_ENTRANTS  # titles, notes and those who are ticked out take rows too
    return NameReader(Limit(most_rows, TOO_MANY_ENTRANTS), pairs)


class ListForm(SheetForm[Side]):
    if_both = _("Give either typed names or a file, not both at once.")
    if_empty = Code.NO_NAMES

    def __init__(self, pairs: bool, data: Any = None, files: Any = None) -> None:
        super().__init__(entrant_reader(pairs), data, files)
        one, pair = _("One name on each line."), _("One pair on each line, as in: Aino & Eero")
        self.fields["text"].label = _("Type or paste the names")
        self.fields["text"].help_text = pair if pairs else one


def previewed(text: str) -> list[Side]:
    """The entrants that the preview showed."""

    def entrants_at(node: Node) -> list[Side]:
        items = node.items(MAX_ENTRANTS, Code.TOO_MANY_ENTRANTS)
        return [tuple(name.name(MAX_NAME_LENGTH) for name in item.items(2)) for item in items]

    return read(parse_json(text.encode(errors="replace")), entrants_at)
