"""What an import of past results will add, and what it leaves out."""

from collections.abc import Iterable, Mapping
from datetime import date
from itertools import islice
from typing import NamedTuple

from referee.faults import Fault
from referee.seating import Side
from scoring.sheets.presenters import Chooser, LeftOut
from scoring.sheets.results.readings import Result
from scoring.wording.faults import explain
from scoring.wording.games import game_name
from scoring.wording.name_order import alphabetical
from scoring.wording.names import figure, listed

MOST_LISTED = 100


class ResultSide(NamedTuple):
    players: Side
    total: str
    won: bool


class ResultLine(NamedTuple):
    day: date | None
    sides: list[ResultSide]


class Some(NamedTuple):
    """The beginning of a list that may be too long for a page."""

    shown: list[object]
    total: int

    @property
    def more(self) -> int:
        return self.total - len(self.shown)


class Summary:
    def __init__(self, results: Mapping[int, Result]) -> None:
        days = [result.day for result in results.values() if result.day]
        self.first_day, self.last_day = min(days, default=None), max(days, default=None)
        games = dict.fromkeys(result.game for result in results.values())
        self.games = listed(game_name(game) for game in games if game)
        lines = map(result_line, islice(results.values(), MOST_LISTED))
        self.lines = Some(list(lines), len(results))


def result_line(result: Result) -> ResultLine:
    totals = list(map(figure, result.totals)) if result.totals else [""] * len(result.sides)
    sides = enumerate(zip(result.sides, totals, strict=True))
    return ResultLine(
        result.day,
        [ResultSide(side, total, n == result.winner) for n, (side, total) in sides],
    )


def some_names(names: Iterable[str], most: int) -> Some:
    in_order = sorted(names, key=alphabetical)
    return Some(list(in_order[:most]), len(in_order))


def left_out(chooser: Chooser, refused: Mapping[int, Fault]) -> Some:
    """`refused` are the rows that were read, but do not suit the club.

    Where there are too many to list, those with a fault come before titles and sums.
    """
    reading = chooser.grid.reading
    places = [*refused, *chooser.places_left_out()]
    with_fault = {*refused, *reading.unfit, *reading.passed_over}
    chosen = sorted(places, key=lambda place: (place not in with_fault, place))[:MOST_LISTED]
    rows: list[LeftOut] = []
    for place in sorted(chosen):
        row = chooser.left_out_row(place)
        rows.append(row._replace(fault=explain(refused[place])) if place in refused else row)
    return Some(list(rows), len(places))
