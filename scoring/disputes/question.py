"""A dispute, as far as the table has told it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from referee.cards import Card, Cards, among, without
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.positions import Build, Position
from scoring.matches.table_rules import TableRules

MOST_BUILDS = 8


class Does(StrEnum):
    """What is asked of the played card."""

    TAKE = "take"
    BUILD = "build"
    TRAIL = "trail"
    COULD_TAKE = "could-take"


class Fact(StrEnum):
    """What the table can say yes or no to."""

    IN_BUILD = "in_build"
    OWNS_BUILD = "owns_build"
    WHOLE = "whole"
    LAST_HAND = "last_hand"
    SWEEPS_STOPPED = "sweeps_stopped"


class Stack(NamedTuple):
    """A build on the table. None is what nobody has said."""

    cards: Cards
    value: int | None = None
    mine: bool | None = None

    def values(self, rules: Rules) -> list[int]:
        """What it may be worth."""
        if self.value:
            return [self.value]
        announced = sorted(rules.values.playable) if rules.builds and rules.builds.announced else []
        fitting = [value for value in announced if Build(self.cards, value).groups(rules.values)]
        return fitting or [rules.values.total(self.cards)]


@dataclass(frozen=True)
class Question:
    table_rules: TableRules
    play: Card | None = None
    does: Does = Does.TAKE
    loose: Cards = ()
    stacks: tuple[Stack, ...] = ()
    marked: Cards = ()
    """Taken or built on. They are remembered while the card does something else."""
    value: int | None = None
    """Announced for the build that the move makes."""
    hand: Cards | None = None
    """Without the played card."""
    holds: Mapping[int, bool] = field(default_factory=dict)
    facts: Mapping[Fact, bool] = field(default_factory=dict)
    own_rules: TableRules | None = None
    """What the table really plays by, while this one question is asked under other rules."""

    @property
    def rules(self) -> Rules:
        return self.table_rules.rules

    @property
    def played(self) -> Cards:
        return (self.play,) if self.play else ()

    @property
    def held(self) -> Cards:
        """The played card, and the rest of the hand if it is known."""
        return self.played + (self.hand or ())

    @property
    def built(self) -> Cards:
        return tuple(chain(*(stack.cards for stack in self.stacks)))

    @property
    def lying(self) -> Cards:
        return self.loose + self.built

    @property
    def in_sight(self) -> Cards:
        return self.held + self.lying

    @property
    def marks(self) -> bool:
        return self.does in (Does.TAKE, Does.BUILD)

    @property
    def named(self) -> Cards:
        return self.marked if self.marks else ()

    @cached_property
    def marked_by_place(self) -> tuple[Cards, list[Cards]]:
        """The named cards that lie loose, and those of each build. Whole builds count first."""
        left, whole = self.named, []
        for stack in self.stacks:
            whole.append(() if without(stack.cards, left) else stack.cards)
            left = without(left, whole[-1])
        loose = among(self.loose, left)
        left, by_stack = without(left, loose), []
        for stack, cards in zip(self.stacks, whole, strict=True):
            by_stack.append(cards or among(stack.cards, left))
            left = left if cards else without(left, by_stack[-1])
        return loose, by_stack

    @cached_property
    def position(self) -> Position:
        return Position(
            self.rules,
            self.loose,
            tuple(Build(s.cards, s.values(self.rules)[-1], bool(s.mine)) for s in self.stacks),
            None if self.hand is None else self.held,
            self.facts.get(Fact.LAST_HAND),
            self.facts.get(Fact.WHOLE),
            tuple(value for value, held in self.holds.items() if held),
            tuple(value for value, held in self.holds.items() if not held),
            self.facts.get(Fact.SWEEPS_STOPPED),
        )

    @property
    def move(self) -> Move | None:
        """None while it is not all there. A build is at its sum until a value is known."""
        if self.play and self.does is Does.TRAIL:
            return Move(self.play)
        if not (self.play and self.named):
            return None
        if self.does is Does.TAKE:
            return Move(self.play, self.named)
        return self.rules.values.building(self.play, self.named, self.value)

    def afresh(self) -> "Question":
        """The next question at the same table."""
        return Question(self.own_rules or self.table_rules)

    def under(self, rules: TableRules, own: TableRules) -> "Question":
        return replace(self, table_rules=rules, own_rules=None if own.rules == rules.rules else own)

    def holding(self, cards: Cards) -> "Question":
        """With these as the hand. One card alone says nothing about the rest of it."""
        if sorted(cards) == sorted(self.held):
            return self
        play = self.play if self.play in cards else next(iter(cards), None)
        rest = without(cards, [play] if play else [])
        question = replace(self, play=play, hand=rest or None, holds={})
        # Another hand is another moment of the match.
        return question.forgetting(Fact.LAST_HAND, Fact.SWEEPS_STOPPED)

    def saying(self, fact: Fact, so: bool) -> "Question":
        return replace(self, facts={**self.facts, fact: so})

    def forgetting(self, *facts: Fact) -> "Question":
        return replace(self, facts={f: so for f, so in self.facts.items() if f not in facts})

    def with_stacks(self, stacks: Iterable[Stack]) -> "Question":
        """In the order of an address, so that a number means the same build on the next page."""
        ordered = sorted(stacks, key=lambda stack: (True, False, None).index(stack.mine))
        return replace(self, stacks=tuple(ordered))

    def with_stack(self, number: int, stack: Stack) -> "Question":
        return self.with_stacks((*self.stacks[:number], stack, *self.stacks[number + 1 :]))
