"""When a match is over, and who has won it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from referee.cards import Count
from referee.games.clauses import Clause, Lines, Said
from referee.games.laws import Law
from referee.games.options import Chosen, Option
from referee.games.parts.pack import Pack

TARGETS = range(1, 1001)
FIXED_DEALS = range(1, 31)  # too few for play to reach the highest target
NO_TARGET = TARGETS[-1]
"""What records and replies give as the target of a match of a fixed number of deals."""


def target(usual: int | Callable[[Chosen, int], int]) -> Option:
    return Option("target", usual, TARGETS)


class Finish(StrEnum):
    """How a deal that takes several sides to the target is settled."""

    HIGHEST = "highest"
    LEADERS_COUNT_OUT = "leaders-count-out"
    ALL_COUNT_OUT = "all-count-out"


_FINISHES = {
    Finish.HIGHEST: Clause.HIGHEST_WINS,
    Finish.LEADERS_COUNT_OUT: Clause.LEADERS_COUNT_OUT,
    Finish.ALL_COUNT_OUT: Clause.ALL_COUNT_OUT,
}


def safe_majority(pack: Pack, count: Count) -> int:
    """In mid-deal a majority is safe only with more than half of what there is."""
    return pack.whole(count) // 2 + 1


@dataclass(frozen=True)
class EndingRule:
    target: int | None
    finish: Finish = Finish.HIGHEST
    claims: bool = False
    deals: int | None = None
    """After so many, the highest total wins."""

    def within(self, max_deals: int | None) -> "EndingRule":
        """For a match that has a limit of its own."""
        if max_deals is None:
            return self
        fixed = self.target == NO_TARGET and max_deals in FIXED_DEALS
        return replace(self, target=None if fixed else self.target, deals=max_deals)

    def lines(self, pack: Pack) -> Lines:
        if self.target is None:
            yield Said(Law.DEAL_LIMIT, Clause.FIXED_DEALS, {"number": self.deals})
            return
        yield Said(Law.TARGET, Clause.TARGET, {"target": self.target})
        if self.deals:
            yield Said(Law.DEAL_LIMIT, Clause.DEAL_LIMIT, {"number": self.deals})
        yield Said(Law.FINISH, _FINISHES[self.finish])
        if self.finish is not Finish.HIGHEST:
            yield Said(Law.COUNT_OUT, Clause.COUNT_OUT)
            yield Said(Law.COUNT_OUT_STEPS, Clause.COUNT_OUT_STEPS)
        if self.claims:
            safe = {count.value: safe_majority(pack, count) for count in Count}
            yield Said(Law.CLAIM, Clause.CLAIM)
            yield Said(Law.CLAIM_COUNT, Clause.CLAIM_COUNT, {"by_count": safe})
