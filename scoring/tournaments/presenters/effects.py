"""What a change would do besides what was asked for."""

from collections.abc import Sequence
from typing import NamedTuple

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

    def first_moves(self) -> Sequence[Moved]:
        return self.moves[:MOST_MOVES_SHOWN]

    def further_moves(self) -> int:
        return len(self.moves[MOST_MOVES_SHOWN:])


def moves_between(before: TournamentSheet, after: TournamentSheet) -> list[Moved]:
    """In the new order."""
    places = {line.entrant: line.place for line in before.standings}
    return [
        Moved(after.names[line.entrant], places[line.entrant], line.place)
        for line in after.standings
        if places.get(line.entrant, line.place) != line.place
    ]
