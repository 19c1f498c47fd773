"""A small table with one card to play, and what the referee makes of a learner's try."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from referee.cards import Card, Cards
from referee.moves import Move
from referee.play.legal_moves import captures
from referee.play.positions import Position
from referee.play.rulings import judge
from referee.score.piles import card_points


class Mark(Enum):
    RIGHT = auto()
    NOT_ALLOWED = auto()
    TAKES_SOMETHING = auto()
    """The learner left the card on the table."""
    MORE_CARDS = auto()
    MORE_POINTS = auto()


@dataclass(frozen=True)
class Puzzle:
    position: Position
    play: Card
    build: Cards = ()
    """The cards to build on. Without them, the task is the card's best capture."""

    @cached_property
    def answer(self) -> Move:
        if self.build:
            return self.move(self.build)
        best = captures(self.position, self.play).best
        return self.move(best[0].take if best else ())

    def move(self, tapped: Cards) -> Move:
        return Move(self.play, build=tapped) if self.build else Move(self.play, tapped)

    def mark(self, tapped: Cards) -> Mark:
        """Any capture of as many cards and points as the answer is right too."""
        rules, best = self.position.rules, self.answer.named
        if best and not tapped:
            return Mark.TAKES_SOMETHING
        if not judge(self.position, self.move(tapped)).legal:
            return Mark.NOT_ALLOWED
        if len(tapped) < len(best):
            return Mark.MORE_CARDS
        if card_points(tapped, rules) < card_points(best, rules):
            return Mark.MORE_POINTS
        return Mark.RIGHT
