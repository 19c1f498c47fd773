"""The points on which tables differ, each as a small story with its choices in plain words."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from referee.games.options import Value
from scoring.wording.sentences import Sentence


class PointWords(NamedTuple):
    question: Sentence
    story: Sentence
    choices: Mapping[Value, Sentence]
    """A value that is not here goes by its name among the house rules."""


POINT_WORDS = {
    "pack": PointWords(
        _("Which extra cards are in the pack?"),
        _("Jokers are worth the number written on them. The broom takes the whole table."),
        {},
    ),
    "three_faces": PointWords(
        _("May one queen take three?"),
        _("Three queens lie on the table, and you hold the fourth. Jacks and kings are alike."),
        {True: _("Yes, she takes all three"), False: _("No, she takes only one")},
    ),
    "raise_builds": PointWords(
        _("May you add to someone else's build?"),
        _("Another player has built 7. You hold a 9, and put a 2 on their build."),
        {True: _("Yes, it becomes your build of 9"), False: _("No, a build stays as it was made")},
    ),
    "must_capture": PointWords(
        _("Must a card take if it can?"),
        _("Your 7 could take the 5 and the 2, but you would rather just put it down."),
        {True: _("Yes, it must take"), False: _("No, you may leave it on the table")},
    ),
    "broom_on_empty": PointWords(
        _("What if the broom finds the table empty?"),
        _("You have to play the broom, and there is nothing for it to take."),
        {"stays": _("It stays on the table"), "kept": _("It goes to your pile")},
    ),
    "sweeps": PointWords(
        _("What does clearing the table score?"),
        _("You take the last cards from the table: a sweep. Later, an opponent sweeps too."),
        {
            "cancel": _("1 point, but their sweep knocks yours down"),
            "count": _("1 point for every sweep"),
            "all-have": _("1 point, less the sweeps that every side has"),
            "none": _("Nothing"),
        },
    ),
    "last_hand_sweeps": PointWords(
        _("Does a sweep count in the last hand?"),
        _("No cards are left to deal, and you clear the table."),
        {True: _("Yes, like any other"), False: _("No, it is too easy by then")},
    ),
    "sweeps_stop_at": PointWords(
        _("Do sweeps count near the end of a match?"),
        _("One side is close to winning when a deal begins, and someone clears the table."),
        {None: _("Yes, at any score"), 10: _("Not once a side has 10 points")},
    ),
    "ties": PointWords(
        _("What if two sides have equally many cards?"),
        _("Nobody has most cards, so nobody wins that point."),
        {
            "carry": _("The point waits for whoever has most in a later deal"),
            "drop": _("Nothing waits for a later deal"),
        },
    ),
    "face_values": PointWords(
        _("May a queen take 7 and 5?"),
        _("It depends on whether jacks, queens and kings have a number."),
        {
            True: _("Yes, they are worth 11, 12 and 13"),
            False: _("No, each takes only its own rank"),
        },
    ),
    "big_values": PointWords(
        _("May the ten of diamonds take 9 and 7?"),
        _("An ace is 1 or 14 everywhere. Some tables give two more cards a second value."),
        {
            True: _("Yes, it is 10 or 16, and the two of spades 2 or 15"),
            False: _("No, only aces have two values"),
        },
    ),
}
