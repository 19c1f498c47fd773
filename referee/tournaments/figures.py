"""What each entrant has earned: wins or placing points, and the figures of the tie-breaks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from referee.tournaments.records import PlayOff, Round, Seats, Settings, Table, TieBreak, Tournament

TOP_POINTS = 12
"""For first place at any table, falling evenly to 0 for last. Shared places come out whole."""


@dataclass
class Standing:
    """One entrant's line in the standings."""

    entrant: int
    place: int = 0
    wins: int = 0
    """Tables won and byes, a knockout's too."""
    score: int | Fraction = 0
    """Wins at tables of two and placing points at larger ones, less penalties."""
    penalty: int = 0
    sat_out: int = 0
    """Rounds with drawn partners that `score` makes up for."""
    group_place: int = 0
    figures: dict[TieBreak, Fraction | None] = field(default_factory=dict)
    """Head-to-head and lots are None where they did not come into it."""
    play_off: PlayOff | None = None
    reached: int = 0
    """The last knockout round that the entrant got to, from 1. A third-place match is none."""
    progress: tuple[int, int] = (0, 0)
    """What the knockout ranks by, before any figure."""

    # From tables that were really played, so that byes and forfeits tilt no tie-break.
    played: int = 0
    points: int = 0
    scored: int = 0
    margin: int = 0
    """In sixths, because it is taken against the mean of up to three others."""
    meetings: list[tuple[int, int]] = field(default_factory=list)
    """Each opponent, and 2, 1 or 0 for placing above, level or below."""

    @property
    def share(self) -> Fraction:
        """Of the played matches that it won, less penalties. It compares entrants of two groups."""
        return Fraction(self.points - self.penalty * TOP_POINTS, TOP_POINTS * (self.played or 1))

    @property
    def difference(self) -> Fraction:
        """Own points less the opponents', in all matches together."""
        return Fraction(self.margin, 6)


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
    if table.partners:
        return {e: earned for side, earned in points.items() for e in table.side_of(side)}
    return points


def lines_after(tournament: Tournament, rounds: Sequence[Round]) -> dict[int, Standing]:
    lines = {entrant.id: Standing(entrant.id) for entrant in tournament.entrants}
    unit = points_per_unit(tournament.settings)
    for table in (table for round_ in rounds for table in round_.tables):
        _add(table, lines, unit)
    if tournament.settings.drawn_partners:
        _credit_sit_outs(tournament, rounds, lines)
    for entrant, points, _ in tournament.penalties:
        lines[entrant].penalty += points
        lines[entrant].score -= points
    _work_out_figures(lines)
    return lines


def _credit_sit_outs(
    tournament: Tournament, rounds: Sequence[Round], lines: dict[int, Standing]
) -> None:
    """Each counts as the player's own average, and so neither helps nor hurts.

    That is for one which the draw gave, or a partner's forfeit. Asking to sit out earns nothing.
    """
    decided = Counter[int]()
    for number, round_ in enumerate(rounds, 1):
        for table in (table for table in round_.tables if not table.is_open):
            for entrant in table.entrants:
                if not table.is_match:
                    lines[entrant].sat_out += number not in tournament.by_id[entrant].sits_out
                elif table.is_let_down(entrant):
                    lines[entrant].sat_out += 1
                else:
                    decided[entrant] += 1
    for line in lines.values():
        tables = decided[line.entrant]
        line.score += line.sat_out * (Fraction(line.score, tables) if tables else Fraction(1, 2))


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
        met = (player for other in others for player in table.side_of(other))
        meetings = ((other, (mine > points[other]) + (mine >= points[other])) for other in met)
        return _Outcome(entrant, mine, total, margin, tuple(meetings))

    by_side = (outcome(*side) for side in totals.items())
    return tuple(its._replace(entrant=e) for its in by_side for e in table.side_of(its.entrant))


@lru_cache(maxsize=16384)
def sole_winners(table: Table) -> Seats:
    first = next(iter(table.placings()), ())
    return table.side_of(first[0]) if len(first) == 1 else ()


def _add(table: Table, lines: dict[int, Standing], unit: int) -> None:
    for entrant, points, total, margin, meetings in _outcomes(table):
        line = lines[entrant]
        line.score += points // unit
        if total is not None:
            line.played += 1
            line.points += points
            line.scored += total
            line.margin += margin
            line.meetings += meetings


def _work_out_figures(lines: dict[int, Standing]) -> None:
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
