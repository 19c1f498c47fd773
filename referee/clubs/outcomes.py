"""What a finished match means to a club."""

from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime, time
from typing import NamedTuple

from referee.score.deals import Deal, Pots
from referee.score.doubts import usual_points
from referee.score.match_scores import DealScore, MatchScore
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
    local_day: date | None = None
    """By the club's time zone, or as the players have dated it."""
    evening: int | None = None
    tournament: int | None = None
    began: date | None = None
    """The day, for a match at an evening."""

    @property
    def day(self) -> date:
        return self.local_day or self.at.date()

    def side_of(self, member: int) -> int:
        return next(side for side, players in enumerate(self.members) if member in players)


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
    day: date | None = None,
    evening: int | None = None,
    tournament: int | None = None,
    began: date | None = None,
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
    return Outcome(match, at, game, members, places, *highlights, day, evening, tournament, began)


def highlights_of(record: Record, score: MatchScore) -> Highlights:
    """Empty for a match that nobody has won, or that was typed in whole as one deal."""
    counted = [pair for pair in zip(record.deals, score.deals, strict=True) if pair[1].counted]
    winner = score.winner
    if winner is None or (len(counted) == 1 and counted[0][0].points):
        return Highlights()
    best_deals, sweeps = [], []
    for side in range(len(record.sides)):
        played = list(_deals_of(side, record, score))
        single = [one for one in played if not _sums_up_several(one.deal, record)]
        best_deals.append(max((one.scored.points[one.side] for one in single), default=0))
        sweeps.append(sum(one.deal.sweeps.count(one.side) for one in played))
    winners = _deals_of(winner, record, score)
    behind = (max(one.scored.totals) - one.scored.totals[one.side] for one in winners)
    return Highlights(tuple(best_deals), tuple(sweeps), max(behind, default=0))


class _Played(NamedTuple):
    deal: Deal
    scored: DealScore
    side: int
    """By the numbers of that deal's stint."""


def _deals_of(side: int, record: Record, score: MatchScore) -> Iterator[_Played]:
    """The counted deals that a side played itself, and not those of anyone whose seat it took."""
    for stint in record.stints():
        if stint is record:
            number = side
        elif record.sides[side] in stint.sides:
            number = stint.sides.index(record.sides[side])
        else:
            continue
        for index, deal in stint.own_deals():
            if score.deals[index].counted:
                yield _Played(deal, score.deals[index], number)


def _sums_up_several(deal: Deal, record: Record) -> bool:
    """Typed points that are worth two deals or more were copied from a paper sheet."""
    return bool(deal.points) and sum(deal.points) >= 2 * usual_points(record.rules, Pots())


def noon_of(day: date) -> datetime:
    """The place in the order of play for a match of which only the day is known."""
    return datetime.combine(day, time(12), UTC)


def ended_at(record: Record, score: MatchScore) -> datetime | None:
    if record.date:
        return noon_of(record.date)
    times = (
        deal.at for deal, scored in zip(record.deals, score.deals, strict=True) if scored.counted
    )
    return max(filter(None, times), default=None)
