"""A tournament as the engine's values. It is all that presenters see of one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.formats.tournament_entrants import Door
from referee.seating import Side
from referee.tournaments import draws, records
from referee.tournaments.figures import Standing
from referee.tournaments.history import History
from referee.tournaments.records import Settings
from referee.tournaments.results import is_drawn_on_old_results
from referee.tournaments.standings import Tie, champions, standings, tie_at_the_cut
from referee.tournaments.striking import struck_out
from scoring.people.namesakes import identity
from scoring.wording.caching import cached_by_language
from scoring.wording.name_order import alphabetical
from scoring.wording.names import side_name, stored_name, whole_names
from scoring.wording.tournaments import round_name

MOST_AHEAD = 24


@dataclass(frozen=True)
class TournamentSheet:
    record: records.Tournament
    """With the published rounds."""
    draft: records.Round | None
    has_swaps: bool
    """The latest round, published or not, was changed by hand after it was drawn."""
    clocks: Mapping[int, datetime | None]
    unsettled: Mapping[tuple[int, int], bool]
    """By round and table: whether its result is disputed, and not only reopened."""
    door: Door

    @property
    def settings(self) -> Settings:
        return self.record.settings

    @property
    def current(self) -> int:
        """The number of the latest published round, or 0."""
        return len(self.record.rounds)

    @cached_by_language
    def names(self) -> dict[int, str]:
        return {entrant.id: side_name(entrant.players) for entrant in self.record.entrants}

    @cached_by_language
    def whole_names(self) -> dict[int, SafeString]:
        return {entrant.id: whole_names(entrant.players) for entrant in self.record.entrants}

    @cached_property
    def stored_names(self) -> dict[int, str]:
        """The same in every language: for the log, spreadsheets, sorting and searching."""
        return {entrant.id: stored_name(entrant.players) for entrant in self.record.entrants}

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.record)

    @cached_property
    def counted(self) -> records.Tournament:
        return struck_out(self.record)

    @cached_property
    def played_out(self) -> bool:
        return self.draft is None and draws.is_over(self.record)

    @property
    def over(self) -> bool:
        """Nobody is crowned while any result is in doubt."""
        return self.played_out and not self.unsettled

    @cached_property
    def tie(self) -> Tie | None:
        """At the cut, once it is time for the knockout."""
        record = self.record
        if not record.settings.cut or self.draft or any(draws.draw_faults(record)):
            return None
        due = draws.main_stage_over(record, self.history_before(self.current + 1))
        return tie_at_the_cut(record) if due else None

    @cached_property
    def is_drawn_on_old_results(self) -> bool:
        """A draw that the organiser changed by hand is meant to differ."""
        return not (self.draft or self.has_swaps) and is_drawn_on_old_results(self.record)

    @cached_property
    def champions(self) -> list[int]:
        return champions(self.record, self.standings)

    @property
    def winners(self) -> list[str]:
        return [self.names[entrant] for entrant in self.champions]

    @cached_property
    def has_results(self) -> bool:
        return any(table.result for round_ in self.record.rounds for table in round_.tables)

    @property
    def is_in_groups(self) -> bool:
        """Nothing but the groups decides the places so far."""
        return bool(self.settings.groups) and not (self.record.knockout_rounds or self.played_out)

    @property
    def under_way(self) -> bool:
        return bool(self.current and self.record.rounds[-1].open_tables())

    @property
    def takes_entrants(self) -> bool:
        return not (self.record.knockout_rounds or self.played_out)

    @property
    def takes_sign_ups(self) -> bool:
        return self.door.open and self.takes_entrants

    @property
    def check_in_begun(self) -> bool:
        return not self.door.arrived.isdisjoint(self.names)

    @property
    def room(self) -> int:
        """For those who sign up. After the first draw, only the organiser lets anyone in."""
        if self.current or self.draft:
            return 0
        spare = records.MAX_ENTRANTS - len(self.names)
        return max(0, min(spare, (self.door.cap or records.MAX_ENTRANTS) - len(self.record.active)))

    @property
    def not_come(self) -> list[int]:
        """Before the first round, where check-in is in use. One who sits it out is not missed."""
        record = self.record
        if self.current or not self.check_in_begun:
            return []
        accounted_for = {*self.door.arrived, *record.sitting_out}
        return self.by_name(entrant for entrant in record.active if entrant not in accounted_for)

    @property
    def may_pair_up(self) -> bool:
        settings = self.settings
        alone = not (settings.pairs or settings.drawn_partners) and settings.table_size == 2
        return alone and not self.current and len(self.record.active) >= 4

    @property
    def is_seeded(self) -> bool:
        """By the order of the list."""
        return self.settings.system is records.System.KNOCKOUT or bool(self.settings.groups)

    @property
    def may_strike(self) -> bool:
        settings = self.settings
        everyone = settings.system is records.System.ROUND_ROBIN and not settings.drawn_partners
        return everyone and not self.record.knockout_rounds

    def stand_ins(self, number: int, slot: int) -> list[int]:
        """Those who sit out, for a table of drawn partners that has no result."""
        tables = self.round(number).tables
        if not (tables[slot].partners and tables[slot].is_open):
            return []
        resting = (table.entrants[0] for table in tables if table.rests)
        return self.by_name(e for e in resting if not self.record.by_id[e].withdrawn)

    def waiting_as(self, newcomers: Iterable[Side]) -> dict[int, str]:
        """Those on the waiting list who have one of these names."""
        names = set(map(identity, newcomers))
        return {
            e.id: side_name(e.players) for e in self.door.waiting if identity(e.players) in names
        }

    def as_in_round(self, number: int) -> "TournamentSheet":
        """For naming the people at that round's tables, who may since have been substituted."""
        if number not in self._as_in_rounds:
            then = self.record.as_in_round(number)
            self._as_in_rounds[number] = None if then is self.record else replace(self, record=then)
        return self._as_in_rounds[number] or self

    @cached_property
    def _as_in_rounds(self) -> dict[int, "TournamentSheet | None"]:
        return {}

    def side_name(self, side: Iterable[int]) -> str:
        return side_name(self.names[entrant] for entrant in side)

    def players_of(self, side: Iterable[int]) -> tuple[str, ...]:
        return tuple(name for entrant in side for name in self.record.by_id[entrant].players)

    def coming_rounds(self) -> range:
        """That can be sat out. A round robin may turn out to have more."""
        record, system = self.record, self.settings.system
        if system is records.System.KNOCKOUT or record.knockout_rounds or self.played_out:
            return range(0)
        last = max(len(record.active), self.current + 1)
        if system is records.System.SWISS or self.settings.drawn_partners:
            last = draws.swiss_rounds(record)
        return range(self.current + 1, last + 1)[:MOST_AHEAD]

    def round(self, number: int) -> records.Round:
        return (
            self.draft if self.draft and number > self.current else self.counted.rounds[number - 1]
        )

    def history_before(self, number: int) -> History:
        return _history_of(self.record.rounds[: number - 1])

    def round_name(self, number: int) -> str:
        return round_name(number, self.round(number), self.settings.table_size)

    def planned_rounds(self, number: int) -> int | None:
        """How many rounds the stage of round `number` has, where that is set beforehand."""
        is_set = self.settings.system is records.System.SWISS or self.settings.drawn_partners
        if not is_set or self.round(number).knockout:
            return None
        return max(number, draws.swiss_rounds(self.record))

    def round_title(self, number: int) -> str:
        if count := self.planned_rounds(number):
            return _("Round %(number)s of %(count)s") % {"number": number, "count": count}
        return self.round_name(number)

    def stage_of(self, number: int, table: records.Table) -> str:
        return _("For third place") if table.third_place else self.round_name(number)

    def by_name(self, entrants: Iterable[int]) -> list[int]:
        return sorted(entrants, key=lambda entrant: alphabetical(self.stored_names[entrant]))


@lru_cache(maxsize=4)  # while a round is played, the earlier ones stay as they were
def _history_of(rounds: tuple[records.Round, ...]) -> History:
    return History(rounds)
