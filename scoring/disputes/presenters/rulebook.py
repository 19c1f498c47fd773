"""The rulebook for one rule set, laid out for reading."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.cards import Card, Cards
from referee.games.laws import Law
from referee.games.mishaps import remedies
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.rulings import judge
from referee.teaching.lessons import Idea, ideas_of, puzzle_of
from scoring.disputes.presenters.examples import Example, examples_of
from scoring.disputes.presenters.groups import Group, drawn_move
from scoring.wording.laws import LawText, chapters, lines_by_law
from scoring.wording.lessons import SPECIAL_CARDS
from scoring.wording.mishaps import MISHAPS, REMEDIES, RemedyWords
from scoring.wording.options import describe_house_rules, describe_match, worth_name
from scoring.wording.rulings import explain_ruling
from scoring.wording.sentences import Sentence
from scoring.wording.terms import Term, terms_of

LETTERS_ON_A_PAGE = 4200
"""Of rules and house rules, at the usual size of print and with the mishaps after them."""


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
    in_tournament: bool = False

    @property
    def title(self) -> str:
        return describe_match(self.rules, self.max_deals)

    @cached_property
    def _lines(self) -> dict[Law, LawText]:
        return lines_by_law(self.rules, self.players, self.sides, self.max_deals)

    def needs_small_print(self) -> bool:
        texts = [*(line.text for line in self._lines.values()), *self.house_rules()]
        return sum(map(len, texts)) > LETTERS_ON_A_PAGE

    def in_brief(self) -> list[tuple[str, Move, list[Group]]]:
        """How cards are taken, in two lines with a picture each."""
        special = next(idea for idea in SPECIAL_CARDS if idea in ideas_of(self.rules))
        sentences = {
            Idea.SEVERAL_SUMS: _(
                "Play one card at a time. It takes cards of its own number, "
                "and cards that add up to it."
            ),
            special: str(SPECIAL_CARDS[special]),
        }
        found = []
        for idea, sentence in sentences.items():
            puzzle = puzzle_of(idea, self.rules)
            groups = drawn_move(judge(puzzle.position, puzzle.answer))
            found.append((sentence, puzzle.answer, groups))
        return found

    def prizes(self) -> list[tuple[str, int]]:
        """What scores besides the point cards."""
        awards = self.rules.awards
        points = {count.value: award.points for count, award in awards.majorities.items()}
        if self.rules.scores_sweeps:
            points["sweep"] = self.rules.sweeps.points
        if awards.last_capture:
            points["last_capture"] = awards.last_capture.points
        return [(worth_name(key), worth) for key, worth in points.items()]

    def course_of_a_deal(self) -> list[str]:
        return [self._lines[law].text for law in (Law.DEALING, Law.LEFTOVERS)]

    def goal(self) -> str:
        return self._lines[Law.TARGET if Law.TARGET in self._lines else Law.DEAL_LIMIT].text

    def mishaps(self) -> list[tuple[Sentence, RemedyWords]]:
        found = remedies(self.rules, self.in_tournament)
        return [(MISHAPS[mishap], REMEDIES[remedy]) for mishap, remedy in found.items()]

    def chapters(self) -> list[tuple[str, list[tuple[LawText, list[Shown]]]]]:
        return [
            (title, [(line, self._examples(line)) for line in lines])
            for title, lines in chapters(self._lines).items()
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
