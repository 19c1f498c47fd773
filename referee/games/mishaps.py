"""What can go wrong at a table, and the customary remedy.

No game's sources speak of these. They follow the laws of Cassino, made milder for a family.
"""

from enum import Enum, StrEnum, auto

from referee.games.rules import Rules

PENALTY = 1
"""Lost by a side that builds without holding the card."""


class Mishap(StrEnum):
    MISDEAL = "misdeal"
    WRONG_HAND = "wrong-hand"
    OUT_OF_TURN = "out-of-turn"
    WRONG_CAPTURE = "wrong-capture"
    WRONG_CAPTURE_LATE = "wrong-capture-late"
    OVERLOOKED = "overlooked"
    FALSE_BUILD = "false-build"
    WRONG_PILES = "wrong-piles"
    WRONG_SCORE = "wrong-score"


class Remedy(Enum):
    DEAL_AGAIN = auto()
    MEND_THE_HAND = auto()
    BACK_TO_HAND = auto()
    CARDS_BACK = auto()
    IT_STANDS = auto()
    CARDS_STAY = auto()
    MAKE_GOOD = auto()
    LOSE_A_POINT = auto()
    COUNT_AGAIN = auto()
    CORRECT_IT = auto()
    ORGANISER_DECIDES = auto()


def remedies(rules: Rules, in_tournament: bool) -> dict[Mishap, Remedy]:
    """For each mishap that can happen under these rules."""
    found = {
        Mishap.MISDEAL: Remedy.DEAL_AGAIN,
        Mishap.WRONG_HAND: Remedy.MEND_THE_HAND,
        Mishap.OUT_OF_TURN: Remedy.BACK_TO_HAND,
        Mishap.WRONG_CAPTURE: Remedy.CARDS_BACK,
        Mishap.WRONG_CAPTURE_LATE: Remedy.IT_STANDS,
        Mishap.OVERLOOKED: Remedy.MAKE_GOOD if rules.takes.must_capture else Remedy.CARDS_STAY,
        Mishap.FALSE_BUILD: Remedy.LOSE_A_POINT,
        Mishap.WRONG_PILES: Remedy.COUNT_AGAIN,
        Mishap.WRONG_SCORE: Remedy.ORGANISER_DECIDES if in_tournament else Remedy.CORRECT_IT,
    }
    if not rules.builds:
        del found[Mishap.FALSE_BUILD]
    return found
