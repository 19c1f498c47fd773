"""Each mishap as a table would tell it, and each remedy as an order with its details."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from referee.games.mishaps import Mishap, Remedy
from scoring.wording.sentences import Sentence


class RemedyWords(NamedTuple):
    order: Sentence
    details: Sentence


MISHAPS: dict[Mishap, Sentence] = {
    Mishap.MISDEAL: _("A misdeal, seen before the first card"),
    Mishap.WRONG_HAND: _("Too many or too few cards, seen later"),
    Mishap.OUT_OF_TURN: _("A card played out of turn, or shown"),
    Mishap.WRONG_CAPTURE: _("A wrong capture, seen at once"),
    Mishap.WRONG_CAPTURE_LATE: _("A wrong capture, seen too late"),
    Mishap.OVERLOOKED: _("A capture was overlooked"),
    Mishap.FALSE_BUILD: _("A build without the card to take it"),
    Mishap.WRONG_PILES: _("The piles do not add up to the pack"),
    Mishap.WRONG_SCORE: _("A score was entered wrongly"),
}

REMEDIES = {
    Remedy.DEAL_AGAIN: RemedyWords(
        _("Deal again."), _("The same dealer shuffles and deals. Nothing is scored.")
    ),
    Remedy.MEND_THE_HAND: RemedyWords(
        _("Put the hand right, unseen."),
        _("Give the missing cards, or put the extra ones back. If you cannot, deal again."),
    ),
    Remedy.BACK_TO_HAND: RemedyWords(
        _("The card goes back to the hand."),
        _("In pairs, the other side may ask that the player puts it on the table next turn."),
    ),
    Remedy.CARDS_BACK: RemedyWords(
        _("The cards go back on the table."),
        _("The played card stays there too. This holds until the next player has played."),
    ),
    Remedy.IT_STANDS: RemedyWords(
        _("The capture stands."),
        _("Once the next player has played, it is too late to put cards back."),
    ),
    Remedy.CARDS_STAY: RemedyWords(
        _("The cards stay on the table."), _("Anyone may take them on their turn.")
    ),
    Remedy.MAKE_GOOD: RemedyWords(
        _("Make the capture now."),
        _(
            "At this table a card must capture if it can. "
            "But once the next player has played, the cards stay."
        ),
    ),
    Remedy.LOSE_A_POINT: RemedyWords(
        _("The builder's side loses 1 point."), _("The build falls into loose cards.")
    ),
    Remedy.COUNT_AGAIN: RemedyWords(
        _("Count again."),
        _("If the pack itself is wrong, play that deal again. Earlier deals stand."),
    ),
    Remedy.CORRECT_IT: RemedyWords(
        _("Correct it."),
        _("It is never too late, if all sides agree. In a tournament the organiser decides."),
    ),
    Remedy.ORGANISER_DECIDES: RemedyWords(
        _("The organiser decides."), _("Tell them which deal it was, and what was wrong.")
    ),
}
