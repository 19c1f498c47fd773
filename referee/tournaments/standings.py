"""Who stands where, and on which figures."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import lcm
from typing import Any, NamedTuple

from referee.tournaments import knockout
from referee.tournaments.records import Round, Settings, System, Table, TieBreak, Tournament

TOP_POINTS = 12
"""For first place at any table, falling evenly to 0 for last. Shared places come out whole."""


@dataclass
class Line:
    """One entrant's line in the standings."""

    entrant: int
    place: int = 0
    wins: int = 0
    """Tables won and byes, a knockout's too."""
    score: int = 0
    """Wins at tables of two and placing points at larger ones, less penalties."""
    penalty: int = 0
    figures: dict[TieBreak, Fraction | None] = field(default_factory=dict)
    """Head-to-head is None where it did not come into it."""
    reached: int = 0
    """The last knockout round that the entrant was in, from 1."""

    # From tables that were really played, so that byes and forfeits tilt no tie-break.
    played: int = 0
    points: int = 0
    scored: int = 0
    margin: int = 0
    """In sixths, because it is taken against the mean of up to three others."""
    meetings: list[tuple[int, int]] = field(default_factory=list)
    """Each opponent, and 2, 1 or 0 for placing above, level or below."""


def points_per_unit(settings: Settings) -> int:
    """Tables of two are ranked by wins, and larger ones by placing points."""
    return TOP_POINTS if settings.table_size == 2 else 1


def placing_points(table: Table) -> dict[int, int]:
    levels = table.placings()
    last = sum(map(len, levels)) - 1
    points: dict[int, int] = {}
    above = 0
    for level in levels:
        behind = 2 * (last - above) - len(level) + 1  # twice the mean number placed lower
        points |= dict.fromkeys(level, TOP_POINTS * behind // (2 * last) if last else TOP_POINTS)
        above += len(level)
    return points


def standings(tournament: Tournament) -> list[Line]:
    """Best first. Those who share a place are in the order of entry."""
    pure = tournament.settings.system is System.KNOCKOUT
    groups = _ranked(tournament, tournament.rounds if pure else tournament.main_rounds)
    lines = {line.entrant: line for group in groups for line in group}
    for table in (table for round_ in tournament.rounds for table in round_.tables):
        if table.winner is not None:
            lines[table.winner].wins += 1
    if pure:
        groups = [[lines[entrant.id] for entrant in tournament.entrants]]
    if tournament.knockout_rounds:
        seeded = [line.entrant for group in groups for line in group]
        progress = _progress(tournament, seeded, lines)
        rank = {line.entrant: -number for number, group in enumerate(groups) for line in group}
        everyone = [lines[entrant] for entrant in seeded]
        groups = _split(everyone, lambda line: (progress[line.entrant], rank[line.entrant]))
    ordered: list[Line] = []
    for group in groups:
        for line in group:
            line.place = len(ordered) + 1
        ordered += group
    return ordered


def champions(tournament: Tournament, lines: Sequence[Line]) -> list[int]:
    """Nobody, where a knockout ended in forfeits."""
    last = tournament.rounds[-1]
    unbeaten = {table.winner for table in last.tables} if last.knockout else tournament.by_id
    return [line.entrant for line in lines if line.place == 1 and line.entrant in unbeaten]


def seeds(tournament: Tournament) -> list[int]:
    """Everyone, in the order in which a knockout takes them."""
    if tournament.settings.system is System.KNOCKOUT:
        return list(tournament.by_id)
    return [line.entrant for group in _ranked(tournament, tournament.main_rounds) for line in group]


def _ranked(tournament: Tournament, rounds: Sequence[Round]) -> list[list[Line]]:
    lines = {entrant.id: Line(entrant.id) for entrant in tournament.entrants}
    unit = points_per_unit(tournament.settings)
    for table in (table for round_ in rounds for table in round_.tables):
        _add(table, lines, unit)
    for entrant, points, _ in tournament.penalties:
        lines[entrant].penalty += points
        lines[entrant].score -= points
    _work_out_figures(lines)
    groups = _split(lines.values(), lambda line: line.score)
    for tie_break in tournament.settings.tie_breaks:
        groups = [part for group in groups for part in _break_tie(group, tie_break)]
    return groups


class _Outcome(NamedTuple):
    entrant: int
    points: int
    total: int | None = None
    """None where no cards were played."""
    margin: int = 0
    meetings: tuple[tuple[int, int], ...] = ()


@lru_cache(maxsize=16384)  # the standings are asked for again after each result
def _outcomes(table: Table) -> tuple[_Outcome, ...]:
    points, totals = placing_points(table), table.totals()
    if not totals:
        return tuple(_Outcome(*earned) for earned in points.items())

    def outcome(entrant: int, total: int) -> _Outcome:
        mine, others = points[entrant], [other for other in totals if other != entrant]
        margin = 6 * total - 6 * sum(totals[other] for other in others) // len(others)
        meetings = ((other, (mine > points[other]) + (mine >= points[other])) for other in others)
        return _Outcome(entrant, mine, total, margin, tuple(meetings))

    return tuple(outcome(*seat) for seat in totals.items())


def _add(table: Table, lines: dict[int, Line], unit: int) -> None:
    for entrant, points, total, margin, meetings in _outcomes(table):
        line = lines[entrant]
        line.score += points // unit
        if total is not None:
            line.played += 1
            line.points += points
            line.scored += total
            line.margin += margin
            line.meetings += meetings


def _work_out_figures(lines: dict[int, Line]) -> None:
    # One common denominator keeps the sums in whole numbers, which is exact and quick.
    scale = lcm(*{line.played or 1 for line in lines.values()})
    rates = {line.entrant: line.points * scale // (line.played or 1) for line in lines.values()}
    for line in lines.values():
        strength = sum(rates[other] for other, _ in line.meetings)
        line.figures = {
            TieBreak.OPPONENTS: Fraction(strength, scale * TOP_POINTS * (len(line.meetings) or 1)),
            TieBreak.HEAD_TO_HEAD: None,
            TieBreak.DIFFERENCE: Fraction(line.margin, 6 * (line.played or 1)),
            TieBreak.SCORED: Fraction(line.scored, line.played or 1),
        }


def _break_tie(group: list[Line], tie_break: TieBreak) -> list[list[Line]]:
    if len(group) == 1:
        return [group]
    if tie_break is TieBreak.HEAD_TO_HEAD:
        tied = {line.entrant for line in group}
        among = [[(o, won) for o, won in line.meetings if o in tied] for line in group]
        if any(len(dict(meetings)) < len(group) - 1 for meetings in among):
            return [group]  # it says nothing unless all of them have met
        for line, meetings in zip(group, among, strict=True):
            line.figures[tie_break] = Fraction(sum(won for _, won in meetings), 2 * len(meetings))
    return _split(group, lambda line: line.figures[tie_break])


def _split(lines: Iterable[Line], key: Callable[[Line], Any]) -> list[list[Line]]:
    return [list(group) for _, group in groupby(sorted(lines, key=key, reverse=True), key)]


def _progress(tournament: Tournament, seeded: list[int], lines: dict[int, Line]) -> Counter[int]:
    """Higher for whoever got further in the knockout."""
    progress: Counter[int] = Counter()
    step = 4 * TOP_POINTS
    for number, round_ in enumerate(tournament.knockout_rounds, 1):
        for table in round_.tables:
            points = placing_points(table)
            through = knockout.going_on(table, seeded, tournament.settings.table_size)
            for entrant in table.entrants:
                lines[entrant].reached = number
                if knockout.is_final(round_):
                    bonus = 0 if table.third_place else 2 * TOP_POINTS
                    bonus += points[entrant] + 1 if entrant in points else 0
                else:
                    bonus = int(table.is_open or entrant in through)
                progress[entrant] = number * step + bonus
    return progress
