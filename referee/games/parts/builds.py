"""How builds are made and raised, and what their owner must do."""

from dataclasses import dataclass
from enum import Enum, auto

from referee.games.clauses import Clause, Lines, Said
from referee.games.laws import Law
from referee.games.options import Option
from referee.games.parts.values import Values

BUILDS = Option("builds", False)
RAISE_BUILDS = Option("raise_builds", False)


class Duty(Enum):
    NEXT_TURN = auto()
    """The builder takes it at once."""
    HOLD = auto()
    """The owner keeps a card for it, and does not trail."""


@dataclass(frozen=True, kw_only=True)
class Builds:
    duty: Duty
    announced: bool = False
    """The builder names the value, and several groups may make it. Otherwise it is the sum."""
    raising: bool = False

    def lines(self, values: Values) -> Lines:
        yield Said(Law.BUILD, Clause.ANNOUNCED_BUILD if self.announced else Clause.BUILD)
        if values.high_from_hand:
            yield Said(Law.BUILD, Clause.VALUES_IN_BUILDS)
        if self.announced:
            yield Said(Law.BUILD_MULTIPLE, Clause.MULTIPLE_BUILD)
        if values.jokers:
            totals = {"values": sorted(values.jokers.values())}
            yield Said(Law.JOKER_BUILD, Clause.JOKER_BUILD, totals)
        duty = Clause.HOLD_A_CARD if self.duty is Duty.HOLD else Clause.TAKE_NEXT_TURN
        yield Said(Law.BUILD_DUTY, duty)
        yield Said(Law.BUILD_CAPTURE, Clause.BUILD_CAPTURE)
        yield Said(Law.BUILD_NO_TERM, Clause.BUILD_NO_TERM)
        yield Said(Law.BUILD_WITH_GROUPS, Clause.BUILD_WITH_GROUPS)
        raising = Clause.RAISE_SINGLE if self.announced else Clause.RAISE_ALONE
        yield Said(Law.BUILD_RAISE, raising if self.raising else Clause.NO_RAISING)


CASSINO_BUILDS = Builds(duty=Duty.HOLD, announced=True, raising=True)
