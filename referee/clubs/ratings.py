"""How strong each player seems, from who has beaten whom."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

START = 1000
SURE_AFTER = 10
"""Matches."""

# openskill's defaults suit games of skill, and here they would chase the luck of the last matches.
# A wide `beta` says that the weaker side often wins. With no `tau`, old results count like new
# ones. A `gamma` of 1 lets the uncertainty shrink as fast as the results warrant.
_MODEL = BradleyTerryFull(beta=16, tau=0, gamma=lambda *_: 1)
_POINTS_PER_UNIT = 20


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    """The best guess at the player's strength."""
    sigma: float = _MODEL.sigma
    """How uncertain that guess is. It shrinks with every match."""

    @property
    def proven(self) -> float:
        """The guess less its uncertainty, so that a few lucky matches count for little."""
        return self.mu - self.sigma

    @property
    def points(self) -> int:
        """The proven strength as it is shown, with a newcomer at `START`."""
        return round(START + (self.proven - _NEWCOMER.proven) * _POINTS_PER_UNIT)


_NEWCOMER = Rating()


def rated(sides: Sequence[Sequence[Rating]], places: Sequence[int]) -> list[list[Rating]]:
    """Each side beats every side that is placed after it, and ties with those in its place."""
    teams = [[_MODEL.rating(*player) for player in side] for side in sides]
    teams = _MODEL.rate(teams, ranks=[float(place) for place in places])
    after = [[Rating(player.mu, player.sigma) for player in team] for team in teams]
    last = max(places)
    for side, place in enumerate(places):
        if place == last:
            # Sharing last place with stronger sides is a tie with them, which could be a gain.
            after[side] = list(map(_lower, sides[side], after[side]))
    return after


def _lower(before: Rating, after: Rating) -> Rating:
    return after if after.proven <= before.proven else before
