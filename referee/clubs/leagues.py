"""A season's league: each member's wins, evening by evening."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from referee.clubs.outcomes import Outcome
from referee.clubs.places import with_places

BEST_EVENINGS = range(1, 367)


class Night(NamedTuple):
    """One evening of the league: a tournament, or else everything that was played on a day."""

    day: date
    tournament: int | None
    outcomes: list[Outcome]


class Wins(NamedTuple):
    won: int
    played: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.won, self.played or 1)


class LeagueLine(NamedTuple):
    place: int
    member: int
    total: int
    """Their wins on the evenings that count."""
    season: Wins
    """On every evening, whether it counts or not."""
    nights: Mapping[int, Wins]
    """By the evening's place in the season, for those at which they played."""
    dropped: frozenset[int]
    """Those of them that are not among their best."""


def season_of(day: date, starts: int) -> int:
    """The year in which the day's season began. `starts` is a month."""
    return day.year - (day.month < starts)


def nights_of(outcomes: Sequence[Outcome]) -> list[Night]:
    """`outcomes` are in the order of play. What runs past midnight keeps the day that it began."""
    first_days: dict[tuple[int | None, int | None], date] = {}
    for outcome in outcomes:
        if outcome.evening or outcome.tournament:
            event, began = (outcome.evening, outcome.tournament), outcome.began or outcome.day
            first_days[event] = min(began, first_days.get(event, began))

    nights: dict[tuple[date, int | None], Night] = {}
    for outcome in outcomes:
        day = first_days.get((outcome.evening, outcome.tournament), outcome.day)
        if (day, outcome.tournament) not in nights:
            nights[day, outcome.tournament] = Night(day, outcome.tournament, [])
        nights[day, outcome.tournament].outcomes.append(outcome)
    return sorted(nights.values(), key=lambda night: night.day)


def wins_in(outcomes: Iterable[Outcome]) -> dict[int, Wins]:
    """By member."""
    won, played = Counter[int](), Counter[int]()
    for outcome in outcomes:
        for place, side in zip(outcome.places, outcome.members, strict=True):
            for member in filter(None, side):
                played[member] += 1
                won[member] += place == 0
    return {member: Wins(won[member], count) for member, count in played.items()}


def best_evenings_in(season: int, counted: Mapping[int, int | None]) -> int | None:
    """Each number holds from its season until that of the next. None means that all count."""
    earlier = [first for first in counted if first <= season]
    return counted[max(earlier)] if earlier else None


def league_of(nights: Sequence[Night], best: int | None) -> list[LeagueLine]:
    """By wins on each member's `best` evenings, then by win share. Those still level share."""
    by_member = defaultdict[int, dict[int, Wins]](dict)
    for index, night in enumerate(nights):
        for member, wins in wins_in(night.outcomes).items():
            by_member[member][index] = wins

    unplaced = [_line(member, own, best) for member, own in sorted(by_member.items())]
    best_first = sorted(unplaced, key=_merit, reverse=True)
    return [line._replace(place=place) for place, line in with_places(best_first, _merit)]


def leaders(league: Sequence[LeagueLine]) -> list[int]:
    """The champions, once the season is over. Nobody leads without a win."""
    return [line.member for line in league if line.place == 1 and line.total]


def _line(member: int, nights: Mapping[int, Wins], best: int | None) -> LeagueLine:
    most_wins_first = sorted(nights, key=lambda index: -nights[index].won)
    counted = most_wins_first[:best]
    return LeagueLine(
        place=0,
        member=member,
        total=sum(nights[index].won for index in counted),
        season=Wins(sum(n.won for n in nights.values()), sum(n.played for n in nights.values())),
        nights=nights,
        dropped=frozenset(most_wins_first[len(counted) :]),
    )


def _merit(line: LeagueLine) -> tuple[int, Fraction]:
    return line.total, line.season.share
