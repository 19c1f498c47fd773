"""A rule set: the frozen values that shared code reads instead of asking for the game's name."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from referee.cards import Card, Cards
from referee.games.laws import Law
from referee.games.options import Chosen, Option, Value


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
    draws: bool = False
    """Each player draws after playing, instead of being dealt a new hand."""
    choices: frozenset[Law]
    """The lines on which the game's sources are silent, so that we follow related games."""
    choices_beyond_two: frozenset[Law] = frozenset()
    """The lines that the sources give only for two players."""

    table_values: Mapping[Card, int]
    hand_values: Mapping[Card, int]
    face_takes: tuple[int, ...]
    """How many of its own rank a face card without a value may take."""
    must_capture: bool
    builds: bool = False
    raise_builds: bool = False
    broom_kept: bool = False
    last_hand_sweeps: bool = False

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

    def __hash__(self) -> int:
        return hash((self.game, *self.options.values()))

    @property
    def scores_sweeps(self) -> bool:
        return self.sweeps not in (None, SweepRule.NONE)

    @property
    def deal_scoring(self) -> object:
        """Equal for rule sets that ask the same of a deal, and give it the same points."""
        majorities = (self.most_cards, self.most_spades, self.extra_spades_beyond)
        sweeps = (self.sweeps, self.sweeps_stop_at, self.last_hand_sweeps)
        return (self.pack, self.point_cards, majorities, sweeps, self.last_capture_point)

    def values_of(self, cards: Iterable[Card]) -> list[int]:
        """On the table, of those that have one."""
        return [self.table_values[card] for card in cards if card in self.table_values]

    def worth(self, cards: Iterable[Card]) -> int:
        return sum(self.values_of(cards))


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
