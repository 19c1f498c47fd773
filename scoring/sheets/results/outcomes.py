"""Outcomes: cells that say won or lost, such as W and L, without naming anybody."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from scoring.wording.name_order import plain

_WON = {"w", "v", "won", "win", "voitto", "voitti", "laimejo", "pergale", "vinst", "vann"}
_LOST = {"l", "h", "f", "lost", "loss", "havio", "tappio", "havisi", "pralaimejo", "forlust"}
_YES = {"yes", "y", "true", "kylla", "taip", "ja"}
_NO = {"no", "n", "false", "ei", "ne", "nej"}
_TICKS = {"x", "X", "×", "✓", "✔", "*"}


@lru_cache(maxsize=8192)
def has_won(cell: str) -> bool | None:
    """None if the cell says neither."""
    word = plain(cell[:20])
    return word in _WON if word in _WON or word in _LOST else None


def _answers_won(cell: str) -> bool | None:
    """As `has_won`, in a column whose heading asks who won. There a yes or a tick says it too."""
    word = plain(cell[:20])
    if cell in _TICKS or word in _YES:
        return True
    return False if word in _NO else has_won(cell)


def are_outcomes(cells: Collection[str]) -> bool:
    return bool(cells) and all(has_won(cell) is not None for cell in cells)


def all_answer_won(cells: Collection[str]) -> bool:
    """One cell proves nothing: beside K for koti, V is vieras and not voitto."""
    answers = {_answers_won(cell) for cell in cells}
    return None not in answers and True in answers  # L alone may be the Lithuanian for won


def winning_side(cells: Sequence[str], sides: int) -> int | None:
    """Either each side has a cell, or one cell says how the first of two sides did."""
    outcomes = [_answers_won(cell) for cell in cells]
    if len(cells) == 1:
        if sides != 2 or outcomes[0] is None or cells[0] in _TICKS:  # a lone x may be a draw
            return None
        return 0 if outcomes[0] else 1
    if len(outcomes) >= sides and outcomes.count(True) == 1:
        return outcomes.index(True)
    return None
