"""An evening at one moment: who plays at which table, who is free, and who has gone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

from referee.clubs.evenings import Evening, LineUp, Proposal, Sitting, Way, propose
from referee.clubs.outcomes import Members


class Table(NamedTuple):
    """One match of the evening, finished or not."""

    match: int
    number: int | None
    """None for a result from paper that was added to the evening afterwards."""
    sitting: Sitting
    is_in_play: bool

    @property
    def players(self) -> list[int]:
        return players_of(self.sitting.members)


@dataclass(frozen=True)
class Room:
    """Members have positive numbers here, and the evening's guests negative ones."""

    evening: Evening
    tables: Sequence[Table]
    """In the order in which they began."""

    @cached_property
    def in_play(self) -> list[Table]:
        return _by_number([table for table in self.tables if table.is_in_play])

    @cached_property
    def seated(self) -> dict[int, Table]:
        return {player: table for table in self.in_play for player in table.players}

    @cached_property
    def free(self) -> list[int]:
        return [person for person in self.evening.present if person not in self.seated]

    @cached_property
    def done(self) -> list[Table]:
        """The latest match at each table, where it has ended and its players have not moved on."""
        last_of = {player: table for table in self.tables for player in table.players}
        latest = {table.number: table for table in self.tables if table.number}
        ended = [table for table in latest.values() if not table.is_in_play]
        return _by_number([t for t in ended if all(last_of[player] is t for player in t.players)])

    @cached_property
    def sitting_out(self) -> list[int]:
        """While tables are in play, those who are at none and have not just finished."""
        have_finished = {player for table in self.done for player in table.players}
        return [person for person in self.free if person not in have_finished]

    @cached_property
    def proposal(self) -> Proposal:
        most = self.evening.tables and self.evening.tables - len(self.in_play)
        sittings = tuple(table.sitting for table in self.tables)
        return _proposal(tuple(self.free), self.evening.way, most, sittings)

    @cached_property
    def next_tables(self) -> dict[int, LineUp]:
        """The proposal, by the tables' numbers."""
        line_ups = self.proposal.tables
        return dict(zip(self.free_numbers(len(line_ups)), line_ups, strict=True))

    @property
    def has_several_tables(self) -> bool:
        """At the only table there is, its number means nothing."""
        if any(table.number not in (None, 1) for table in self.tables):
            return True  # without working out a proposal
        return any(number > 1 for number in self.next_tables)

    def free_numbers(self, needed: int) -> list[int]:
        """The lowest that no match in play has."""
        taken = {table.number for table in self.in_play}
        free = (number for number in count(1) if number not in taken)
        return [next(free) for _ in range(needed)]

    def leavers(self) -> list[tuple[int, Table]]:
        """Those who have gone home in the middle of a match."""
        return [(one, self.seated[one]) for one in self.evening.left if one in self.seated]

    def table_of(self, match: int) -> Table | None:
        return next((table for table in self.tables if table.match == match), None)

    def now_at(self, number: int | None) -> Table | None:
        """The later one, where a correction has opened an earlier match again."""
        there = [table for table in self.in_play if number and table.number == number]
        return there[-1] if there else None


def players_of(members: Members) -> list[int]:
    return [player for side in members for player in side if player]


def _by_number(tables: list[Table]) -> list[Table]:
    return sorted(tables, key=lambda table: table.number or 0)


@lru_cache(maxsize=32)
def _proposal(
    free: tuple[int, ...], way: Way, tables: int | None, past: tuple[Sitting, ...]
) -> Proposal:
    """Every phone in the room asks for the same one."""
    return propose(free, way, tables, past)
