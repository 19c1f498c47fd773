"""What each table of the lesson teaches, and the hint for it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from referee.cards import ACES
from referee.games.laws import Law
from referee.games.parts.awards import SweepRule
from referee.games.rules import Rules
from referee.teaching.lessons import Idea
from referee.teaching.puzzles import Mark
from scoring.wording.laws import lines_by_law
from scoring.wording.pad import count_of_points
from scoring.wording.sentences import Sentence


class IdeaWords(NamedTuple):
    title: Sentence
    teaching: Sentence
    hint: Sentence


IDEAS = {
    Idea.PAIR: IdeaWords(
        _("Take the same number"),
        _("On your turn, play one card. It takes a card of its number. Both go to your pile."),
        _("Look for another 7."),
    ),
    Idea.SUM: IdeaWords(
        _("Take a sum"),
        _("Your card also takes cards that add up to its number."),
        _("Which two cards add up to 8?"),
    ),
    Idea.SEVERAL_SUMS: IdeaWords(
        _("Take several at once"),
        _("Your card may take several cards and sums together. Each card counts only once."),
        _("There is a 9, and there are two sums of 9."),
    ),
    Idea.NOTHING: IdeaWords(
        _("When nothing fits"),
        _("A card that takes nothing is left on the table."),
        _("Does any card or sum make exactly 4?"),
    ),
    Idea.FACE_VALUES: IdeaWords(
        _("Face cards"),
        _("A jack is 11, a queen 12 and a king 13."),
        _("Which two cards add up to 12?"),
    ),
    Idea.FACE_RANKS: IdeaWords(
        _("Face cards"),
        _("Jacks, queens and kings have no number."),
        _("Only a queen goes with a queen."),
    ),
    Idea.HIGH_ACE: IdeaWords(
        _("An ace in hand is 14"),
        _("On the table it is only 1, so an ace cannot take a lone ace."),
        _("Which two cards add up to 14?"),
    ),
    Idea.HIGH_KASINOS: IdeaWords(
        _("The two kasinos"),
        _(
            "In hand, the two of spades is 15 and the ten of diamonds 16. "
            "On the table they are 2 and 10."
        ),
        _("Which two cards add up to 16?"),
    ),
    Idea.ACE_EITHER: IdeaWords(
        _("An ace is 1 or 14"),
        _("You choose for each ace, in hand and on the table."),
        _("Count both aces as 14. What else makes 14?"),
    ),
    Idea.KASINOS_EITHER: IdeaWords(
        _("The two kasinos"),
        _("The two of spades is 2 or 15, and the ten of diamonds 10 or 16."),
        _("Which two cards add up to 16?"),
    ),
    Idea.JOKER: IdeaWords(
        _("Jokers"),
        _("A joker is worth its number, in hand and on the table. It is not wild."),
        _("Which two cards add up to 15?"),
    ),
    Idea.BROOM: IdeaWords(
        _("The broom"),
        _("The broom takes everything on the table."),
        _("Leave no card behind."),
    ),
    Idea.SWEEP: IdeaWords(
        _("A sweep"),
        _("Taking every card on the table is a sweep."),
        _("A sum may have three cards or more."),
    ),
    Idea.BUILD: IdeaWords(
        _("A build"),
        _(
            "You may put your card on others, so that they add up to a card that you still hold. "
            "Then take them with that card, unless someone else is quicker."
        ),
        _("You still hold an 8. Which card makes 8 with your 3?"),
    ),
    Idea.POINTS: IdeaWords(
        _("What scores"),
        _("Where you can choose, take the points."),
        _("Two sums make 6. One of them has a card that scores."),
    ),
}

SPECIAL_CARDS: dict[Idea, Sentence] = {
    Idea.HIGH_ACE: _("From hand, an ace is 14, the two of spades 15 and the ten of diamonds 16."),
    Idea.ACE_EITHER: _("An ace is 1 or 14, and face cards are 11, 12 and 13."),
    Idea.JOKER: _("A joker is worth its number. A face card takes only its own rank."),
    Idea.FACE_RANKS: _("An ace is 1. A face card takes only its own rank."),
}
"""For the head of the rulebook. The first that a game has is what sets its cards apart."""

SWEEP_SCORES: dict[SweepRule, Sentence] = {
    SweepRule.COUNT: _("It scores %(points)s."),
    SweepRule.CANCEL: _("It scores %(points)s, or cancels one of your opponent's instead."),
    SweepRule.ALL_HAVE: _("It scores %(points)s, unless everyone else has one too."),
}

MARKS: dict[Mark, Sentence] = {
    Mark.RIGHT: _("Right!"),
    Mark.NOT_ALLOWED: _("Not quite"),
    Mark.TAKES_SOMETHING: _("It can take something"),
    Mark.MORE_CARDS: _("Good, but it can take more"),
    Mark.MORE_POINTS: _("Good, but another way scores more"),
}


def details_of(idea: Idea, rules: Rules) -> str:
    """The part of an idea that differs from game to game, or from table to table."""
    if idea is Idea.SEVERAL_SUMS and rules.values.aces_either:
        return str(_("An ace may count as 1."))
    if idea is Idea.SEVERAL_SUMS:
        is_always_one = rules.values.from_hand[ACES[0]] == (1,)
        return str(_("An ace is 1.") if is_always_one else _("An ace on the table is 1."))
    if idea is Idea.FACE_RANKS:
        return lines_by_law(rules)[Law.FACE_CARDS].text
    if idea is Idea.SWEEP:
        scores = SWEEP_SCORES[rules.sweeps.rule] % {"points": count_of_points(rules.sweeps.points)}
        lines = lines_by_law(rules)
        limits = [Law.SWEEPS_STOP] if rules.sweeps.stop_at else []
        limits += [] if rules.sweeps.last_hand else [Law.LAST_HAND]
        return " ".join([scores, *(lines[law].text for law in limits)])
    return ""
