"""A round's results as a grid. Each row is saved alone, and untouched ones are not read."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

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
        return _mark_of(self.initial)


def prefix_of(line: TableLine) -> str:
    return f"t{line.number}m{(line.leg or 0) + 1}"


def changed_rows(lines: Sequence[TableLine], book: TournamentSheet, data: QueryDict) -> list[Row]:
    """It goes by all that was sent, because other entrants may sit at a table by now."""
    typed = defaultdict[str, dict[str, str]](dict)
    for name in data:
        prefix, _, field = name.partition("-")
        text = " ".join(data.getlist(name)).strip()
        if text and field.startswith(TYPED_FIELDS):
            typed[prefix][field] = text

    rows = []
    for line in lines:
        prefix = prefix_of(line)
        is_touched = data.get(f"{prefix}-was") not in (None, _mark_of(typed[prefix]))
        if is_touched and f"{prefix}-{DROP}" not in data:
            rows.append(Row(line, book, data))
    return rows


def _mark_of(values: Mapping[str, str]) -> str:
    return fingerprint("row", sorted(values.items()))[:12]
