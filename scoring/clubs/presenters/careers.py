"""One member's ratings, partners and opponents, laid out for reading."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from referee.clubs.ratings import START
from referee.clubs.tallies import Career, Step, Tally, company
from scoring.clubs.presenters.matches import MatchLine
from scoring.clubs.presenters.table import share
from scoring.clubs.sheet import ClubSheet
from scoring.wording.names import signed

MOST_POINTS = 150


class CompanyLine(NamedTuple):
    id: int
    name: str
    played: int
    won: int
    share: int


def company_lines(sheet: ClubSheet, career: Career, as_partners: bool) -> list[CompanyLine]:
    return [
        CompanyLine(other, sheet.members[other].name, played, won, share(won, played))
        for other, played, won in company(career, as_partners)
    ]


def with_gains(lines: Sequence[MatchLine], career: Career) -> list[MatchLine]:
    """`lines` are among the member's matches."""
    ratings = [START, *(step.points for step in career.steps)]
    gains = {step.outcome.match: step.points - ratings[n] for n, step in enumerate(career.steps)}
    return [
        line._replace(gain=signed(gains[line.id])) if line.id in gains else line for line in lines
    ]


def average_rating(tally: Tally, company: Sequence[CompanyLine]) -> int | None:
    """Today's, of those partners or opponents, each as often as they were met."""
    met = sum(line.played for line in company)
    points = sum(tally.careers[line.id].rating.points * line.played for line in company)
    return round(points / met) if met else None


class RatingChart:
    """Each match is one step across, so that a summer without cards leaves no gap."""

    width, height, left, right, top, bottom = 340, 170, 46, 330, 10, 144

    def __init__(self, steps: Sequence[Step]) -> None:
        self.ratings = [START, *(step.points for step in steps)]
        self.first, self.last = steps[0].outcome.day, steps[-1].outcome.day
        self.lowest, self.highest = min(self.ratings), max(self.ratings)
        self.unit = 50 * ceil(max(1, self.highest - self.lowest) / 150)
        self.floor = self.lowest // self.unit * self.unit
        self.ceiling = (self.highest // self.unit + 1) * self.unit

    def _y(self, rating: int) -> int:
        part = (rating - self.floor) / (self.ceiling - self.floor)
        return round(self.bottom - part * (self.bottom - self.top))

    def ticks(self) -> list[tuple[int, int]]:
        return [(tick, self._y(tick)) for tick in range(self.floor, self.ceiling + 1, self.unit)]

    def points(self) -> str:
        count, across = len(self.ratings) - 1, self.right - self.left
        shown = sorted({*range(0, count, ceil(count / MOST_POINTS)), count})
        return " ".join(
            f"{self.left + across * n // count},{self._y(self.ratings[n])}" for n in shown
        )

    def end(self) -> int:
        return self._y(self.ratings[-1])
