"""A match as the players entered it. Every figure is derived from this.

A stint is a run of deals between two changes of players. Most matches are a single stint.
"""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from referee.faults import Fault
from referee.games import GAMES
from referee.games.options import Value
from referee.games.parts.ending import EndingRule
from referee.games.rules import Rules
from referee.games.worths import worths_in
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal
from referee.seating import Sides, by_seat

MAX_DEALS = 200
MAX_CHANGES = 30
"""Of players, in one match."""
MAX_NAME_LENGTH = 60


@dataclass(frozen=True, kw_only=True)
class Stint:
    """One that has ended. Its first four fields are those of a `Record`."""

    sides: Sides
    first_dealer: int = 0
    next_dealer: int | None = None
    start_totals: tuple[int, ...] = ()
    sweeps: Value
    """The one house rule whose default depends on the number of sides."""
    until: int
    """How many deals the match had when the players changed."""
    carried: tuple[int | None, ...]
    """For each side of the next stint, the side of this one whose total it goes on from."""


@dataclass(frozen=True)
class Record:
    """It has every deal of the match. The sides, dealers and totals are those of the last stint."""

    rules: Rules
    sides: Sides
    first_dealer: int = 0
    max_deals: int | None = None
    deals: tuple[Deal, ...] = ()
    start_totals: tuple[int, ...] = ()
    """A handicap, or what was scored on paper, or agreed on joining. Empty where all are 0."""
    started: datetime.datetime | None = None
    date: datetime.date | None = None
    """The day of a match that was copied from paper, whose times tell only when it was copied."""
    next_dealer: int | None = None
    """A seat that the table has chosen, out of turn, for the deal that is not entered yet."""
    earlier: tuple[Stint, ...] = ()
    stop_after: int | None = None
    """The table chose to stop early, after so many counted deals."""
    put_away: bool = False
    cannot_win: frozenset[int] = frozenset()
    """Sides that a later change of players has ended. If a correction takes one to the target,
    play goes on, because the match is for those who finish it. Only `before_change` sets this."""

    @cached_property
    def ending(self) -> EndingRule:
        return self.rules.ending.within(self.max_deals)

    @cached_property
    def ends_at_target(self) -> bool:
        """A match of so many deals has a target in name only, too high for the book's points.

        A table's own points could reach it, so with those it is ignored. With the book's it stays
        in force, so that stored matches with huge typed points keep their results.
        """
        if self.ending.target is not None:
            return True
        return worths_in(self.rules.options) == worths_in(GAMES[self.rules.game].usual.options)

    @property
    def players(self) -> int:
        return sum(map(len, self.sides))

    @property
    def totals_at_start(self) -> tuple[int, ...]:
        """After a change of players, these are added to the totals that are carried on."""
        return self.start_totals or (0,) * len(self.sides)

    def with_start_totals(self, totals: Sequence[int]) -> "Record":
        return replace(self, start_totals=tuple(totals) if any(totals) else ())

    @property
    def deals_before(self) -> int:
        """How many of the deals belong to earlier stints."""
        return self.earlier[-1].until if self.earlier else 0

    @cached_property
    def before_change(self) -> "Record | None":
        """The match as it stood before the latest change of players."""
        if not self.earlier:
            return None
        stint = self.earlier[-1]
        options = {**self.rules.options, "sweeps": stint.sweeps}
        heirs = [self.heir_of(side) for side in range(len(stint.sides))]
        return replace(
            self,
            rules=GAMES[self.rules.game].rules(options, len(stint.sides)),
            sides=stint.sides,
            first_dealer=stint.first_dealer,
            next_dealer=stint.next_dealer,
            start_totals=stint.start_totals,
            deals=self.deals[: stint.until],
            earlier=self.earlier[:-1],
            stop_after=None,
            cannot_win=frozenset(
                side for side, heir in enumerate(heirs) if heir is None or heir in self.cannot_win
            ),
        )

    def heir_of(self, side: int) -> int | None:
        """What a side of the stint before is now. None if it has left, split up or paired up."""
        stint = self.earlier[-1]
        if side not in stint.carried or len(stint.sides[0]) != len(self.sides[0]):
            return None
        heir = stint.carried.index(side)
        opponents = set(by_seat(stint.sides)) - set(stint.sides[side])
        return heir if opponents.isdisjoint(self.sides[heir]) else None

    def stints(self) -> list["Record"]:
        """The match as it stood at the end of each stint, the first one first."""
        return [*self.before_change.stints(), self] if self.before_change else [self]

    def as_stint(self, carried: Sequence[int | None]) -> Stint:
        """The last stint, ended now."""
        return Stint(
            sides=self.sides,
            first_dealer=self.first_dealer,
            next_dealer=self.next_dealer,
            start_totals=self.start_totals,
            sweeps=self.rules.options.get("sweeps"),
            until=len(self.deals),
            carried=tuple(carried),
        )

    def own_deals(self) -> Iterator[tuple[int, Deal]]:
        """Those of the last stint, each with its index among all the deals."""
        return enumerate(self.deals[self.deals_before :], self.deals_before)

    def faults(self) -> Iterator[Fault]:
        """Why the deals could not have been played under these rules."""
        for stint in self.stints():
            for index, deal in stint.own_deals():
                for fault in deal_faults(deal, stint.rules, stint.sides):
                    yield fault.under("deals", index)
