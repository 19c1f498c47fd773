"""A game: its house rules, and the parts that each choice of them leads to."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from referee.games.options import Chosen, Option, Value
from referee.games.rules import Rules
from referee.games.worths import keys_in_play, worth_key


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    options: tuple[Option, ...]
    parts: Callable[[Chosen, int], Rules]
    """From every option, spelled out, and the number of sides."""
    often_differ: tuple[str, ...] = ()
    """The few options that a form of the house rules leads with."""
    worths: tuple[Option, ...] = ()

    @cached_property
    def every_option(self) -> tuple[Option, ...]:
        return self.options + self.worths

    @cached_property
    def usual(self) -> Rules:
        return self.rules({}, sides=2)

    @property
    def most_players(self) -> int:
        return self.usual.pack.most_players

    def rules(self, chosen: Chosen, sides: int) -> Rules:
        """The rule set for valid choices. An option that is left out takes its default."""
        spelled: dict[str, Value] = {}
        for option in self.every_option:
            spelled[option.name] = chosen.get(option.name, option.usual(spelled, sides))
        return _rules(self, tuple(spelled.items()), sides)

    def house_rules(
        self, rules: Rules, sides: int, max_deals: int | None = None
    ) -> dict[str, Value]:
        """The options of `rules` that differ from their defaults, and are in force."""
        in_play = set(keys_in_play(rules.awards))
        idle = {option.name for option in self.worths if worth_key(option.name) not in in_play}
        if rules.ending.within(max_deals).target is None:
            idle.add("target")
        return {
            option.name: rules.options[option.name]
            for option in self.every_option
            if option.name not in idle
            and rules.options[option.name] != option.usual(rules.options, sides)
        }


@lru_cache(maxsize=256)  # so that what the parts work out is kept
def _rules(game: Game, spelled: tuple[tuple[str, Value], ...], sides: int) -> Rules:
    return game.parts(dict(spelled), sides)
