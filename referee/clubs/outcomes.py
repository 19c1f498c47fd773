"""What a finished match means to a club."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from referee.score.match_scores import MatchScore
from referee.score.matches import Record

Members = tuple[tuple[int | None, ...], ...]
"""Each side's players by their ids, with None for a guest."""


class TableResult(NamedTuple):
    """A tournament's result, which stands whatever the deals give."""

    totals: tuple[int | None, ...]
    """None for a side that forfeited."""
    winner: int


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
    """The most that the winner was behind after a deal."""

    def side_of(self, member: int) -> int:
        return next(side for side, players in enumerate(self.members) if member in players)

    def merged(self, into: Mapping[int, int]) -> "Outcome":
        return self._replace(members=merged(self.members, into)) if into else self


def merged(members: Members, into: Mapping[int, int]) -> Members:
    return tuple(tuple(member and into.get(member, member) for member in side) for side in members)


def outcome_of(
    match: int,
    at: datetime,
    members: Members,
    record: Record,
    score: MatchScore,
    result: TableResult | None = None,
) -> Outcome | None:
    """None until it is finished. Deals that a table's result has overridden set no record."""
    totals, winner = result or (score.totals, score.winner)
    if winner is None:
        return None
    others = {total for side, total in enumerate(totals) if side != winner and total is not None}
    places = tuple(
        0 if side == winner else 1 + sum(other > (total or 0) for other in others)
        for side, total in enumerate(totals)
    )
    seated = tuple(
        () if total is None else side for side, total in zip(members, totals, strict=True)
    )
    outcome = Outcome(match, at, record.rules.game, seated, places)
    if (totals, winner) != (score.totals, score.winner):
        return outcome
    counted = [pair for pair in zip(record.deals, score.deals, strict=True) if pair[1].counted]
    sides = range(len(members))
    return outcome._replace(
        best_deals=tuple(max(scored.points[side] for _, scored in counted) for side in sides),
        sweeps=tuple(sum(deal.sweeps.count(side) for deal, _ in counted) for side in sides),
        comeback=max(max(scored.totals) - scored.totals[winner] for _, scored in counted),
    )


def ended_at(record: Record, score: MatchScore) -> datetime | None:
    times = (
        deal.at for deal, scored in zip(record.deals, score.deals, strict=True) if scored.counted
    )
    return max(filter(None, times), default=None)
