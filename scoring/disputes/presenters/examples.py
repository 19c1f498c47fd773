"""The rulebook's examples. Each says what it is meant to show, and a test holds it to that."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import Card, cards_of
from referee.games.clauses import Clause
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.positions import Build, Position
from scoring.disputes.presenters.groups import Group, stack


class Example(NamedTuple):
    play: str
    take: str = ""
    build: str = ""
    holding: str = ""
    their_build: str = ""
    value: int | None = None
    lying: str = ""
    """On the table, and not named by the move."""

    def move(self) -> Move:
        return Move(Card(self.play), cards_of(self.take), cards_of(self.build), self.value)

    def position(self, rules: Rules) -> Position:
        built = cards_of(self.their_build)
        return Position(
            rules,
            tuple(
                card
                for card in cards_of(f"{self.take} {self.build} {self.lying}")
                if card not in built
            ),
            (Build(built, rules.values.total(built)),) if built else (),
            cards_of(f"{self.play} {self.holding}") if self.holding else None,
            whole_table=False,
        )

    def named(self, rules: Rules) -> list[Group]:
        position = self.position(rules)
        loose = Group(position.table, _("on the table") if self.lying else "")
        return [*map(stack, position.builds), *[loose] * bool(position.table)]


EXAMPLES = (
    (Clause.TWINS, True, Example("7S", take="7H 7H")),
    (Clause.HIGH_FROM_HAND, True, Example("AH", take="9C 5D")),
    (Clause.HIGH_FROM_HAND, False, Example("AH", take="AC")),
    (Clause.ACES_EITHER, True, Example("AS", take="AH 9C 5D")),
    (Clause.ACES_EITHER, True, Example("8D", take="7C AH")),
    (Clause.BIG_EITHER, True, Example("10D", take="9C 7H")),
    (Clause.JOKERS, True, Example("J15", take="9C 6H")),
    (Clause.VALUELESS_FACES, False, Example("9H", take="QC 9S")),
    (Clause.VALUELESS_FACES_AND_BROOM, False, Example("9H", take="QC 9S")),
    (Clause.CAPTURE, True, Example("8D", take="5S 3H")),
    (Clause.SEVERAL_GROUPS, True, Example("7D", take="7C 5H 2C 4S 3D")),
    (Clause.SEVERAL_GROUPS, False, Example("9C", take="6H 6S 6D")),
    (Clause.FACE_TAKES_ONE, True, Example("QH", take="QS")),
    (Clause.FACE_TAKES_ONE, False, Example("QH", take="QS QC")),
    (Clause.FACE_TAKES_ONE_OR_THREE, True, Example("QH", take="QS")),
    (Clause.FACE_TAKES_ONE_OR_THREE, False, Example("QH", take="QS QC")),
    (Clause.FACE_TAKES_ANY, True, Example("QH", take="QS")),
    (Clause.BROOM, True, Example("BROOM", take="KD 9S 4H")),
    (Clause.BUILD, True, Example("AD", build="2H 5C", holding="8C")),
    (Clause.ANNOUNCED_BUILD, True, Example("3H", build="5C", holding="8S")),
    (Clause.MULTIPLE_BUILD, True, Example("3H", build="5C 8D", holding="8S", value=8)),
    (Clause.BUILD_NO_TERM, False, Example("10C", take="3H 5S 2D", their_build="3H 5S")),
    (Clause.RAISE_ALONE, True, Example("2D", build="3H 4S", holding="9C", their_build="3H 4S")),
    (Clause.RAISE_SINGLE, True, Example("2D", build="3H 4S", holding="9C", their_build="3H 4S")),
    (
        Clause.RAISE_SINGLE,
        False,
        Example("2D", build="3H 4S AC", holding="10C", their_build="3H 4S"),
    ),
)
"""Each with the clause that it shows, and whether it is legal."""


def examples_of(clauses: Collection[Clause]) -> list[tuple[bool, Example]]:
    return [(legal, example) for clause, legal, example in EXAMPLES if clause in clauses]
