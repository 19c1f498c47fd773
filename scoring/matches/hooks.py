"""Where other apps may add to the pages of matches."""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.matches.phones import Phone
from scoring.matches.ruled import Ruled
from scoring.web.hooks import Hook, Link

HOME_PANELS = Hook[[Phone], SafeString]()
HOME_TILES = Hook[[str], Link]()
"""Given the game that the phone played last, if any."""
HOME_MENU = Hook[[], Link]()

BOARD_PANELS = Hook[[Visit], SafeString]()
BESIDE_SCORING = Hook[[Visit], Link]()
"""The one other button of the scoreboard."""
WAYS_TO_ENTER = Hook[[Visit], Link]()
BOARD_MENU = Hook[[Visit], Link]()

BY_A_DEAL = Hook[[Visit, int], Link]()
BY_A_RULING = Hook[[str, int], Link]()
"""Given the match's key, and the change that saved the ruling."""

ABOVE_BOARD = Hook[[Visit, Phone], Link]()
"""For this phone alone. The rest of the board is shared."""
AFTER_A_WIN = Hook[[Visit, Phone], Link]()
"""Offers on the finish screen, also for this phone alone."""
RULED = Hook[[Sequence[Match]], tuple[int, Ruled]]()
"""By match, for those whose result is not the one that their deals give."""
DISPUTED = Hook[[Sequence[Match]], int]()
ELSEWHERE = Hook[[Sequence[Match]], tuple[int, str]]()
"""By match, a badge for those that are scored somewhere else now."""


def ruled_for(match: Match) -> Ruled | None:
    return dict(RULED([match])).get(match.pk)
