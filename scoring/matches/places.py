"""Where other apps may add to the pages of matches."""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from scoring.matches.access import Visit
from scoring.matches.models import Match
from scoring.matches.phones import Phone
from scoring.matches.ruled import Ruled
from scoring.web.places import Link, Place

HOME_PANELS = Place[[Phone], SafeString]()
HOME_TILES = Place[[str], Link]()
"""Given the game that the phone played last, if any."""
HOME_MENU = Place[[], Link]()

BOARD_PANELS = Place[[Visit], SafeString]()
BESIDE_SCORING = Place[[Visit], Link]()
"""The one other button of the scoreboard."""
WAYS_TO_ENTER = Place[[Visit], Link]()
BOARD_MENU = Place[[Visit], Link]()

BY_A_DEAL = Place[[Visit, int], Link]()
BY_A_RULING = Place[[str, int], Link]()
"""Given the match's key, and the change that saved the ruling."""

ABOVE_BOARD = Place[[Visit, Phone], Link]()
"""For this phone alone. The rest of the board is shared."""
AFTER_A_WIN = Place[[Visit, Phone], Link]()
"""Offers on the finish screen, also for this phone alone."""
RULED = Place[[Sequence[Match]], tuple[int, Ruled]]()
"""By match, for those whose result is not the one that their deals give."""
DISPUTED = Place[[Sequence[Match]], int]()
ELSEWHERE = Place[[Sequence[Match]], tuple[int, str]]()
"""By match, a badge for those that are scored somewhere else now."""


def ruled_for(match: Match) -> Ruled | None:
    return dict(RULED([match])).get(match.pk)
