"""A tournament as it was set up and played. Every figure is derived from this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import count
from typing import NamedTuple

from referee.games import GAMES
from referee.games.rules import Rules
from referee.score.deals import TYPED_POINTS
from referee.score.matches import MAX_DEALS, Record
from referee.seating import Side

MAX_ENTRANTS = 1024
MAX_ROUNDS = 2 * MAX_ENTRANTS
TABLE_SIZES = (2, 3, 4)
SWISS_ROUNDS = range(1, 101)
CLOCK_MINUTES = range(1, 601)
CUTS = range(2, MAX_ENTRANTS + 1)
MOST_TOTAL = (MAX_DEALS + 1) * TYPED_POINTS[-1]
TOTALS = range(-MOST_TOTAL, MOST_TOTAL + 1)
PENALTIES = range(1000)
SEEDS = range(10**9)
TABLE_NUMBERS = range(1, 1000)
GROUPS = range(2, 129)
BEST_OF = (1, 3)

Seats = tuple[int, ...]
"""The ids of a table's entrants, clockwise from the first dealer."""


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    KNOCKOUT = "knockout"


class TieBreak(StrEnum):
    OPPONENTS = "opponents"
    HEAD_TO_HEAD = "head-to-head"
    DIFFERENCE = "difference"
    SCORED = "scored"
    LOTS = "lots"


USUAL_TIE_BREAKS = tuple(tie_break for tie_break in TieBreak if tie_break is not TieBreak.LOTS)


@dataclass(frozen=True, kw_only=True)
class Settings:
    rules: Rules
    system: System = System.SWISS
    table_size: int = 2
    pairs: bool = False
    rounds: int | None = None
    """Of a Swiss. None is as many as suit the field."""
    deals: int | None = None
    minutes: int | None = None
    cut: int | None = None
    """How many go on to a knockout."""
    third_place: bool = False
    tie_breaks: tuple[TieBreak, ...] = USUAL_TIE_BREAKS
    seed: int = 0
    hide_withdrawn: bool = False
    drawn_partners: bool = False
    """Four single players sit at a table, as two sides. `table_size` is 2."""
    groups: int | None = None
    best_of: int = 1
    final_only: bool = False
    """Only the final is the best of several matches."""

    @property
    def has_knockout(self) -> bool:
        return self.system is System.KNOCKOUT or self.cut is not None


class EarlierPlayers(NamedTuple):
    """Who played for an entrant before a substitute came."""

    until: int
    """The last round that was theirs."""
    players: Side


class Entrant(NamedTuple):
    id: int
    players: Side
    withdrawn: bool = False
    sits_out: tuple[int, ...] = ()
    """The numbers of rounds."""
    fixed_table: int | None = None
    struck_out: bool = False
    """Has left a round robin, and counts in nobody's figures."""
    group: int | None = None
    earlier: tuple[EarlierPlayers, ...] = ()
    """The earliest first."""

    def players_in(self, round_number: int) -> Side:
        then = (one.players for one in self.earlier if round_number <= one.until)
        return next(then, self.players)


class Result(NamedTuple):
    winner: int | None
    """None when everyone forfeited."""
    totals: tuple[int, ...] = ()
    """Of the sides present, in their order. Empty where nobody had an opponent."""
    from_paper: bool = False
    whole: bool = False
    """A program gave it for a whole best of three, and not for one of its matches."""


class Table(NamedTuple):
    """With one entrant it is a bye. A knockout keeps empty ones too, to hold their place."""

    entrants: Seats
    result: Result | None = None
    absent: tuple[int, ...] = ()
    third_place: bool = False
    rests: bool = False
    """Sits out without the win that a bye brings."""
    struck: Seats = ()
    """Those whose part in it does not count. It is never stored: see `striking`."""
    partners: bool = False
    """The first and third play together, and so do the second and fourth."""
    legs: tuple["Table", ...] = ()
    """The matches of a best of three, needed or not: see `best_of`."""

    @property
    def sides(self) -> tuple[Seats, ...]:
        """A side goes by its first player."""
        seats = self.entrants
        return (seats[::2], seats[1::2]) if self.partners else tuple(zip(seats))

    def side_of(self, entrant: int | None) -> Seats:
        return next((side for side in self.sides if entrant in side), ())

    @property
    def present(self) -> Seats:
        """The sides that play. A side forfeits with either of its players."""
        absent = {self.side_of(entrant)[0] for entrant in self.absent}
        sides = self.entrants[:2] if self.partners else self.entrants
        return tuple(side for side in sides if side not in absent)

    def is_let_down(self, entrant: int) -> bool:
        """Came, but their partner did not."""
        return entrant not in self.absent and self.side_of(entrant)[0] not in self.present

    @property
    def seated(self) -> Seats:
        """The sides of its match. Those who were absent before it began are always listed last."""
        present = self.present
        short = len(present) > 1 and self.entrants[: len(present)] == present
        return present if short and not self.partners else self.entrants

    @property
    def is_match(self) -> bool:
        return len(self.entrants) > 1

    @property
    def is_bye(self) -> bool:
        return len(self.entrants) == 1 and not self.rests

    @property
    def is_open(self) -> bool:
        return self.is_match and self.result is None

    @property
    def winner(self) -> int | None:
        return self.entrants[0] if self.is_bye else self.result.winner if self.result else None

    @property
    def winners(self) -> Seats:
        return self.side_of(self.winner)

    def totals(self) -> dict[int, int]:
        """By side. Empty unless cards were played and the result is in."""
        return dict(zip(self.present, self.result.totals if self.result else (), strict=False))

    @property
    def is_void(self) -> bool:
        return bool(self.struck) and len(self.entrants) - len(self.struck) < 2

    def placings(self) -> list[Seats]:
        """Of the sides that count: the winner, then the rest by total, equals together."""
        totals, winner = self.totals(), self.winner
        others = {entrant: total for entrant, total in totals.items() if entrant != winner}
        levels = sorted(set(others.values()), reverse=True)
        rest = [tuple(e for e, total in others.items() if total == level) for level in levels]
        if winner is None or self.is_void:
            return []
        counted = (tuple(e for e in level if e not in self.struck) for level in [(winner,), *rest])
        return list(filter(None, counted))


class Round(NamedTuple):
    tables: tuple[Table, ...]
    knockout: bool = False
    hall: tuple[int, ...] = ()
    """The number of each table that is played at. Empty where they just count up from 1."""
    plan: Seats = ()
    """Who has which place in the design that it was seated by, with 0 for nobody.

    With drawn partners, the seats that are foreseen for the rounds after it.
    """

    def numbered(self) -> Iterator[tuple[int, Table]]:
        """The tables that are played at, with the numbers that they carry in the hall."""
        return zip(self.hall or count(1), (t for t in self.tables if t.is_match), strict=False)

    def with_numbers(self, numbers: Sequence[int]) -> "Round":
        plain = list(numbers) == list(range(1, len(numbers) + 1))
        return self._replace(hall=() if plain else tuple(numbers))

    def with_table(self, slot: int, table: Table) -> "Round":
        return self._replace(tables=(*self.tables[:slot], table, *self.tables[slot + 1 :]))

    def numbers(self) -> dict[Seats, int]:
        return {table.entrants: number for number, table in self.numbered()}

    def open_tables(self) -> list[int]:
        return sorted(number for number, table in self.numbered() if table.is_open)


class Penalty(NamedTuple):
    entrant: int
    points: int
    reason: str


class PlayOff(NamedTuple):
    """How the organiser settled a tie at the cut."""

    tied: Seats
    through: Seats
    by_lots: bool = False


@dataclass(frozen=True)
class Tournament:
    settings: Settings
    entrants: tuple[Entrant, ...] = ()
    """In the order of entry, which seeds a knockout."""
    rounds: tuple[Round, ...] = ()
    penalties: tuple[Penalty, ...] = ()
    play_offs: tuple[PlayOff, ...] = ()

    @cached_property
    def by_id(self) -> dict[int, Entrant]:
        return {entrant.id: entrant for entrant in self.entrants}

    @cached_property
    def drawn(self) -> set[int]:
        """All who have been in a round."""
        return {e for round_ in self.rounds for table in round_.tables for e in table.entrants}

    @cached_property
    def active(self) -> list[int]:
        return [entrant.id for entrant in self.entrants if not entrant.withdrawn]

    @property
    def sitting_out(self) -> list[int]:
        """Of the next round."""
        return [e for e in self.active if len(self.rounds) + 1 in self.by_id[e].sits_out]

    @property
    def main_rounds(self) -> list[Round]:
        return [round_ for round_ in self.rounds if not round_.knockout]

    @property
    def knockout_rounds(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.knockout]

    def until(self, rounds: int) -> "Tournament":
        return replace(self, rounds=self.rounds[:rounds])

    @cached_property
    def _substituted(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.earlier]

    def as_in_round(self, number: int) -> "Tournament":
        """With each entrant named after those who played for it in that round."""
        if all(entrant.players_in(number) is entrant.players for entrant in self._substituted):
            return self
        then = (entrant._replace(players=entrant.players_in(number)) for entrant in self.entrants)
        return replace(self, entrants=tuple(then))

    def record_for(self, seats: Seats, leg: int = 0) -> Record:
        """The match that these entrants are to play. In a best of three, the first deal passes."""
        table = Table(tuple(seats), partners=self.settings.drawn_partners)
        sides = tuple(sum((self.by_id[e].players for e in side), ()) for side in table.sides)
        rules = GAMES[self.settings.rules.game].rules(self.settings.rules.options, len(sides))
        return Record(rules, sides, first_dealer=leg % 2, max_deals=self.settings.deals)
