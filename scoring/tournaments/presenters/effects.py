"""What a change would do besides what was asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.tournaments.sheet import TournamentSheet

MOST_MOVES_SHOWN = 12


class Moved(NamedTuple):
    name: str
    before: int
    after: int


class Effects(NamedTuple):
    moves: Sequence[Moved] = ()
    goes_on: bool = False
    """The tournament had ended."""
    swaps: bool = False
    forfeits: Sequence[str] = ()
    start_totals: bool = False
    clock: bool = False
    too_late: bool = False
    """Somebody is entered, though the tournament has ended and they will not play."""

    def sentences(self) -> list[str]:
        said = [_("This changes the places.")] if self.moves else []
        shown, further = self.moves[:MOST_MOVES_SHOWN], len(self.moves[MOST_MOVES_SHOWN:])
        said += [_("%(name)s: place %(before)s → %(after)s") % move._asdict() for move in shown]
        if further:
            said.append(_("Further places that change: %(more)s.") % {"more": further})
        if self.too_late:
            said.append(
                _("The tournament has ended. They would be in its standings without having played.")
            )
        if self.goes_on:
            said.append(
                _("The tournament has ended. After this it has no winner until more is played.")
            )
        if self.swaps:
            said.append(_("The draw is dropped, and with it the swaps that were made by hand."))
        if self.forfeits:
            said.append(_("These forfeits are discarded:") + f" {', '.join(self.forfeits)}")
        if self.start_totals:
            said.append(_("The starting totals of this round are discarded."))
        if self.clock:
            said.append(_("The round's clock is switched off."))
        return said


def moves_between(before: TournamentSheet, after: TournamentSheet) -> list[Moved]:
    """In the new order."""
    places = {line.entrant: line.place for line in before.standings}
    return [
        Moved(after.names[line.entrant], places[line.entrant], line.place)
        for line in after.standings
        if places.get(line.entrant, line.place) != line.place
    ]
