"""Who stands where, and on which figures."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from itertools import groupby
from math import lcm
from typing import Any, NamedTuple

from referee.tournaments import knockout
from referee.tournaments.records import (
    PlayOff,
    Round,
    Seats,
    Settings,
    System,
    Table,
    TieBreak,
    Tournament,
)
from referee.tournaments.striking import struck_out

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
    """Head-to-head and lots are None where they did not come into it."""
    play_off: PlayOff | None = None
    reached: int = 0
    """The last knockout round that the entrant got to, from 1. A third-place match is none."""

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
    pure, tournament = tournament.settings.system is System.KNOCKOUT, struck_out(tournament)
    groups = _ranked(tournament, tournament.rounds if pure else tournament.main_rounds)
    lines = {line.entrant: line for group in groups for line in group}
    for table in (table for round_ in tournament.rounds for table in round_.tables):
        if len(first := _first(table)) == 1:
            lines[first[0]].wins += 1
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
    finals = {table.winner for table in last.tables if knockout.is_final(last)}
    unbeaten = finals if last.knockout else tournament.by_id
    return [line.entrant for line in lines if line.place == 1 and line.entrant in unbeaten]


def seeds(tournament: Tournament) -> list[int]:
    """Everyone, in the order in which a knockout takes them."""
    if tournament.settings.system is System.KNOCKOUT:
        return list(tournament.by_id)
    return [line.entrant for group in _before_the_cut(tournament) for line in group]


class Tie(NamedTuple):
    entrants: Seats
    places: int
    """How many of them go on."""


def tie_at_the_cut(tournament: Tournament) -> Tie | None:
    """Those who are level on everything, with room in the knockout for only some."""
    room, settings = tournament.settings.cut, tournament.settings
    if room is None or tournament.knockout_rounds or settings.system is System.KNOCKOUT:
        return None
    for group in _before_the_cut(tournament):
        level = tuple(
            line.entrant for line in group if not tournament.by_id[line.entrant].withdrawn
        )
        if 0 < room < len(level):
            return Tie(level, room)
        room -= len(level)
    return None


def by_lots(tie: Tie, seed: int) -> PlayOff:
    order = sorted(tie.entrants, key=lambda entrant: _lot(entrant, seed))
    return PlayOff(tie.entrants, tuple(sorted(order[: tie.places])), by_lots=True)


def _lot(entrant: int, seed: int) -> bytes:
    """Each has a lot of their own, so that nobody's coming or going changes the order."""
    return sha256(f"{seed}/lots/{entrant}".encode()).digest()


def _before_the_cut(tournament: Tournament) -> list[list[Line]]:
    return _ranked(tournament, struck_out(tournament).main_rounds)


def _ranked(tournament: Tournament, rounds: Sequence[Round]) -> list[list[Line]]:
    lines = {entrant.id: Line(entrant.id) for entrant in tournament.entrants}
    unit = points_per_unit(tournament.settings)
    for table in (table for round_ in rounds for table in round_.tables):
        _add(table, lines, unit)
    for entrant, points, _ in tournament.penalties:
        lines[entrant].penalty += points
        lines[entrant].score -= points
    _work_out_figures(lines)
    listed, seed = tournament.by_id, tournament.settings.seed
    groups = _split(lines.values(), lambda line: (not listed[line.entrant].struck_out, line.score))
    for tie_break in tournament.settings.tie_breaks:
        groups = [part for group in groups for part in _break_tie(group, tie_break, seed)]
    active = set(tournament.active)
    for play_off in tournament.play_offs:
        groups = [part for group in groups for part in _after_play_off(group, play_off, active)]
    return groups


def _after_play_off(group: list[Line], play_off: PlayOff, active: set[int]) -> list[list[Line]]:
    """It counts only while those who took part are level, and nobody else is."""
    level = {line.entrant for line in group}
    if not level & active <= set(play_off.tied) <= level:
        return [group]
    for line in group:
        line.play_off = play_off if line.entrant in play_off.tied else line.play_off
    return _split(group, lambda line: line.entrant in play_off.through)


class _Outcome(NamedTuple):
    entrant: int
    points: int
    total: int | None = None
    """None where no cards were played."""
    margin: int = 0
    meetings: tuple[tuple[int, int], ...] = ()


@lru_cache(maxsize=16384)  # the standings are asked for again after each result
def _outcomes(table: Table) -> tuple[_Outcome, ...]:
    points = placing_points(table)
    totals = {entrant: total for entrant, total in table.totals().items() if entrant in points}
    if len(totals) < 2:
        return tuple(_Outcome(*earned) for earned in points.items())

    def outcome(entrant: int, total: int) -> _Outcome:
        mine, others = points[entrant], [other for other in totals if other != entrant]
        margin = 6 * total - 6 * sum(totals[other] for other in others) // len(others)
        meetings = ((other, (mine > points[other]) + (mine >= points[other])) for other in others)
        return _Outcome(entrant, mine, total, margin, tuple(meetings))

    return tuple(outcome(*seat) for seat in totals.items())


@lru_cache(maxsize=16384)
def _first(table: Table) -> Seats:
    return next(iter(table.placings()), ())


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
            TieBreak.LOTS: None,
        }


def _break_tie(group: list[Line], tie_break: TieBreak, seed: int) -> list[list[Line]]:
    if len(group) == 1:
        return [group]
    if tie_break is TieBreak.LOTS:
        drawn = sorted(group, key=lambda line: _lot(line.entrant, seed))
        for number, line in enumerate(drawn, 1):
            line.figures[tie_break] = Fraction(number)
        return [[line] for line in drawn]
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


def _progress(
    tournament: Tournament, seeded: list[int], lines: dict[int, Line]
) -> dict[int, tuple[int, int]]:
    """The knockout round that each has got to, and how they did in it.

    Going on earns the next round at once, so withdrawing before it loses nothing.
    """
    progress = dict.fromkeys(seeded, (0, 0))
    rounds = tournament.knockout_rounds
    for number, round_ in enumerate(rounds, 1):
        final = knockout.is_final(round_)
        for table in round_.tables:
            points = placing_points(table)
            through = knockout.going_on(table, seeded, tournament.settings.table_size)
            for entrant in table.entrants:
                if final:
                    result = points[entrant] + 1 if entrant in points else int(table.is_open)
                    progress[entrant] = (number - table.third_place, result)
                else:
                    deserted = table.is_match and not table.present
                    progress[entrant] = (number + (table.is_open or entrant in through), -deserted)
                lines[entrant].reached = min(progress[entrant][0], len(rounds))
    return progress
