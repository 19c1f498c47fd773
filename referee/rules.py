"""A rule set: the frozen values that shared code reads instead of asking for the game's name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from referee.cards import Card, Cards
from referee.options import Chosen, Option, Value


class SweepRule(StrEnum):
    CANCEL = "cancel"
    COUNT = "count"
    ALL_HAVE = "all-have"
    NONE = "none"


class Finish(StrEnum):
    """How a deal that takes several sides to the target is settled."""

    HIGHEST = "highest"
    LEADERS_COUNT_OUT = "leaders-count-out"
    ALL_COUNT_OUT = "all-count-out"


@dataclass(frozen=True)
class Majority:
    """Most cards or most spades, and what a tie does to it."""

    points: int
    two_share: bool = False
    carries: bool = False


@dataclass(frozen=True, kw_only=True)
class Rules:
    game: str
    options: Mapping[str, Value]
    """Every option of the game, spelled out."""

    pack: Cards
    face_up: int

    target: int
    point_cards: Mapping[Card, int]
    most_cards: Majority
    most_spades: Majority
    finish: Finish = Finish.HIGHEST
    sweeps: SweepRule | None = None
    """None in a game that has no such thing; `SweepRule.NONE` where a table leaves them out."""
    sweeps_stop_at: int | None = None
    extra_spades_beyond: int | None = None
    last_capture_point: bool = False
    claims: bool = False

    @property
    def scores_sweeps(self) -> bool:
        return self.sweeps not in (None, SweepRule.NONE)


@dataclass(frozen=True)
class Game:
    name: str
    options: tuple[Option, ...]
    build: Callable[[Chosen, int], Rules]

    def rules(self, chosen: Chosen, sides: int) -> Rules:
        """The rule set for valid choices. An option that is left out takes its default."""
        spelled: dict[str, Value] = {}
        for option in self.options:
            spelled[option.name] = chosen.get(option.name, option.usual(spelled, sides))
        return self.build(spelled, sides)

    def house_rules(self, rules: Rules, sides: int) -> dict[str, Value]:
        """The options of `rules` that differ from their defaults."""
        return {
            option.name: rules.options[option.name]
            for option in self.options
            if rules.options[option.name] != option.usual(rules.options, sides)
        }
