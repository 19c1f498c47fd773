"""Results from paper that may be right, but are more likely a slip."""

from collections.abc import Iterator, Mapping, Set
from enum import Enum, auto
from typing import NamedTuple

from referee.games.parts.ending import Finish
from referee.games.rules import Rules
from referee.tournaments.records import Settings, Table

BESIDES_CARDS = 5
"""About what a deal has in majorities and sweeps."""


class Typed(NamedTuple):
    """A result as somebody entered it. A side goes by its first player."""

    totals: Mapping[int, int]
    absent: Set[int]
    winner: int | None = None
    """Named only where the highest total does not tell."""


class Slip(Enum):
    SHORT = auto()
    TOO_LARGE = auto()
    LOWER_WINS = auto()
    TOTALS_DROPPED = auto()
    NOBODY_CAME = auto()


def leaders(totals: Mapping[int, int]) -> list[int]:
    best = max(totals.values(), default=0)
    return [side for side, total in totals.items() if total == best]


def contenders(rules: Rules, totals: Mapping[int, int]) -> list[int]:
    """Those who may have won. Counting the last deal out gives all at the target a chance."""
    reached = [side for side, total in totals.items() if total >= rules.target]
    is_counted_out = rules.ending.finish is Finish.ALL_COUNT_OUT
    return reached if is_counted_out and reached else leaders(totals)


def points_in_a_deal(rules: Rules) -> int:
    return sum(rules.point_cards[card] for card in rules.all_point_cards) + BESIDES_CARDS


def likely_slips(settings: Settings, table: Table, typed: Typed, clocked: bool) -> Iterator[Slip]:
    """A match that was `clocked` out may be short of its target."""
    rules, (totals, absent, winner) = settings.rules, typed
    present = table._replace(absent=tuple(absent)).present
    kept = {side: total for side, total in totals.items() if side in present}
    if not present:
        yield Slip.NOBODY_CAME
    if totals and (len(present) < 2 or len(kept) < len(totals)):
        yield Slip.TOTALS_DROPPED
    if len(present) < 2 or not kept:
        return
    only_broke_a_tie = table.winner == winner and len(leaders(table.totals())) > 1
    for slip in slips_in_totals(rules, settings.deals, kept, winner, only_broke_a_tie):
        if not (clocked and slip is Slip.SHORT):
            yield slip


def slips_in_totals(
    rules: Rules,
    deals: int | None,
    totals: Mapping[int, int],
    winner: int | None,
    only_broke_a_tie: bool,
) -> Iterator[Slip]:
    """`deals` is the match's limit. A `winner` who was named to break a tie may be left over."""
    a_deal = points_in_a_deal(rules)
    most = 2 * a_deal * (deals + 1) if deals else rules.target + 3 * a_deal
    if max(totals.values()) < rules.target and not deals:
        yield Slip.SHORT
    if max(map(abs, totals.values())) > most:
        yield Slip.TOO_LARGE
    has_fewer_points = winner in totals and winner not in leaders(totals)
    if has_fewer_points and (only_broke_a_tie or winner not in contenders(rules, totals)):
        yield Slip.LOWER_WINS
