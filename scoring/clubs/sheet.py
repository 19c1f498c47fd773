"""A club as the engine's values. It is all that presenters see of one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from referee.clubs.leagues import (
    LeagueLine,
    Night,
    best_evenings_in,
    league_of,
    nights_of,
    season_of,
)
from referee.clubs.members import Member, merges
from referee.clubs.outcomes import Outcome
from referee.clubs.tallies import Tally
from scoring.wording.clubs import erased_name
from scoring.wording.name_order import alphabetical
from scoring.wording.names import side_name

MOST_TALLIES = 8


class Scope(NamedTuple):
    season: int | None = None
    """The year in which it begins."""
    game: str | None = None


class Season(NamedTuple):
    year: int
    """The one in which it begins."""
    nights: list[Night]
    best: int | None
    """So many of each member's evenings count. None means all."""
    league: list[LeagueLine]


@dataclass(frozen=True)
class ClubSheet:
    members: Mapping[int, Member]
    outcomes: Sequence[Outcome]
    """In the order of play, and with merged members as one."""
    season_starts: int
    scopes: frozenset[Scope]
    """Each season and game in which anything was played."""
    tallies: dict[Scope, tuple[int, Tally]] = field(default_factory=dict)
    """Those that were asked for, each with the number of `outcomes` that it has seen."""
    best_evenings: Mapping[int, int | None] = field(default_factory=dict)
    seasons: dict[int, Season] = field(default_factory=dict)
    """Those that were asked for."""

    def season(self, year: int) -> Season:
        best = best_evenings_in(year, self.best_evenings)
        if year not in self.seasons or self.seasons[year].best != best:
            nights = nights_of(self.within(Scope(year), self.outcomes))
            self.seasons[year] = Season(year, nights, best, league_of(nights, best))
        return self.seasons[year]

    def night_with(self, match: int) -> Night | None:
        outcome = next((one for one in self.outcomes if one.match == match), None)
        if outcome is None:
            return None
        nights = self.season(season_of(outcome.day, self.season_starts)).nights
        return next(night for night in nights if outcome in night.outcomes)

    @property
    def years(self) -> list[int]:
        """Of the seasons in which anything was played, the latest first."""
        return sorted({scope.season for scope in self.scopes if scope.season}, reverse=True)

    def tally(self, scope: Scope) -> Tally:
        seen, tally = self.tallies.get(scope, (0, Tally()))
        if seen < len(self.outcomes):
            tally = tally.after(self.within(scope, self.outcomes[seen:]))
            if scope not in self.tallies and len(self.tallies) >= MOST_TALLIES:
                self.tallies.pop([*self.tallies][-1], None)
            self.tallies[scope] = len(self.outcomes), tally
        return tally

    def in_readers_language(self) -> "ClubSheet":
        """Erased members are stored under a label in the language of whoever erased them."""
        erased = {
            member.id: member._replace(name=erased_name(member.id))
            for member in self.members.values()
            if member.erased
        }
        return replace(self, members={**self.members, **erased}) if erased else self

    def within(self, scope: Scope, outcomes: Sequence[Outcome]) -> Sequence[Outcome]:
        if scope.game:
            outcomes = [outcome for outcome in outcomes if outcome.game == scope.game]
        if scope.season:
            outcomes = [o for o in outcomes if season_of(o.day, self.season_starts) == scope.season]
        return outcomes

    @cached_property
    def merges(self) -> dict[int, int]:
        return merges(self.members.values())

    @property
    def roster(self) -> list[Member]:
        """In alphabetical order, without those who were merged into another."""
        listed = (member for member in self.members.values() if not member.merged_into)
        return sorted(listed, key=lambda member: alphabetical(member.name))

    @property
    def playing(self) -> list[Member]:
        return [member for member in self.roster if not member.retired]

    def names(self, members: Iterable[int]) -> str:
        return side_name(self.members[member].name for member in members)

    def season_name(self, season: int) -> str:
        return str(season) if self.season_starts == 1 else f"{season}–{(season + 1) % 100:02}"
