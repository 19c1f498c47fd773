"""A season's league, its evenings and its champions, laid out for reading."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from referee.clubs.leagues import LeagueLine, Night, Wins, leaders, wins_in
from scoring.clubs.presenters.table import share
from scoring.clubs.sheet import ClubSheet, Season
from scoring.wording.name_order import alphabetical
from scoring.wording.names import listed

NIGHTS_ACROSS = 27
"""So many columns fit a sheet of A4, and two such charts hold a year of weekly evenings."""
MOST_NAMED = 3


class Standing(NamedTuple):
    place: int
    id: int
    name: str
    evenings: int
    share: int
    total: int


class NightLine(NamedTuple):
    match: int
    """Its first, which names it in an address."""
    day: date
    tournament: str
    """Empty for an ordinary evening."""


class Cell(NamedTuple):
    night: NightLine
    wins: Wins | None
    is_dropped: bool

    def __str__(self) -> str:
        if self.wins is None:
            return ""
        return f"({self.wins.won})" if self.is_dropped else str(self.wins.won)


@dataclass(frozen=True)
class League:
    sheet: ClubSheet
    season: Season
    this_season: int
    tournaments: Mapping[int, str]
    """Their names, by their ids."""

    @property
    def name(self) -> str:
        return self.sheet.season_name(self.season.year)

    @property
    def is_over(self) -> bool:
        return self.season.year < self.this_season

    @cached_property
    def leaders(self) -> list[str]:
        return sorted(
            (self.sheet.names([m]) for m in leaders(self.season.league)), key=alphabetical
        )

    def leaders_in_short(self) -> str:
        return _in_short(self.leaders)

    def earlier(self) -> int | None:
        return max((year for year in self.sheet.years if year < self.season.year), default=None)

    def later(self) -> int | None:
        years = (*self.sheet.years, self.this_season)
        return min((year for year in years if year > self.season.year), default=None)

    def rule(self) -> str:
        best = self.season.best
        if best is None:
            return _("Ranked by wins. Where they are level, the higher win share is first.")
        return ngettext(
            "Ranked by wins on each member's best evening (%(count)s). "
            "Where they are level, the higher win share is first.",
            "Ranked by wins on each member's %(count)s best evenings. "
            "Where they are level, the higher win share is first.",
            best,
        ) % {"count": best}

    @cached_property
    def nights(self) -> list[NightLine]:
        return [night_line(night, self.tournaments) for night in self.season.nights]

    def has_tournaments(self) -> bool:
        return any(night.tournament for night in self.nights)

    def standings(self) -> list[Standing]:
        return [self.standing(line) for line in self._lines]

    def standing(self, line: LeagueLine) -> Standing:
        name = self.sheet.names([line.member])
        figures = len(line.nights), share(*line.season), line.total
        return Standing(line.place, line.member, name, *figures)

    def cells(self, line: LeagueLine) -> list[Cell]:
        return [
            Cell(night, line.nights.get(index), index in line.dropped)
            for index, night in enumerate(self.nights)
        ]

    def charts(self) -> list[tuple[list[NightLine], list[tuple[Standing, list[Cell]]]]]:
        """The columns and the rows of each."""
        rows = [(self.standing(line), self.cells(line)) for line in self._lines]
        parts = (slice(n, n + NIGHTS_ACROSS) for n in range(0, len(self.nights), NIGHTS_ACROSS))
        return [(self.nights[part], [(who, cells[part]) for who, cells in rows]) for part in parts]

    def evenings(self) -> list[tuple[NightLine, str]]:
        """The latest first, each with those who won most at it."""
        best = [_in_short(self._most_wins(night)) for night in self.season.nights]
        return list(zip(self.nights, best, strict=True))[::-1]

    @property
    def _lines(self) -> list[LeagueLine]:
        def order(line: LeagueLine) -> tuple[object, ...]:
            return line.place, alphabetical(self.sheet.names([line.member]))

        return sorted(self.season.league, key=order)

    def _most_wins(self, night: Night) -> list[str]:
        wins = wins_in(night.outcomes)
        most = max((one.won for one in wins.values()), default=0)
        names = (self.sheet.names([m]) for m, one in wins.items() if one.won == most > 0)
        return sorted(names, key=alphabetical)


def night_line(night: Night, tournaments: Mapping[int, str]) -> NightLine:
    name = tournaments.get(night.tournament, _("Tournament")) if night.tournament else ""
    return NightLine(night.outcomes[0].match, night.day, name)


def _in_short(names: list[str]) -> str:
    if len(names) <= MOST_NAMED:
        return listed(names)
    named = MOST_NAMED - 1
    return f"{', '.join(names[:named])} +{len(names) - named}"
