"""Who stands where, and on which figures."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from hashlib import sha256
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from referee.tournaments import knockout
from referee.tournaments.figures import (
    Standing,
    lines_after,
    placing_points,
    sole_winners,
)
from referee.tournaments.groups import each_group, mates_apart
from referee.tournaments.records import PlayOff, Round, Seats, System, TieBreak, Tournament
from referee.tournaments.striking import struck_out

Levels = list[list[Standing]]
"""The best first. Those in one list are level."""

WITHIN_A_GROUP = (TieBreak.OPPONENTS, TieBreak.HEAD_TO_HEAD)
"""These say nothing about two entrants of different groups."""


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. Those who share a place are in the order of entry."""
    pure, tournament = tournament.settings.system is System.KNOCKOUT, struck_out(tournament)
    levels = _ranked(tournament, tournament.rounds) if pure else _before_the_cut(tournament)
    lines = {line.entrant: line for level in levels for line in level}
    for table in (table for round_ in tournament.rounds for table in round_.tables):
        for entrant in sole_winners(table):
            lines[entrant].wins += 1
    if pure:
        levels = [[lines[entrant.id] for entrant in tournament.entrants]]
    if tournament.knockout_rounds:
        seeded = [line.entrant for level in levels for line in level]
        _mark_progress(tournament, seeded, lines)
        rank = {line.entrant: -number for number, level in enumerate(levels) for line in level}
        everyone = [lines[entrant] for entrant in seeded]
        levels = _split(everyone, lambda line: (line.progress, rank[line.entrant]))
    ordered: list[Standing] = []
    for level in levels:
        for line in level:
            line.place = len(ordered) + 1
        ordered += level
    return ordered


def champions(tournament: Tournament, lines: Sequence[Standing]) -> list[int]:
    """Nobody, where a knockout ended in forfeits."""
    last = tournament.rounds[-1]
    finals = {table.winner for table in last.tables if knockout.is_final(last)}
    unbeaten = finals if last.knockout else tournament.by_id
    return [line.entrant for line in lines if line.place == 1 and line.entrant in unbeaten]


def seeds(tournament: Tournament) -> list[int]:
    """Everyone, in the order in which a knockout takes them."""
    if tournament.settings.system is System.KNOCKOUT:
        return list(tournament.by_id)
    return [line.entrant for level in _before_the_cut(struck_out(tournament)) for line in level]


def qualified(tournament: Tournament) -> list[int]:
    """Those who go into the knockout, in the order of its seeding."""
    order, listed, settings = seeds(tournament), tournament.by_id, tournament.settings
    if not (settings.groups and settings.cut):
        return [entrant for entrant in order if not listed[entrant].withdrawn][: settings.cut]
    best = [
        [e for e in seeds(group) if not listed[e].withdrawn][: group.settings.cut]
        for group in each_group(tournament)
    ]
    tiers = [list(filter(None, tier)) for tier in zip_longest(*best)]
    if sum(map(len, tiers)).bit_count() > 1:  # the byes go by results
        tiers = [sorted(tier, key=order.index) for tier in tiers]
    return mates_apart(tiers, {entrant: listed[entrant].group for entrant in order})


class Tie(NamedTuple):
    entrants: Seats
    places: int
    """How many of them go on."""


def tie_at_the_cut(tournament: Tournament) -> Tie | None:
    return next(iter(ties_at_the_cut(tournament)), None)


def ties_at_the_cut(tournament: Tournament) -> list[Tie]:
    """Those who are level on everything, with room in the knockout for only some."""
    settings = tournament.settings
    if settings.cut is None or tournament.knockout_rounds or settings.system is System.KNOCKOUT:
        return []
    return list(filter(None, map(_tie_in, each_group(tournament))))


def _tie_in(tournament: Tournament) -> Tie | None:
    room = tournament.settings.cut or 0
    for lines in _before_the_cut(struck_out(tournament)):
        level = tuple(e.entrant for e in lines if not tournament.by_id[e.entrant].withdrawn)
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


def _before_the_cut(tournament: Tournament) -> Levels:
    """Groups may differ in size, so equal places in them are compared by the match."""
    if not tournament.settings.groups:
        return _ranked(tournament, tournament.main_rounds)
    lines: list[Standing] = []
    for group in each_group(tournament):
        place = 1
        for level in _ranked(group, group.rounds):
            for line in level:
                line.group_place = place
            lines, place = lines + level, place + len(level)

    def rank(line: Standing) -> tuple[object, ...]:
        figures = line.figures | {TieBreak.LOTS: -int.from_bytes(_lot(line.entrant, seed))}
        counts = not tournament.by_id[line.entrant].struck_out
        return counts, -line.group_place, line.share, *map(figures.get, tie_breaks)

    seed = tournament.settings.seed
    tie_breaks = [one for one in tournament.settings.tie_breaks if one not in WITHIN_A_GROUP]
    return _split(lines, rank)


def _ranked(tournament: Tournament, rounds: Sequence[Round]) -> Levels:
    everyone = lines_after(tournament, rounds)
    listed, seed = tournament.by_id, tournament.settings.seed
    levels = _split(
        everyone.values(), lambda line: (not listed[line.entrant].struck_out, line.score)
    )
    for tie_break in tournament.settings.tie_breaks:
        levels = [part for lines in levels for part in _break_tie(lines, tie_break, seed)]
    active = set(tournament.active)
    for play_off in tournament.play_offs:
        levels = [part for lines in levels for part in _after_play_off(lines, play_off, active)]
    return levels


def _after_play_off(lines: list[Standing], play_off: PlayOff, active: set[int]) -> Levels:
    """It counts only while those who took part are level, and nobody else is."""
    level = {line.entrant for line in lines}
    if not level & active <= set(play_off.tied) <= level:
        return [lines]
    for line in lines:
        line.play_off = play_off if line.entrant in play_off.tied else line.play_off
    return _split(lines, lambda line: line.entrant in play_off.through)


def _break_tie(lines: list[Standing], tie_break: TieBreak, seed: int) -> Levels:
    if len(lines) == 1:
        return [lines]
    if tie_break is TieBreak.LOTS:
        drawn = sorted(lines, key=lambda line: _lot(line.entrant, seed))
        for number, line in enumerate(drawn, 1):
            line.figures[tie_break] = Fraction(number)
        return [[line] for line in drawn]
    if tie_break is TieBreak.HEAD_TO_HEAD:
        tied = {line.entrant for line in lines}
        among = [[(o, won) for o, won in line.meetings if o in tied] for line in lines]
        if any(len(dict(meetings)) < len(lines) - 1 for meetings in among):
            return [lines]  # it says nothing unless all of them have met
        for line, meetings in zip(lines, among, strict=True):
            line.figures[tie_break] = Fraction(sum(won for _, won in meetings), 2 * len(meetings))
    return _split(lines, lambda line: line.figures[tie_break])


def _split(lines: Iterable[Standing], key: Callable[[Standing], Any]) -> Levels:
    return [list(level) for _, level in groupby(sorted(lines, key=key, reverse=True), key)]


def _mark_progress(tournament: Tournament, seeded: list[int], lines: dict[int, Standing]) -> None:
    """The knockout round that each has got to, and how they did in it.

    Going on earns the next round at once, so withdrawing before it loses nothing.
    """
    rounds = tournament.knockout_rounds
    for number, round_ in enumerate(rounds, 1):
        final = knockout.is_final(round_)
        for table in round_.tables:
            points = placing_points(table)
            through = knockout.going_on(table, seeded, tournament.settings.table_size)
            for entrant in table.entrants:
                line = lines[entrant]
                if final:
                    result = points[entrant] + 1 if entrant in points else int(table.is_open)
                    line.progress = (number - table.third_place, result)
                else:
                    deserted = table.is_match and not table.present
                    line.progress = (number + (table.is_open or entrant in through), -deserted)
                line.reached = min(line.progress[0], len(rounds))
