"""What the parts of a game can say in its rulebook. The caller supplies the words."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from referee.games.laws import Law


class Clause(Enum):
    # The pack
    PLAYING_ALONE = auto()
    TWO_PAIRS = auto()
    THREE_PAIRS = auto()
    AIM = auto()
    ONE_PACK = auto()
    TWO_PACKS = auto()
    PACK_WITH_EXTRAS = auto()
    TWO_PACKS_WITH_EXTRAS = auto()
    TWINS = auto()
    FACE_UP = auto()
    NEW_HANDS = auto()
    DRAWING = auto()
    LEAD = auto()
    NEXT_DEALER = auto()

    # Values
    JOKER_STAYS = auto()
    JOKER_OR_BROOM_STAYS = auto()
    NUMBERS = auto()
    NUMBERS_ON_TABLE = auto()
    NUMBER_CARDS = auto()
    FACE_VALUES = auto()
    HIGH_FROM_HAND = auto()
    ACES_EITHER = auto()
    BIG_EITHER = auto()
    ONE_VALUE = auto()
    JOKERS = auto()
    VALUELESS_FACES = auto()
    VALUELESS_BROOM = auto()
    VALUELESS_FACES_AND_BROOM = auto()

    # Takes
    TURN = auto()
    CAPTURE = auto()
    SEVERAL_GROUPS = auto()
    FACE_TAKES_ONE = auto()
    FACE_TAKES_ONE_OR_THREE = auto()
    FACE_TAKES_ANY = auto()
    MUST_CAPTURE = auto()
    FREE_TRAIL = auto()
    FEWER_GROUPS = auto()
    BROOM = auto()
    BROOM_KEPT = auto()
    BROOM_STAYS = auto()
    LEFTOVERS = auto()
    NO_CAPTURES = auto()

    # Builds
    NO_BUILDS = auto()
    BUILD = auto()
    ANNOUNCED_BUILD = auto()
    VALUES_IN_BUILDS = auto()
    MULTIPLE_BUILD = auto()
    JOKER_BUILD = auto()
    TAKE_NEXT_TURN = auto()
    HOLD_A_CARD = auto()
    BUILD_CAPTURE = auto()
    BUILD_NO_TERM = auto()
    BUILD_WITH_GROUPS = auto()
    NO_RAISING = auto()
    RAISE_ALONE = auto()
    RAISE_SINGLE = auto()

    # Awards
    POINT_CARDS = auto()
    BOTH_MAJORITIES = auto()
    MOST_CARDS = auto()
    MOST_SPADES = auto()
    SWEEP = auto()
    NO_BROOM_SWEEP = auto()
    LATE_SWEEPS = auto()
    NO_LATE_SWEEPS = auto()
    SWEEPS_CANCEL = auto()
    SWEEPS_COUNT = auto()
    SWEEPS_ALL_HAVE = auto()
    NO_SWEEPS = auto()
    SWEEPS_STOP = auto()
    EXTRA_SPADES = auto()
    LAST_CAPTURE = auto()
    TWO_SHARE = auto()
    ONLY_TWO_SHARE = auto()
    TIE_CARRIES = auto()
    TIE_DROPS = auto()
    ONE_POT = auto()
    TWO_POTS = auto()

    # The ending
    TARGET = auto()
    FIXED_DEALS = auto()
    DEAL_LIMIT = auto()
    HIGHEST_WINS = auto()
    LEADERS_COUNT_OUT = auto()
    ALL_COUNT_OUT = auto()
    COUNT_OUT = auto()
    COUNT_OUT_STEPS = auto()
    CLAIM = auto()
    CLAIM_COUNT = auto()


class Said(NamedTuple):
    """A sentence of the rulebook. Those of one law make one line."""

    law: Law
    clause: Clause
    values: Mapping[str, Any] = {}


Lines = Iterator[Said]
