"""Where other apps may add to the pages of matches, and what a match may ask them."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString

from referee.seating import Side
from scoring.matches.models import Match
from scoring.people.who import Who
from scoring.web.hooks import Hook, Link
from scoring.web.phones import Phone

if TYPE_CHECKING:
    from scoring.matches.access import Visit  # noqa: F401  (it is used in quotes)

HOME_PANELS = Hook[[Phone], SafeString]()
HOME_TILES = Hook[[Mapping[str, object]], Link]()
"""Given the game that the phone played last and its house rules, as an address has them."""
HOME_MENU = Hook[[], Link]()
ON_AN_EMPTY_HOME = Hook[[], SafeString]()
"""For a phone that has nothing yet, and may have had something elsewhere."""
BADGES = Hook[[Sequence[Match]], tuple[int, str]]()
"""By id, a word or two that a list shows in place of how the match stands."""

BOARD_PANELS = Hook[["Visit"], SafeString]()
BESIDE_SCORING = Hook[["Visit"], Link]()
"""The one other button of the scoreboard."""
WAYS_TO_ENTER = Hook[["Visit"], Link]()
BOARD_MENU = Hook[["Visit"], Link]()
BY_A_DEAL = Hook[["Visit", int], Link]()
BY_A_RULING = Hook[[str, int], Link]()
"""Given the match's key, and the change that saved the ruling."""
CALL_FOR_HELP = Hook[["Visit"], Link]()
"""Somebody who decides what the table cannot."""
ABOVE_BOARD = Hook[["Visit", Phone], Link]()
"""For this phone alone. The rest of the board is shared."""
AFTER_A_WIN = Hook[["Visit", Phone], Link]()
"""Offers on the finish screen, also for this phone alone."""
INSTEAD_OF_A_REMATCH = Hook[["Visit"], Link]()
"""The finish screen's main button, where the same people do not simply play again."""
WHY_NOT_DELETED = Hook[[Match, Phone], str]()
"""A sentence, if the scoring link is not enough for this phone to delete the match."""
WHY_NOT_DATED = Hook[[Match, date, Phone], str]()
"""Likewise, to move it to that day."""

DISPUTED = Hook[[Sequence[Match]], int]()
"""The ids of those whose table has disputed the result."""
PART_OF_A_SERIES = Hook[[Match], str]()
"""Its name there, such as "Match 1", unless it decided the series. Such a win gets no cup."""

OTHER_VERSIONS = Hook[[Match], int]()
"""The ids of matches in its run that only repeat another, and so do not count."""

LATECOMERS = Hook[[Match], Side]()
"""Entrants at its table who were taken to be absent, and so are none of its sides."""

BEING_DELETED = Hook[[Sequence[Match]], int]()
"""The ids of those whose tournament or club is hidden, and which must not be shown or changed."""
BEING_FOLLOWED = Hook[[Match], int]()
"""The number of a deal that is being followed move by move."""
MEMBERS = Hook[[Match], Who]()
"""The members of its club, for a `Roster`."""
