"""An evening's tables, and each person's wins at one, laid out for reading."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.clubs.evenings import LineUp
from referee.clubs.leagues import Wins
from referee.clubs.places import with_places
from referee.clubs.rooms import Room, Table, players_of
from scoring.clubs.presenters.matches import MatchLine, SideLine
from scoring.wording.name_order import alphabetical
from scoring.wording.names import listed


class TableCard(NamedTuple):
    number: int | None
    """None where the evening has only one table."""
    sides: list[SideLine]
    match: MatchLine | None = None
    """None while it is only proposed."""


class Leaver(NamedTuple):
    name: str
    card: TableCard


class TallyLine(NamedTuple):
    place: int
    id: int
    name: str
    won: int
    played: int

    @property
    def is_member(self) -> bool:
        return self.id > 0


@dataclass(frozen=True)
class EveningBoard:
    room: Room
    names: Mapping[int, str]
    matches: Mapping[int, MatchLine]
    """By their ids."""

    def tables(self) -> list[TableCard]:
        """Those in play, with those that have finished and wait for them."""
        shown = [*self.room.in_play, *self.room.done] if self.room.in_play else []
        return [self.card(table) for table in sorted(shown, key=lambda table: table.number or 0)]

    def card(self, table: Table) -> TableCard:
        line = self.matches[table.match]
        return TableCard(self._shown(table.number), line.sides, line)

    def next_tables(self) -> list[TableCard]:
        return [self.proposed(number, sides) for number, sides in self.room.next_tables.items()]

    def proposed(self, number: int, line_up: LineUp) -> TableCard:
        sides = [SideLine([self.names[one] for one in side], "", False) for side in line_up]
        return TableCard(self._shown(number), sides)

    def sitting_out(self) -> str:
        return self._listed(self.room.sitting_out)

    def sitting_out_next(self) -> str:
        return self._listed(self.room.proposal.sitting_out())

    def leavers(self) -> list[Leaver]:
        return [Leaver(self.names[one], self.card(table)) for one, table in self.room.leavers()]

    def tally(self) -> list[TallyLine]:
        """Empty before any match has ended."""
        wins = dict.fromkeys(self.room.evening.present, Wins(0, 0))
        finished = [table for table in self.room.tables if self.matches[table.match].finished]
        for table in finished:
            for side, line in zip(
                table.sitting.members, self.matches[table.match].sides, strict=True
            ):
                for person in filter(None, side):
                    won, played = wins.get(person, Wins(0, 0))
                    wins[person] = Wins(won + line.won, played + 1)
        guests = {one: _("%(name)s (guest)") % {"name": self.names[one]} for one in wins if one < 0}
        return tally_lines(wins, {**self.names, **guests}) if finished else []

    def _shown(self, number: int | None) -> int | None:
        return number if self.room.has_several_tables else None

    def _listed(self, people: Iterable[int]) -> str:
        return listed(sorted((self.names[one] for one in people), key=alphabetical))


@dataclass(frozen=True)
class AfterTheMatch:
    """What comes next for a table whose match has ended, and for those who played it."""

    board: EveningBoard
    table: Table

    @property
    def is_between_rounds(self) -> bool:
        """Every table has finished, so the proposal is what will be played."""
        room = self.board.room
        return not room.in_play and bool(room.next_tables)

    def next_here(self) -> TableCard | None:
        room, number = self.board.room, self.table.number
        if started := room.now_at(number):
            return self.board.card(started)
        if self.is_between_rounds and number in room.next_tables:
            return self.board.proposed(number, room.next_tables[number])
        return None

    def still_playing(self) -> str:
        return ", ".join(str(table.number) for table in self.board.room.in_play if table.number)

    def moves(self) -> list[tuple[str, str]]:
        """Each player's name, and where they go. Nothing is said while that is not known."""
        moves = ((self.board.names[one], self._whereabouts(one)) for one in self.table.players)
        return [(name, where) for name, where in moves if where]

    def _whereabouts(self, person: int) -> str:
        room = self.board.room
        if person in room.evening.left:
            return _("Has left")
        if person in room.seated:
            return self._at(room.seated[person].number)
        if self.is_between_rounds:
            for number, line_up in room.next_tables.items():
                if person in players_of(line_up):
                    return self._at(number)
        is_decided = self.is_between_rounds or self.table not in room.done
        return _("Sits out") if is_decided and person in room.free else ""

    def _at(self, number: int | None) -> str:
        if not self.board.room.has_several_tables:
            return ""
        if number == self.table.number:
            return _("Stays here")
        return _("To table %(number)s") % {"number": number or "?"}


def tally_lines(wins: Mapping[int, Wins], names: Mapping[int, str]) -> list[TallyLine]:
    """The most wins first. Level wins share a place."""

    def order(person: int) -> tuple[object, ...]:
        return -wins[person].won, wins[person].played, alphabetical(names[person])

    placed = with_places(sorted(wins, key=order), lambda person: wins[person].won)
    return [TallyLine(place, person, names[person], *wins[person]) for place, person in placed]
