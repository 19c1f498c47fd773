"""Results from paper that may be right, but are more likely a slip."""

from collections.abc import Iterator, Mapping, Set
from enum import Enum, auto

from referee.games.rules import Rules
from referee.tournaments.records import Settings

BESIDES_CARDS = 5
"""About what a deal has in majorities and sweeps."""


class Slip(Enum):
    SHORT = auto()
    TOO_LARGE = auto()
    LOWER_WINS = auto()
    TOTALS_DROPPED = auto()


def points_in_a_deal(rules: Rules) -> int:
    return sum(rules.point_cards[card] for card in rules.all_point_cards) + BESIDES_CARDS


def likely_slips(
    settings: Settings,
    totals: Mapping[int, int],
    absent: Set[int],
    present: int,
    winner: int | None,
    clocked: bool,
) -> Iterator[Slip]:
    """`present` is how many played. A match that was `clocked` out may be short of its target."""
    rules, kept = settings.rules, {e: t for e, t in totals.items() if e not in absent}
    if totals and (present < 2 or len(kept) < len(totals)):
        yield Slip.TOTALS_DROPPED
    if present < 2 or not kept:
        return
    a_deal = points_in_a_deal(rules)
    most = 2 * a_deal * (settings.deals + 1) if settings.deals else rules.target + 3 * a_deal
    if max(kept.values()) < rules.target and not (settings.deals or clocked):
        yield Slip.SHORT
    if max(map(abs, kept.values())) > most:
        yield Slip.TOO_LARGE
    if winner in kept and kept[winner] < max(kept.values()):
        yield Slip.LOWER_WINS
