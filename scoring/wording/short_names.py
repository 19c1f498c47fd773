"""Names for a narrow place, such as a column of the sheet. None can be taken for another's."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class _Cut(NamedTuple):
    text: str
    start: str
    end: str

    def could_be(self, name: str) -> bool:
        name = name.casefold()
        if self.text.casefold() in name.split():  # one player's first name may be another's last
            return True
        return name.startswith(self.start.casefold()) and name.endswith(self.end.casefold())


def short_name(name: str, everyone: Iterable[str], room: int) -> str:
    """At most `room` letters, unless only the whole name tells it from the others."""
    if len(name) <= room:
        return name
    others = [other for other in everyone if other != name]
    for cut in _cuts(name, room):
        if len(cut.text) <= room and not any(map(cut.could_be, others)):
            return cut.text
    return name


def _cuts(name: str, room: int) -> Iterator[_Cut]:
    """The most natural first."""
    first, *later = name.split()
    if later:
        yield _Cut(first, first, "")
        yield _Cut(f"{first} {later[0][0]}.", f"{first} {later[0][0]}", "")
    kept = room - 1
    yield _Cut(f"{name[:kept].rstrip()}…", name[:kept].rstrip(), "")
    if later:
        yield _Cut(later[-1], "", later[-1])
    for ending in range(2, kept):
        start, end = name[: kept - ending], name[-ending:]
        yield _Cut(f"{start}…{end}", start, end)
