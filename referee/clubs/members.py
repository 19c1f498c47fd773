"""The roster."""

from collections.abc import Iterable
from typing import NamedTuple

MAX_MEMBERS, MAX_MATCHES, MAX_ALIASES = 500, 100_000, 20
MONTHS = range(1, 13)


class Member(NamedTuple):
    id: int
    name: str
    retired: bool = False
    merged_into: int | None = None
    """Their matches stay theirs and are only counted for the other, so it can be undone."""
    aliases: tuple[str, ...] = ()
    """Other names that they have had in matches."""
    erased: bool = False


def merges(members: Iterable[Member]) -> dict[int, int]:
    """Where each merged member's matches count, through any number of merges."""
    steps = {member.id: member.merged_into for member in members if member.merged_into}
    ends = {}
    for first, last in steps.items():
        for _ in steps:
            if last not in steps:
                break
            last = steps[last]
        ends[first] = last
    return ends


def by_name(members: Iterable[Member]) -> dict[str, int]:
    """A name of today comes before an earlier one, and one who is not merged before one who is."""
    known = (member for member in members if not member.erased)
    listed = sorted(known, key=lambda member: not member.merged_into)
    aliases = {alias.casefold(): member.id for member in listed for alias in member.aliases}
    return aliases | {member.name.casefold(): member.id for member in listed}
