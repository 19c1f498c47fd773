"""Each house rule as a question that a player might ask, with its answers in plain words."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from referee.games.options import Value
from scoring.wording.sentences import Sentence


class QuestionWords(NamedTuple):
    question: Sentence
    answers: Mapping[Value, Sentence] = {}
    """A value that is not here goes by its phrase in `options`."""
    story: Sentence = ""
    """A moment of play at which the question comes up."""
    played: str = ""
    lying: str = ""
    """With `played`: the cards of that story."""
    if_blank: Sentence = ""


QUESTIONS = {
    "pack": QuestionWords(_("Which extra cards are in the pack?")),
    "packs": QuestionWords(_("How many packs?")),
    "target": QuestionWords(_("Points to win"), if_blank=_("As usual")),
    "three_faces": QuestionWords(
        _("May one queen take three?"),
        {True: _("Yes, she takes all three"), False: _("No, she takes only one")},
        _("Jacks and kings are alike."),
        played="QH",
        lying="QS QC QD",
    ),
    "raise_builds": QuestionWords(
        _("May you add to someone else's build?"),
        {True: _("Yes, it becomes your build of 9"), False: _("No, a build stays as it was made")},
        _("Another player has built 7. You hold a 9, and put a 2 on their build."),
    ),
    "builds": QuestionWords(_("May you build?")),
    "must_capture": QuestionWords(
        _("Must a card take if it can?"),
        {True: _("Yes, it must take"), False: _("No, you may leave it on the table")},
        _("You would rather just put your 7 down."),
        played="7D",
        lying="5H 2C",
    ),
    "broom_on_empty": QuestionWords(
        _("What if the broom finds the table empty?"),
        {"stays": _("It stays on the table"), "kept": _("It goes to your pile")},
    ),
    "sweeps": QuestionWords(
        _("Does clearing the table score?"),
        {
            "cancel": _("Yes, until another side's sweep knocks it down"),
            "count": _("Yes, every time"),
            "all-have": _("Yes, less the sweeps that every side has"),
            "none": _("No, never"),
        },
        _("That is called a sweep."),
        played="9H",
        lying="6C 3D",
        if_blank=_("As usual: knocked down with two sides, all scored with more"),
    ),
    "last_hand_sweeps": QuestionWords(
        _("Does a sweep count in the last hand?"),
        {True: _("Yes, like any other"), False: _("No, it is too easy by then")},
    ),
    "sweeps_stop_at": QuestionWords(
        _("At what score do sweeps stop?"),
        story=_("Many tables say 10. Leave it empty, and they never stop."),
    ),
    "ties": QuestionWords(
        _("What if most cards or spades is tied?"),
        {
            "carry": _("The points wait for the next deal"),
            "drop": _("Nothing waits for a later deal"),
        },
    ),
    "extra_spades": QuestionWords(_("Do extra spades score?")),
    "last_capture_point": QuestionWords(_("Does the last capture score?")),
    "face_values": QuestionWords(
        _("May a queen take 7 and 5?"),
        {
            True: _("Yes, face cards are worth 11, 12 and 13"),
            False: _("No, each takes only its own rank"),
        },
        played="QH",
        lying="7C 5D",
    ),
    "big_values": QuestionWords(
        _("May the ten of diamonds take 9 and 7?"),
        {
            True: _("Yes, it is 10 or 16, and the two of spades 2 or 15"),
            False: _("No, only aces have two values"),
        },
        played="10D",
        lying="9C 7H",
    ),
    "finish": QuestionWords(_("What if several sides reach the target?")),
    "draw": QuestionWords(_("When do you get new cards?")),
}
