"""What stopping a match now would mean."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from referee.score.endings import How, by_highest_total
from scoring.matches.scoresheet import Scoresheet
from scoring.wording.endings import announce_winner
from scoring.wording.names import listed, score_line


@dataclass(frozen=True)
class Stopping:
    book: Scoresheet

    def result_now(self) -> str:
        """Empty unless somebody would win."""
        book, totals = self.book, self.book.score.totals
        winner = by_highest_total(How.STOPPED, totals).winner
        if winner is None or not book.score.played:
            return ""
        best_first = sorted(totals, reverse=True)
        return f"{announce_winner(book.record.sides[winner])}, {score_line(best_first)}."

    def who_are_level(self) -> str:
        book = self.book
        ending = by_highest_total(How.STOPPED, book.score.totals)
        if ending.winner is not None or not book.score.played:
            return ""
        names = listed(book.sides[side].name for side in ending.contenders)
        return _("Level in the lead: %(sides)s.") % {"sides": names}
