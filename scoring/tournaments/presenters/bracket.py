"""The knockout, stage by stage."""

from typing import NamedTuple

from scoring.tournaments.presenters.seatings import TableLine, line_of
from scoring.tournaments.sheet import TournamentSheet


class Stage(NamedTuple):
    name: str
    tables: list[TableLine]


def bracket(book: TournamentSheet) -> list[Stage]:
    stages = []
    for number, round_ in enumerate(book.record.rounds, 1):
        if round_.knockout:
            at = round_.numbers()
            lines = [line_of(book, number, at.get(one.entrants), one) for one in round_.tables]
            stages.append(Stage(book.round_name(number), lines))
    return stages
