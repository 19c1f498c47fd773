"""The rulebook's examples. Each says what it is meant to show, and a test holds it to that."""

from collections.abc import Callable
from typing import NamedTuple

from referee.cards import Card, Cards
from referee.games.laws import Law
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.positions import Build, Position


def _cards(codes: str) -> Cards:
    return tuple(map(Card, codes.split()))


class Example(NamedTuple):
    law: Law
    legal: bool
    play: str
    take: str = ""
    build: str = ""
    holding: str = ""
    their_build: str = ""
    only_if: Callable[[Rules], bool] = lambda rules: True

    def move(self) -> Move:
        return Move(Card(self.play), _cards(self.take), _cards(self.build))

    def position(self, rules: Rules) -> Position:
        built = _cards(self.their_build)
        return Position(
            rules,
            tuple(card for card in _cards(f"{self.take} {self.build}") if card not in built),
            (Build(built),) if built else (),
            _cards(f"{self.play} {self.holding}") if self.holding else None,
            whole_table=False,
        )


EXAMPLES = (
    Example(Law.HAND_VALUES, True, "AH", take="9C 5D"),
    Example(Law.HAND_VALUES, False, "AH", take="AC"),
    Example(Law.JOKERS, True, "J15", take="9C 6H"),
    Example(Law.NO_VALUE, False, "9H", take="QC 9S"),
    Example(Law.CAPTURE, True, "8D", take="5S 3H"),
    Example(Law.SEVERAL_GROUPS, True, "7D", take="7C 5H 2C 4S 3D"),
    Example(Law.SEVERAL_GROUPS, False, "9C", take="6H 6S 6D"),
    Example(Law.FACE_CARDS, True, "QH", take="QS"),
    Example(Law.FACE_CARDS, False, "QH", take="QS QC", only_if=lambda r: 2 not in r.face_takes),
    Example(Law.BROOM, True, "BROOM", take="KD 9S 4H"),
    Example(Law.BUILD, True, "AD", build="2H 5C", holding="8C"),
    Example(Law.BUILD_NO_TERM, False, "10C", take="3H 5S 2D", their_build="3H 5S"),
    Example(
        Law.BUILD_RAISE,
        True,
        "2D",
        build="3H 4S",
        holding="9C",
        their_build="3H 4S",
        only_if=lambda rules: rules.raise_builds,
    ),
)


def examples_of(law: Law, rules: Rules) -> list[Example]:
    return [example for example in EXAMPLES if example.law == law and example.only_if(rules)]
