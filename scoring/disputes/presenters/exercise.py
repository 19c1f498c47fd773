"""A learner's table, their try, and the referee's answer, laid out for reading."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.cards import Cards, without
from referee.moves import Move
from referee.play.rulings import judge
from referee.teaching.puzzles import Mark, Puzzle
from referee.teaching.why_not import why_not_more
from scoring.disputes.inquiry import question_about
from scoring.disputes.presenters.picture import Cluster, Picture
from scoring.disputes.presenters.verdict import Verdict
from scoring.disputes.taps import Asking
from scoring.matches.table_rules import TableRules
from scoring.wording.lessons import MARKS
from scoring.wording.pad import count_of_points
from scoring.wording.rulings import SWEEP, explain_ruling
from scoring.wording.sentences import filled


@dataclass(frozen=True)
class Exercise:
    puzzle: Puzzle
    table: TableRules
    tapped: Cards = ()
    mark: Mark | None = None
    """None until the learner has answered."""
    wants_hint: bool = False
    gave_up: bool = False

    @property
    def is_over(self) -> bool:
        return self.gave_up or self.mark is Mark.RIGHT

    @property
    def shows_hint(self) -> bool:
        """A wrong try earns it too. The answer is offered only with it."""
        return not self.is_over and (self.wants_hint or self.mark is not None)

    @property
    def mood(self) -> str:
        moods = {Mark.RIGHT: "yes", Mark.NOT_ALLOWED: "no"}
        return moods.get(self.mark, "open") if self.mark else "open"

    @property
    def holding(self) -> Cards:
        return without(self.puzzle.position.hand or (), [self.puzzle.play])

    @cached_property
    def shown(self) -> Cards:
        return self.puzzle.answer.named if self.gave_up else self.tapped

    def clusters(self) -> list[Cluster]:
        """The table as the referee draws it, with the cards in their sums."""
        question = question_about(self.puzzle.position, self.puzzle.move(self.shown), self.table)
        question = replace(question, hand=None)  # that is drawn beside the played card
        return Picture(Asking(question), Verdict(question)).clusters()

    def headline(self) -> str:
        if self.gave_up:
            return _("The answer")
        if self.mark is Mark.TAKES_SOMETHING and self.puzzle.build:
            return _("Tap the cards first.")
        return str(MARKS[self.mark]) if self.mark else ""

    def reason(self) -> str:
        if not (self.is_over or self.mark is Mark.NOT_ALLOWED):
            return ""
        position, move = self.puzzle.position, self.puzzle.move(self.shown)
        ruling = judge(position, move)
        if move.build or not ruling.legal:
            return explain_ruling(ruling)
        why = why_not_more(position, move.play, move.take)
        sentences = [explain_ruling(why)] if why else []
        if move.take:
            sentences.append(self._gain(move))
        if ruling.sweep:
            sentences.append(str(SWEEP))
        return " ".join(sentences)

    def _gain(self, move: Move) -> str:
        cards = (move.play, *move.take)
        gone = ngettext(
            "%(count)s card goes to your pile.", "%(count)s cards go to your pile.", len(cards)
        )
        sentences = [gone % {"count": len(cards)}]
        points = self.table.rules.point_cards
        for card in dict.fromkeys(card for card in cards if card in points):
            values = {"card": card, "points": count_of_points(points[card])}
            sentences.append(filled(_("The %(card)s scores %(points)s."), values))
        return " ".join(sentences)

    def hint(self) -> str:
        """For a table that has none of its own: what the card looks for, and how many there are."""
        count = len(self.puzzle.answer.take)
        takes = ngettext("It can take %(count)s card.", "It can take %(count)s cards.", count)
        how_many = takes % {"count": count} if count else _("Does anything here fit?")
        return f"{self._what_it_looks_for()} {how_many}"

    def _what_it_looks_for(self) -> str:
        play, rules = self.puzzle.play, self.table.rules
        if play == rules.takes.broom:
            return _("The broom takes everything on the table.")
        if not (worth := rules.values.from_hand.get(play)):
            return _("A face card takes its own rank.")
        if len(worth) == 1:
            return filled(_("The %(play)s is worth %(low)s."), {"play": play, "low": worth[0]})
        either = {"play": play, "low": worth[0], "high": worth[1]}
        return filled(_("The %(play)s is worth %(low)s or %(high)s."), either)
