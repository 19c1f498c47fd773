"""A match as the players entered it. Every figure is derived from this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from referee.faults import Fault
from referee.games.parts.ending import EndingRule
from referee.games.rules import Rules
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal
from referee.seating import Sides

MAX_DEALS = 200
MAX_NAME_LENGTH = 60


@dataclass(frozen=True)
class Record:
    rules: Rules
    sides: Sides
    first_dealer: int = 0
    max_deals: int | None = None
    deals: tuple[Deal, ...] = ()
    start_totals: tuple[int, ...] = ()
    """A handicap, or what was scored on paper. Empty where every side starts on 0."""
    started: datetime | None = None

    @cached_property
    def ending(self) -> EndingRule:
        return self.rules.ending.within(self.max_deals)

    @property
    def players(self) -> int:
        return sum(map(len, self.sides))

    @property
    def totals_at_start(self) -> tuple[int, ...]:
        return self.start_totals or (0,) * len(self.sides)

    def with_start_totals(self, totals: Sequence[int]) -> "Record":
        return replace(self, start_totals=tuple(totals) if any(totals) else ())

    def faults(self) -> Iterator[Fault]:
        """Why the deals could not have been played under these rules."""
        for index, deal in enumerate(self.deals):
            for fault in deal_faults(deal, self.rules, self.sides):
                yield fault.under("deals", index)
