"""How strong each player seems, from who has beaten whom."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1000
SURE_AFTER = 10
"""Matches."""

_MODEL = PlackettLuce()
_POINTS = 20


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def points(self) -> int:
        return round(START + (self.mu - _MODEL.mu) * _POINTS)


def rated(sides: Sequence[Sequence[Rating]], places: Sequence[int]) -> list[list[Rating]]:
    teams = [[_MODEL.rating(*player) for player in side] for side in sides]
    after = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [[Rating(player.mu, player.sigma) for player in side] for side in after]
