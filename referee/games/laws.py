"""The rulebook's lines, in order. Their ids are public: a ruling names the one that decides it."""

from enum import StrEnum


class Law(StrEnum):
    PLAYERS = "players"
    PACK = "pack"
    TWINS = "twins"
    DEALING = "dealing"
    DEALT_EXTRAS = "dealt-extras"
    LEAD = "lead"
    NEXT_DEALER = "next-dealer"

    VALUES = "values"
    HAND_VALUES = "hand-values"
    TWO_VALUES = "two-values"
    BIG_VALUES = "big-values"
    ONE_VALUE = "one-value"
    JOKERS = "jokers"
    NO_VALUE = "no-value"

    TURN = "turn"
    CAPTURE = "capture"
    SEVERAL_GROUPS = "several-groups"
    FACE_CARDS = "face-cards"
    FREE_TRAIL = "free-trail"
    MUST_CAPTURE = "must-capture"
    FEWER_GROUPS = "fewer-groups"
    BROOM = "broom"
    BROOM_ON_EMPTY = "broom-on-empty"
    NO_BUILDS = "no-builds"
    SWEEP = "sweep"
    BROOM_SWEEP = "broom-sweep"
    LAST_HAND = "last-hand"
    LEFTOVERS = "leftovers"
    NO_CAPTURES = "no-captures"

    BUILD = "build"
    BUILD_MULTIPLE = "build-multiple"
    JOKER_BUILD = "joker-build"
    BUILD_DUTY = "build-duty"
    BUILD_CAPTURE = "build-capture"
    BUILD_NO_TERM = "build-no-term"
    BUILD_WITH_GROUPS = "build-with-groups"
    BUILD_RAISE = "build-raise"

    POINT_CARDS = "point-cards"
    MAJORITIES = "majorities"
    SWEEP_SCORE = "sweep-score"
    SWEEPS_STOP = "sweeps-stop"
    EXTRA_SPADES = "extra-spades"
    LAST_CAPTURE = "last-capture"
    TIES = "ties"
    POTS = "pots"

    TARGET = "target"
    DEAL_LIMIT = "deal-limit"
    FINISH = "finish"
    COUNT_OUT = "count-out"
    COUNT_OUT_STEPS = "count-out-steps"
    CLAIM = "claim"
    CLAIM_COUNT = "claim-count"


def ours(*laws: Law, from_players: int = 2) -> dict[Law, int]:
    """Marks lines on which a game's sources are silent, so that we follow related games."""
    return dict.fromkeys(laws, from_players)


COMMON_CHOICES = ours(Law.NEXT_DEALER, Law.FREE_TRAIL, Law.FEWER_GROUPS, Law.NO_CAPTURES)
"""What the sources of no game settle."""
