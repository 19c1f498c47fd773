"""A tournament as the engine's values. It is all that presenters see of one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from referee.tournaments import draws, records
from referee.tournaments.history import History
from referee.tournaments.records import Settings
from referee.tournaments.standings import Line, champions, standings
from scoring.wording.name_order import alphabetical
from scoring.wording.names import side_name
from scoring.wording.tournaments import round_name


class Call(StrEnum):
    """Why a table wants the organiser."""

    DISPUTE = "disputed"
    HELP = "called"


@dataclass(frozen=True)
class TournamentSheet:
    record: records.Tournament
    """With the published rounds."""
    draft: records.Round | None
    clocks: Mapping[int, datetime | None]
    _histories: dict[int, History] = field(default_factory=dict, compare=False, kw_only=True)

    @property
    def settings(self) -> Settings:
        return self.record.settings

    @property
    def current(self) -> int:
        """The number of the latest published round, or 0."""
        return len(self.record.rounds)

    @cached_property
    def names(self) -> dict[int, str]:
        return {entrant.id: side_name(entrant.players) for entrant in self.record.entrants}

    @cached_property
    def standings(self) -> list[Line]:
        return standings(self.record)

    @cached_property
    def over(self) -> bool:
        return self.draft is None and draws.is_over(self.record)

    @property
    def winners(self) -> list[str]:
        return [self.names[entrant] for entrant in champions(self.record, self.standings)]

    @property
    def under_way(self) -> bool:
        return bool(self.current and self.record.rounds[-1].open_tables())

    def round(self, number: int) -> records.Round:
        return (
            self.draft if self.draft and number > self.current else self.record.rounds[number - 1]
        )

    def history_before(self, number: int) -> History:
        if number not in self._histories:
            self._histories[number] = History(self.record.rounds[: number - 1])
        return self._histories[number]

    def round_name(self, number: int) -> str:
        return round_name(number, self.round(number), self.settings.table_size)

    def by_name(self, entrants: Iterable[int]) -> list[int]:
        return sorted(entrants, key=lambda entrant: alphabetical(self.names[entrant]))
