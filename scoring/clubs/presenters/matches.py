"""A club's matches as a list, and which of them lie behind a figure."""

from collections.abc import Sequence, Set
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.clubs.outcomes import Members, Outcome
from referee.seating import Sides
from scoring.clubs.sheet import ClubSheet, Scope
from scoring.matches.results import MatchResult
from scoring.wording.names import figure


class SideLine(NamedTuple):
    players: list[str]
    figure: str
    won: bool


class MatchLine(NamedTuple):
    id: int
    key: str
    day: date
    game: str
    sides: list[SideLine]
    finished: bool
    origin: str
    """Says so where it was not scored as a match of the club's own."""
    can_be_taken_out: bool
    is_deleted_if_taken_out: bool
    is_put_away: bool
    can_be_retyped: bool
    awaits_paper: bool
    """A table of an evening that is still open, and whose result this link may type."""
    gain: str = ""
    """What it did to the rating of the member whose page it is on."""


def side_lines(
    sheet: ClubSheet,
    members: Members,
    names: Sides,
    totals: Sequence[int],
    result: MatchResult | None,
) -> list[SideLine]:
    """Members go by their names of today, and guests by those that they played under."""

    def name(member: int | None, played_as: str) -> str:
        known = sheet.members.get(sheet.merges.get(member or 0, member or 0))
        return known.name if known else _("%(name)s (guest)") % {"name": played_as}

    lines = []
    for side, total in enumerate(result.totals[: len(names)] if result else totals):
        players = list(map(name, members[side], names[side]))
        won = result is not None and result.winner == side
        lines.append(SideLine(players, "–" if total is None else figure(total), won))
    return lines


class Selection(NamedTuple):
    member: int | None = None
    partner: int | None = None
    opponent: int | None = None
    won: int | None = None
    until: int | None = None
    """A match."""
    last: int | None = None
    """So many, up to that one."""
    evening: int | None = None
    night: int | None = None
    """Any match of an evening of the league."""

    def among(self, sheet: ClubSheet, scope: Scope, of_evening: Set[int]) -> list[Outcome]:
        """The latest first."""
        found = list(sheet.within(scope, sheet.outcomes))
        if self.member:
            career = sheet.tally(scope).careers.get(self.member)
            found = [
                step.outcome
                for step in (career.steps if career else ())
                if (step.won or not self.won)
                and (not self.partner or self.partner in step.partners(self.member))
                and (not self.opponent or self.opponent in step.opponents())
            ]
        if self.evening:
            found = [outcome for outcome in found if outcome.match in of_evening]
        if self.night:
            night = sheet.night_with(self.night)
            of_night = {outcome.match for outcome in night.outcomes} if night else set()
            found = [outcome for outcome in found if outcome.match in of_night]
        if self.until:
            found = found[: next((n for n, o in enumerate(found, 1) if o.match == self.until), 0)]
        return found[::-1][: self.last]

    def title(self, sheet: ClubSheet) -> str:
        member, partner, opponent = (
            sheet.members[one].name if one and one in sheet.members else "" for one in self[:3]
        )
        said = [
            member,
            _("wins") if self.won else "",
            _("Evening") if self.evening or self.night else "",
        ]
        said += [
            _("Partner") + f": {partner}" if partner else "",
            _("Against") + f": {opponent}" if opponent else "",
        ]
        return " · ".join(filter(None, said)) if member else _("Matches")
