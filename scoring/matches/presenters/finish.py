"""A match that has been won, laid out to be shown round the table."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.cards import Card
from referee.score.endings import How
from scoring.matches.presenters.board import Board, Standing
from scoring.wording.games import GAME_WORDS
from scoring.wording.pad import count_of_points

FANNED_CARDS = 3
COMEBACK_SHARE = 6
"""Having trailed by a sixth of the target is worth telling."""


@dataclass(frozen=True)
class Finish:
    board: Board

    @classmethod
    def of(cls, board: Board) -> "Finish | None":
        is_won = any(standing.won for standing in board.standings)
        return cls(board) if is_won and not board.part else None

    @property
    def winner(self) -> Standing:
        return self.board.ranked[0]

    def cards(self) -> list[Card]:
        """The winner's best cards in the last deal, with the very best in the middle."""
        book, latest = self.board.book, self.board.latest
        is_theirs = latest and latest.book is book and not self.board.overruling
        awards = latest.scored.awards if latest and is_theirs else ()
        won = [a.card for a in awards if a.card and self.winner.side.number in a.sides]
        won.sort(key=lambda card: book.rules.point_cards[card], reverse=True)
        if not won:
            return [Card(code) for code in GAME_WORDS[book.rules.game].cards]
        best, *others = won[:FANNED_CARDS]
        return [*others[:1], best, *others[1:]]

    def has_later_deals(self) -> bool:
        deals = self.board.book.score.deals
        return bool(deals) and not deals[-1].counted and not self.board.overruling

    @cached_property
    def story(self) -> str:
        """One true sentence. An unusual ending comes first, because it says why they won."""
        book = self.board.book
        ending = book.score.ending
        has_played = any(deal.counted for deal in book.score.deals[book.record.deals_before :])
        is_usual = ending and ending.how is How.TARGET and has_played
        if self.board.overruling or not is_usual:
            return self.board.ending()
        leads = self._leads()
        before_last = leads[-2]
        worst = min(leads)
        if before_last < 0:
            sentence = _("%(points)s behind before the last deal.")
            return sentence % {"points": count_of_points(-before_last)}
        if -worst * COMEBACK_SHARE >= book.rules.target:
            sentence = _("Came back from %(points)s behind.")
            return sentence % {"points": count_of_points(-worst)}
        if book.score.played > 1 and min(leads[1:]) > 0 and not book.earlier:
            return _("In the lead from the first deal to the last.")
        return ngettext("Won by %(count)s point.", "Won by %(count)s points.", leads[-1]) % {
            "count": leads[-1]
        }

    def _leads(self) -> list[int]:
        """Over the best of the others: as the last stint began, and after each counted deal."""
        book, winner = self.board.book, self.winner.side.number
        deals = [deal for deal in book.score.deals[book.record.deals_before :] if deal.counted]
        history = [deals[0].totals_before, *(deal.totals for deal in deals)]
        return [totals[winner] - max(totals[:winner] + totals[winner + 1 :]) for totals in history]
