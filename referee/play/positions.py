"""What lies on the table when a card is played."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from referee.cards import Card, Cards
from referee.fault_codes import Code
from referee.faults import Fault, Path
from referee.games.rules import Rules


class Build(NamedTuple):
    cards: Cards
    mine: bool = False
    """The player on turn made it."""


@dataclass(frozen=True)
class Position:
    rules: Rules
    table: Cards
    """The loose cards."""
    builds: tuple[Build, ...] = ()
    hand: Cards | None = None
    """With the played card in it, or None if it is not known."""
    last_hand: bool = False
    whole_table: bool = True
    """False when only the cards in dispute were given."""

    @cached_property
    def everything(self) -> Cards:
        return (*self.table, *(card for build in self.builds for card in build.cards))

    def faults(self, play: Card | None = None) -> Iterator[Fault]:
        """Why no pack could give this. Nobody asks how it came about."""
        places: list[tuple[Path, Cards]] = [(("table",), self.table)]
        places += [(("builds", n, "cards"), build.cards) for n, build in enumerate(self.builds)]
        if self.hand is not None:
            places.append((("hand",), self.hand))
        if play and (self.hand is None or (play not in self.rules.pack and play not in self.hand)):
            places.append((("play",), (play,)))
        seen: Counter[Card] = Counter()
        for path, cards in places:
            for card in cards:
                seen[card] += 1
                if seen[card] == 1 and card not in self.rules.pack:
                    yield Fault(Code.NOT_IN_PACK, path, {"card": card})
                elif seen[card] == 2:
                    yield Fault(Code.IN_TWO_PLACES, path, {"card": card})
        if self.builds and not self.rules.builds:
            yield Fault(Code.NO_BUILDS_IN_GAME, ("builds",), {"game": self.rules.game})
            return
        for number, build in enumerate(self.builds):
            if not build.cards:
                yield Fault(Code.EMPTY_BUILD, ("builds", number))
            for card in build.cards:
                if card in self.rules.pack and card not in self.rules.table_values:
                    yield Fault(Code.VALUELESS_IN_BUILD, ("builds", number), {"card": card})
