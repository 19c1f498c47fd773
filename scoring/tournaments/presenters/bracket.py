"""The knockout, stage by stage."""

from typing import NamedTuple

from scoring.tournaments.presenters.seatings import TableLine, seats_of
from scoring.tournaments.sheet import TournamentSheet


class Stage(NamedTuple):
    name: str
    tables: list[TableLine]


def bracket(book: TournamentSheet) -> list[Stage]:
    return [
        Stage(
            book.round_name(number),
            [TableLine(number, None, one, seats_of(book, number, one)) for one in round_.tables],
        )
        for number, round_ in enumerate(book.record.rounds, 1)
        if round_.knockout
    ]
