"""What lies on the table when a card is played."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from referee.cards import Card, Cards, without
from referee.fault_codes import Code
from referee.faults import Fault, Path, Refused
from referee.games.parts.values import Values
from referee.games.rules import Rules
from referee.play.groups import Groups, groups_of, terms_of

MOST_WITH_TWINS = 52
"""On one table. It bounds the time that a verdict takes."""


class Build(NamedTuple):
    cards: Cards
    value: int
    mine: bool = False
    """The player on turn owns it."""
    owner: int | None = None
    """The seat, where a whole deal is followed."""

    def is_single(self, values: Values) -> bool:
        return terms_of(self.cards, self.value, values) is not None

    def groups(self, values: Values) -> Groups | None:
        """None if its cards do not make its value."""
        return (
            (self.cards,) if self.is_single(values) else groups_of(self.cards, self.value, values)
        )


@dataclass(frozen=True)
class Position:
    rules: Rules
    table: Cards
    """The loose cards."""
    builds: tuple[Build, ...] = ()
    hand: Cards | None = None
    """With the played card in it, or None if it is not known."""
    last_hand: bool | None = False
    """None, here and below, is what nobody has said. No sweep is announced on such a guess."""
    whole_table: bool | None = True
    """False when only the cards in dispute were given."""
    holds: tuple[int, ...] = ()
    """Of an unknown hand: the values that it has a card for, besides the played one."""
    lacks: tuple[int, ...] = ()
    sweeps_stopped: bool | None = False
    """The deal began with a side on the total from which sweeps score nothing."""

    @cached_property
    def built(self) -> Cards:
        return tuple(card for build in self.builds for card in build.cards)

    @cached_property
    def everything(self) -> Cards:
        return (*self.table, *self.built)

    def keeps(self, value: int, play: Card) -> bool:
        """Whether a card for `value` stays in hand. Raises `Refused` if that is not known."""
        if self.hand is not None:
            return self.rules.values.holder(without(self.hand, [play]), value) is not None
        if value not in (*self.holds, *self.lacks):
            raise Refused([Fault(Code.HAND_NEEDED, ("hand",), {"number": value})])
        return value in self.holds

    def faults(self, play: Card | None = None) -> Iterator[Fault]:
        """Why no pack could give this. Nobody asks how it came about."""
        found = list(self._card_faults(play))
        if self.rules.pack.has_twins and len(self.everything) > MOST_WITH_TWINS:
            found.append(Fault(Code.TABLE_TOO_LARGE, ("table",), {"limit": MOST_WITH_TWINS}))
        yield from found
        if self.builds and not self.rules.builds:
            yield Fault(Code.NO_BUILDS_IN_GAME, ("builds",), {"game": self.rules.game})
            return
        for number, build in enumerate(self.builds):
            own = list(self._build_faults(build, ("builds", number)))
            if not (found or own or self._makes_its_value(build)):
                own = [Fault(Code.BAD_BUILD_VALUE, ("builds", number), {"total": build.value})]
            yield from own

    def _card_faults(self, play: Card | None) -> Iterator[Fault]:
        pack = self.rules.pack
        places: list[tuple[Path, Cards]] = [(("table",), self.table)]
        places += [(("builds", n, "cards"), build.cards) for n, build in enumerate(self.builds)]
        if self.hand is not None:
            places.append((("hand",), self.hand))
        if play and (self.hand is None or (play not in pack and play not in self.hand)):
            places.append((("play",), (play,)))
        seen: Counter[Card] = Counter()
        for path, cards in places:
            for card in cards:
                seen[card] += 1
                if seen[card] == 1 and card not in pack:
                    yield Fault(Code.NOT_IN_PACK, path, {"card": card})
                elif seen[card] == pack.copies + 1:
                    yield Fault(Code.IN_TWO_PLACES, path, {"card": card}, pack.has_twins)

    def _build_faults(self, build: Build, path: Path) -> Iterator[Fault]:
        if not build.cards:
            yield Fault(Code.EMPTY_BUILD, path)
        for card in build.cards:
            if card in self.rules.pack and card not in self.rules.values.on_table:
                yield Fault(Code.VALUELESS_IN_BUILD, path, {"card": card})

    def _makes_its_value(self, build: Build) -> bool:
        rules = self.rules
        if rules.builds and rules.builds.announced:
            return build.groups(rules.values) is not None
        return build.is_single(rules.values)
