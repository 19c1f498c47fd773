"""What a finished match means to a club."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from referee.score.deals import Deal, Pots
from referee.score.doubts import usual_points
from referee.score.match_scores import MatchScore
from referee.score.matches import Record

Members = tuple[tuple[int | None, ...], ...]
"""Each side's players by their ids, with None for a guest."""


class TableResult(NamedTuple):
    """How a match ended, whatever its deals give."""

    totals: tuple[int | None, ...]
    """None for a side that forfeited, or for all where only the winner is known."""
    winner: int


class Highlights(NamedTuple):
    """What a match's deals add to its result. Only these can set a club's records for a match."""

    best_deals: tuple[int, ...] = ()
    sweeps: tuple[int, ...] = ()
    comeback: int = 0
    """The most that the winner was behind after a deal."""


class Outcome(NamedTuple):
    match: int
    at: datetime
    """When it ended."""
    game: str
    members: Members
    places: tuple[int, ...]
    """Of each side, from 0. Only the winner has 0."""
    best_deals: tuple[int, ...] = ()
    sweeps: tuple[int, ...] = ()
    comeback: int = 0

    def side_of(self, member: int) -> int:
        return next(side for side, players in enumerate(self.members) if member in players)

    def merged(self, into: Mapping[int, int]) -> "Outcome":
        return self._replace(members=once_each(merged(self.members, into))) if into else self


def merged(members: Members, into: Mapping[int, int]) -> Members:
    return tuple(tuple(member and into.get(member, member) for member in side) for side in members)


def once_each(members: Members, into: Mapping[int, int] | None = None) -> Members:
    """Nobody plays against themselves, so a member's second seat counts as a guest's."""
    seen: set[int | None] = set()
    sides = []
    for side in members:
        players = []
        for member in side:
            counted = (into or {}).get(member or 0, member)
            players.append(None if counted in seen else member)
            seen.add(counted)
        sides.append(tuple(players))
    return tuple(sides)


def outcome_of(
    match: int,
    at: datetime,
    game: str,
    members: Members,
    result: TableResult,
    highlights: Highlights,
) -> Outcome:
    totals, winner = result
    if totals[winner] is None:  # only the winner is known, so the others share second place
        totals = (0,) * len(totals)
    others = {total for side, total in enumerate(totals) if side != winner and total is not None}
    places = tuple(
        0 if side == winner else 1 + sum(other > (total or 0) for other in others)
        for side, total in enumerate(totals)
    )
    if None in totals:
        sides = zip(members, totals, strict=True)
        members = tuple(() if total is None else side for side, total in sides)
    return Outcome(match, at, game, members, places, *highlights)


def highlights_of(record: Record, score: MatchScore) -> Highlights:
    """Empty for a match that nobody has won, or that was typed in whole as one deal."""
    counted = [pair for pair in zip(record.deals, score.deals, strict=True) if pair[1].counted]
    winner = score.winner
    if winner is None or (len(counted) == 1 and counted[0][0].points):
        return Highlights()
    single_deals = [scored for deal, scored in counted if not _sums_up_several(deal, record)]
    sides = range(len(record.sides))
    return Highlights(
        tuple(max((scored.points[side] for scored in single_deals), default=0) for side in sides),
        tuple(sum(deal.sweeps.count(side) for deal, _ in counted) for side in sides),
        max(max(scored.totals) - scored.totals[winner] for _, scored in counted),
    )


def _sums_up_several(deal: Deal, record: Record) -> bool:
    """Typed points that are worth two deals or more were copied from a paper sheet."""
    return bool(deal.points) and sum(deal.points) >= 2 * usual_points(record.rules, Pots())


def ended_at(record: Record, score: MatchScore) -> datetime | None:
    times = (
        deal.at for deal, scored in zip(record.deals, score.deals, strict=True) if scored.counted
    )
    return max(filter(None, times), default=None)
