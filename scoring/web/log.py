"""Reading the log of a tournament or a club: who changed what, and when."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from scoring.people.mentions import worded_details
from scoring.web.locking import batches
from scoring.web.models import LogLine

LINES_PER_PAGE = 200


class Logged(NamedTuple):
    """A line with the names put into its details."""

    at: datetime
    kind: str
    details: Mapping[str, str]


def as_details(**values: object) -> dict[str, str]:
    return {name: str(value) for name, value in values.items() if value != ""}


def worded(lines: Iterable[LogLine]) -> Iterator[Logged]:
    for batch in batches(lines, LINES_PER_PAGE):
        for line, details in zip(batch, worded_details(batch), strict=True):
            yield Logged(line.at, line.kind, details)
