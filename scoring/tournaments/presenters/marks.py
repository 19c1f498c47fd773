"""Each entrant's results as a row of dots, one for a round."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from django.utils.translation import gettext as _

from referee.tournaments.figures import sole_winners
from referee.tournaments.records import System, Table
from scoring.tournaments.sheet import TournamentSheet

MOST_MARKS = 10


class Mark(StrEnum):
    WON = "won"
    MIDDLE = "middle"
    """Neither first nor last at a large table."""
    LOST = "lost"
    PLAYING = "playing"
    NONE = "none"


def mark_names() -> dict[Mark, str]:
    return {
        Mark.WON: _("win"),
        Mark.MIDDLE: _("a middle place"),
        Mark.LOST: _("loss"),
        Mark.PLAYING: _("in play"),
        Mark.NONE: _("did not play"),
    }


def marks_of(book: TournamentSheet) -> dict[int, Sequence[Mark]]:
    """Of the latest rounds among those that the wins are counted from."""
    record = book.counted
    rounds = record.rounds if book.settings.system is System.KNOCKOUT else record.main_rounds
    latest = rounds[-MOST_MARKS:]
    marks: dict[int, list[Mark]] = defaultdict(lambda: [Mark.NONE] * len(latest))
    for number, round_ in enumerate(latest):
        for table in round_.tables:
            for entrant, mark in _marks_at(table):
                marks[entrant][number] = mark
    return {entrant: tuple(marks[entrant]) for entrant in record.by_id}


@lru_cache(maxsize=16384)  # after a change, all tables but one are as they were
def _marks_at(table: Table) -> tuple[tuple[int, Mark], ...]:
    return tuple((entrant, _mark(table, entrant)) for entrant in table.entrants)


def _mark(table: Table, entrant: int) -> Mark:
    if table.rests or table.is_void or entrant in table.struck or table.is_let_down(entrant):
        return Mark.NONE
    if table.is_open:
        return Mark.LOST if entrant in table.absent else Mark.PLAYING
    if entrant in sole_winners(table):
        return Mark.WON
    is_above_somebody = any(entrant in level for level in table.placings()[:-1])
    return Mark.MIDDLE if is_above_somebody else Mark.LOST
