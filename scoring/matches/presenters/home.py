"""A phone's matches, laid out for its home page."""

from datetime import date, datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.seating import Sides
from scoring.matches.presenters.overruling import headline_of, winning_side, without_totals
from scoring.matches.results import MatchResult
from scoring.matches.scoresheet import Scoresheet
from scoring.wording.games import game_name
from scoring.wording.names import figure, side_name
from scoring.wording.pad import short_points


class ListedMatch(NamedTuple):
    key: str
    watch_key: str
    game: str
    changed_at: datetime
    day: date | None
    is_put_away: bool
    sides: Sides
    totals: list[int]
    """Of its deals so far."""
    result: MatchResult | None
    badge: str

    @property
    def is_won(self) -> bool:
        return self._winner is not None

    @property
    def _winner(self) -> int | None:
        if self.badge:  # its result is disputed, or this is only a copy
            return None
        return winning_side(self.result, self.sides) if self.result else None

    def title(self) -> str:
        if self._winner is None:
            return " – ".join(map(side_name, self.sides))
        return side_name(self.sides[self._winner])

    def state(self) -> str:
        """Empty where the title names the winner."""
        if self.badge or self.is_won:
            return self.badge
        if self.result:
            return headline_of(self.result, self.sides)
        return _("Put away") if self.is_put_away else _("In play")

    def game_name(self) -> str:
        return game_name(self.game)

    def score(self) -> str:
        """Two totals, the winner's first. More would mean nothing without their names."""
        totals = list(self.result.totals if self.result else self.totals)
        if all(total is None for total in totals[len(self.sides) :]):  # no latecomer has one
            del totals[len(self.sides) :]
        if self._winner is not None:
            totals.insert(0, totals.pop(self._winner))
        played = [total for total in totals if total is not None]
        if self.result and not played:
            return without_totals(self.result.source)
        if len(totals) == 2:
            return " : ".join(map(figure, played))
        if self._winner is None or totals[0] is None:
            return ""
        return short_points(totals[0])


def standing_line(book: Scoresheet) -> str:
    """How a match that is still in play stands."""
    totals = book.score.totals
    leaders = [side for side in book.sides if totals[side.number] == max(totals)]
    if not (book.score.played or any(totals)):
        return _("Ready for the first deal")
    if len(leaders) > 1:
        return _("Level in the lead")
    [leader] = leaders
    values = {"side": leader.name, "count": book.score.needed(leader.number)}
    if not (book.has_target and values["count"]):
        return _("In the lead: %(side)s") % values
    if len(leader.players) > 1:
        return _("%(side)s lead, %(count)s to go") % values
    return _("%(side)s leads, %(count)s to go") % values
