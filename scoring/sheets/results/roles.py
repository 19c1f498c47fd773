"""What a column of results can be."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from referee.seating import MOST_PLAYERS
from scoring.wording.sentences import Sentence

DATE = "date"
SIDES = [f"side{number}" for number in range(1, MOST_PLAYERS + 1)]
"""A side's names. Two columns of one side are partners."""
TOTALS = [f"total{number}" for number in range(1, MOST_PLAYERS + 1)]
"""A side's total. Where the sides are winners and losers, the winners are the first."""
SCORE = "score"
"""Every total in one cell: 16–9."""
MATCH = "match"
"""Every side in one cell: Aino – Eero."""
WINNER = "winner"
"""Beside a column of losers it holds a side. Otherwise it tells which of the sides won:
by a name, a side's number, or an outcome such as W or L."""
LOSER = "loser"
PERSON = "person"
"""The totals, or the outcomes, of whoever is named at its top."""
GAME = "game"


def labels() -> dict[str, Sentence]:
    named: dict[str, Sentence] = {DATE: _("Date")}
    for number, (side, total) in enumerate(zip(SIDES, TOTALS, strict=True), 1):
        named[side] = _("Side %(number)s") % {"number": number}
        named[total] = _("Points %(number)s") % {"number": number}
    return named | {
        MATCH: _("Both sides"),
        SCORE: _("Score, as 16–9"),
        WINNER: _("Winner"),
        LOSER: _("Loser"),
        PERSON: _("One person's points"),
        GAME: _("Game"),
    }


def having(roles: Sequence[str], *wanted: str) -> list[int]:
    return [column for column, role in enumerate(roles) if role in wanted]
