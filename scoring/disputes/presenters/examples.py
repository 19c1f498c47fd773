"""The rulebook's examples. Each says what it is meant to show, and a test holds it to that."""

from collections.abc import Collection
from typing import NamedTuple

from referee.cards import Card, Cards
from referee.games.clauses import Clause
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.positions import Build, Position


def _cards(codes: str) -> Cards:
    return tuple(map(Card, codes.split()))


class Example(NamedTuple):
    clause: Clause
    legal: bool
    play: str
    take: str = ""
    build: str = ""
    holding: str = ""
    their_build: str = ""
    value: int | None = None

    def move(self) -> Move:
        return Move(Card(self.play), _cards(self.take), _cards(self.build), self.value)

    def position(self, rules: Rules) -> Position:
        built = _cards(self.their_build)
        return Position(
            rules,
            tuple(card for card in _cards(f"{self.take} {self.build}") if card not in built),
            (Build(built, rules.values.total(built)),) if built else (),
            _cards(f"{self.play} {self.holding}") if self.holding else None,
            whole_table=False,
        )


EXAMPLES = (
    Example(Clause.TWINS, True, "7S", take="7H 7H"),
    Example(Clause.HIGH_FROM_HAND, True, "AH", take="9C 5D"),
    Example(Clause.HIGH_FROM_HAND, False, "AH", take="AC"),
    Example(Clause.ACES_EITHER, True, "AS", take="AH 9C 5D"),
    Example(Clause.ACES_EITHER, True, "8D", take="7C AH"),
    Example(Clause.BIG_EITHER, True, "10D", take="9C 7H"),
    Example(Clause.JOKERS, True, "J15", take="9C 6H"),
    Example(Clause.VALUELESS_FACES, False, "9H", take="QC 9S"),
    Example(Clause.VALUELESS_FACES_AND_BROOM, False, "9H", take="QC 9S"),
    Example(Clause.CAPTURE, True, "8D", take="5S 3H"),
    Example(Clause.SEVERAL_GROUPS, True, "7D", take="7C 5H 2C 4S 3D"),
    Example(Clause.SEVERAL_GROUPS, False, "9C", take="6H 6S 6D"),
    Example(Clause.FACE_TAKES_ONE, True, "QH", take="QS"),
    Example(Clause.FACE_TAKES_ONE, False, "QH", take="QS QC"),
    Example(Clause.FACE_TAKES_ONE_OR_THREE, True, "QH", take="QS"),
    Example(Clause.FACE_TAKES_ONE_OR_THREE, False, "QH", take="QS QC"),
    Example(Clause.FACE_TAKES_ANY, True, "QH", take="QS"),
    Example(Clause.BROOM, True, "BROOM", take="KD 9S 4H"),
    Example(Clause.BUILD, True, "AD", build="2H 5C", holding="8C"),
    Example(Clause.ANNOUNCED_BUILD, True, "3H", build="5C", holding="8S"),
    Example(Clause.MULTIPLE_BUILD, True, "3H", build="5C 8D", holding="8S", value=8),
    Example(Clause.BUILD_NO_TERM, False, "10C", take="3H 5S 2D", their_build="3H 5S"),
    Example(Clause.RAISE_ALONE, True, "2D", build="3H 4S", holding="9C", their_build="3H 4S"),
    Example(Clause.RAISE_SINGLE, True, "2D", build="3H 4S", holding="9C", their_build="3H 4S"),
    Example(Clause.RAISE_SINGLE, False, "2D", build="3H 4S AC", holding="10C", their_build="3H 4S"),
)


def examples_of(clauses: Collection[Clause]) -> list[Example]:
    return [example for example in EXAMPLES if example.clause in clauses]
