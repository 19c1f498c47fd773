"""The geometry of the chart of running totals."""

from math import ceil
from typing import NamedTuple

from referee.score.match_scores import score_at_start
from scoring.matches.scoresheet import NamedSide, Scoresheet

WIDTH, HEIGHT = 340, 190
LEFT, RIGHT, TOP, BOTTOM = 46, 328, 14, 164
FEWEST_DEALS = 3  # so that the first deal does not span the whole width
MOST_TICKS = 8
LABEL_HEIGHT = 18


class Curve(NamedTuple):
    side: NamedSide
    points: str
    end: tuple[int, int]


def _running_totals(stint: Scoresheet) -> list[tuple[int, ...]]:
    deals = stint.score.deals[stint.record.deals_before :]
    return [score_at_start(stint.record).totals, *(deal.totals for deal in deals)]


class RaceChart:
    width, height, left, right, bottom = WIDTH, HEIGHT, LEFT, RIGHT, BOTTOM

    def __init__(self, book: Scoresheet) -> None:
        score = book.score
        by_stint = [(stint, _running_totals(stint)) for stint in book.stints]
        totals = [row for _stint, rows in by_stint for row in rows]
        self.target = score.target if book.has_target else max(2, *score.totals)
        deals = max(len(score.deals), FEWEST_DEALS)
        low, top = min(0, *map(min, totals)), max(self.target, *map(max, totals))

        def x(deal: int) -> int:
            return LEFT + round((RIGHT - LEFT) * deal / deals)

        def y(total: int) -> int:
            return BOTTOM - round((BOTTOM - TOP) * (total - low) / (top - low))

        self.lines = []
        self.legend = list(
            {(s.id, s.name): s for stint in book.stints for s in stint.sides}.values()
        )
        for stint, rows in by_stint:
            numbered = list(enumerate(rows, stint.record.deals_before))
            for side in stint.sides:
                path = [(x(deal), y(row[side.number])) for deal, row in numbered]
                self.lines.append(Curve(side, " ".join(f"{a},{b}" for a, b in path), path[-1]))
        step = ceil(deals / MOST_TICKS)
        self.deal_ticks = [(deal, x(deal)) for deal in range(step, deals + 1, step)]
        self.target_y, self.total_ticks = y(self.target), list[tuple[int, int]]()
        for total in (0, self.target // 2, low, top):
            taken = [self.target_y, *(height for _, height in self.total_ticks)]
            if all(abs(y(total) - height) >= LABEL_HEIGHT for height in taken):
                self.total_ticks.append((total, y(total)))
