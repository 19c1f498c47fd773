"""The rulebook for one rule set, laid out for reading."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from referee.cards import Card, Cards
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.rulings import judge
from scoring.disputes.presenters.examples import Example, examples_of
from scoring.disputes.presenters.groups import Group, drawn_move
from scoring.wording.laws import LawText, chapters, lines_by_law
from scoring.wording.options import describe_house_rules, describe_match
from scoring.wording.rulings import explain_ruling
from scoring.wording.terms import Term, terms_of


class Shown(NamedTuple):
    move: Move
    holding: Cards
    legal: bool
    groups: list[Group]
    reason: str


@dataclass(frozen=True)
class Rulebook:
    rules: Rules
    players: int
    sides: int
    max_deals: int | None = None

    @property
    def title(self) -> str:
        return describe_match(self.rules, self.max_deals)

    def chapters(self) -> list[tuple[str, list[tuple[LawText, list[Shown]]]]]:
        written = lines_by_law(self.rules, self.players, self.sides, self.max_deals)
        return [
            (title, [(line, self._examples(line)) for line in lines])
            for title, lines in chapters(written).items()
        ]

    def point_cards(self) -> list[tuple[int, list[Card]]]:
        points = self.rules.point_cards
        best_first = sorted(points, key=points.__getitem__, reverse=True)
        return [(worth, list(cards)) for worth, cards in groupby(best_first, points.__getitem__)]

    def house_rules(self) -> list[str]:
        return describe_house_rules(self.rules, self.sides, self.max_deals)

    def terms(self) -> list[Term]:
        return terms_of(self.rules)

    def _examples(self, line: LawText) -> list[Shown]:
        return [self._shown(example) for _legal, example in examples_of(line.clauses)]

    def _shown(self, example: Example) -> Shown:
        position, move = example.position(self.rules), example.move()
        ruling = judge(position, move)
        groups = drawn_move(ruling) if move.take and ruling.legal else example.named(self.rules)
        holding = (position.hand or ())[1:]
        return Shown(move, holding, ruling.legal, groups, explain_ruling(ruling))
