"""A list as it was understood, for the organiser to check before anything is stored."""

import json
from typing import NamedTuple

from referee.fault_codes import Code
from referee.formats.reading import Node, parse_json, read
from referee.score.matches import MAX_NAME_LENGTH
from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS
from scoring.wording.names import side_name


class Reading(NamedTuple):
    """One way to understand a list, as it would be stored."""

    entrants: list[Side]
    stored_as: list[Side]

    def lines(self) -> list[tuple[str, bool]]:
        """Each name, and whether it was changed to tell it from a namesake."""
        both = zip(self.entrants, self.stored_as, strict=True)
        return [(side_name(stored), given != stored) for given, stored in both]

    def has_namesakes(self) -> bool:
        return self.entrants != self.stored_as

    def as_json(self) -> str:
        return json.dumps(self.entrants, ensure_ascii=False)

    def as_text(self) -> str:
        def cell(name: str) -> str:
            return '"{}"'.format(name.replace('"', '""')) if set(name) & set(',;"') else name

        return "\n".join("; ".join(map(cell, players)) for players in self.stored_as)


class Preview(NamedTuple):
    readings: list[Reading]
    others: list[Reading]
    """From another sheet, or under the other encoding that the file could be in."""
    left_out: list[str]


def previewed(text: str) -> list[Side]:
    """The reading that the organiser chose, as `Reading.as_json` wrote it into the page."""

    def entrants_at(node: Node) -> list[Side]:
        items = node.items(MAX_ENTRANTS, Code.TOO_MANY_ENTRANTS)
        return [tuple(name.name(MAX_NAME_LENGTH) for name in item.items(2)) for item in items]

    return read(parse_json(text.encode(errors="replace")), entrants_at)
