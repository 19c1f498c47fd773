"""The layout of the pad on which a pile is entered."""

from typing import NamedTuple

from referee.cards import SPADES_IN_PACK
from referee.rules import Rules

KEYS_PER_PAGE = 21  # three rows of seven
SPADE_COUNTS = range(SPADES_IN_PACK + 1)


class CountPage(NamedTuple):
    counts: range
    likely: bool

    @property
    def label(self) -> str:
        return f"{self.counts[0]}–{self.counts[-1]}"


def count_pages(rules: Rules, sides: int) -> list[CountPage]:
    """Card counts in pages, one centred on an even share so that most piles take one tap."""
    start = len(rules.pack) // sides - KEYS_PER_PAGE // 2
    start = start if start >= KEYS_PER_PAGE // 3 else 0
    firsts = sorted({0, *range(start, len(rules.pack) + 1, KEYS_PER_PAGE)})
    ends = [*firsts[1:], len(rules.pack) + 1]
    return [CountPage(range(a, b), a == start) for a, b in zip(firsts, ends, strict=True)]
