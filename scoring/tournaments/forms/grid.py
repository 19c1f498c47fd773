"""A round's results as a grid. Each row is saved alone, and untouched ones are not read."""

from collections import defaultdict
from collections.abc import Mapping

from django.http import QueryDict

from scoring.keys import fingerprint
from scoring.tournaments.forms.results import DROP, ResultForm
from scoring.tournaments.presenters.seatings import TableLine
from scoring.tournaments.sheet import TournamentSheet

TYPED_FIELDS = ("total", "absent", "winner")


class Row(ResultForm):
    def __init__(
        self, line: TableLine, book: TournamentSheet, data: QueryDict | None = None
    ) -> None:
        super().__init__(line, book, data, prefix_of(line))

    def untouched_mark(self) -> str:
        """Sent back in the field `was`. A row that comes back with these values is left alone."""
        return self.sent.get(self.add_prefix("was")) or _mark_of(self.initial)


def prefix_of(line: TableLine) -> str:
    return f"t{line.number}m{(line.leg or 0) + 1}"


def touched_rows(data: QueryDict) -> set[str]:
    """Their prefixes. It goes by all that was sent, as the round may have other tables by now."""
    typed = defaultdict[str, dict[str, str]](dict)
    drawn_with = {}
    for name in data:
        prefix, _, field = name.partition("-")
        text = " ".join(data.getlist(name)).strip()
        if field == "was" and f"{prefix}-{DROP}" not in data:
            drawn_with[prefix] = text
        elif text and field.startswith(TYPED_FIELDS):
            typed[prefix][field] = text
    return {prefix for prefix, mark in drawn_with.items() if mark != _mark_of(typed[prefix])}


def _mark_of(values: Mapping[str, str]) -> str:
    return fingerprint("row", sorted(values.items()))[:12]
