"""Kasino, as played in Finland."""

from referee.cards import (
    ACES,
    NUMBER_VALUES,
    RANK_VALUES,
    STANDARD_PACK,
    TEN_OF_DIAMONDS,
    TWO_OF_SPADES,
)
from referee.games.laws import COMMON_CHOICES, Law
from referee.games.options import TARGETS, Chosen, Option
from referee.games.rules import Finish, Game, Majority, Rules, SweepRule

FROM_HAND = {**dict.fromkeys(ACES, 14), TWO_OF_SPADES: 15, TEN_OF_DIAMONDS: 16}

POINTS = {TEN_OF_DIAMONDS: 2, TWO_OF_SPADES: 1, **dict.fromkeys(ACES, 1)}

FINISHES = {"highest": Finish.LEADERS_COUNT_OUT, "count-out": Finish.ALL_COUNT_OUT}

OPTIONS = (
    Option("extra_spades", False),
    Option("target", lambda chosen, sides: 21 if chosen["extra_spades"] else 16, TARGETS),
    Option(
        "sweeps",
        lambda chosen, sides: "cancel" if sides == 2 else "count",
        tuple(rule.value for rule in SweepRule),
    ),
    Option("sweeps_stop_at", None, range(TARGETS.stop)),
    Option("last_hand_sweeps", False),
    Option("last_capture_point", False),
    Option("must_capture", False),
    Option("face_values", True),
    Option("ties", "carry", ("carry", "drop")),
    Option("finish", "highest", tuple(FINISHES)),
    Option("draw", "hands", ("hands", "pakka")),
)

CHOICES = COMMON_CHOICES | {Law.LEAD, Law.POTS, Law.COUNT_OUT_STEPS, Law.CLAIM_COUNT}


def _build(chosen: Chosen, sides: int) -> Rules:
    carries = chosen["ties"] == "carry"
    cancels = sides == 2 and chosen["sweeps"] == "cancel"
    values = RANK_VALUES if chosen["face_values"] else NUMBER_VALUES
    return Rules(
        game=KASINO.name,
        options=chosen,
        pack=STANDARD_PACK,
        face_up=4,
        draws=chosen["draw"] == "pakka",
        choices=CHOICES,
        choices_beyond_two=frozenset({Law.EXTRA_SPADES, *([Law.SWEEP_SCORE] if cancels else [])}),
        table_values=values,
        hand_values=values | FROM_HAND,
        face_takes=(1, 2, 3),
        must_capture=chosen["must_capture"],
        last_hand_sweeps=chosen["last_hand_sweeps"],
        target=chosen["target"],
        point_cards=POINTS,
        most_cards=Majority(1, carries=carries),
        most_spades=Majority(2, two_share=sides == 3 or not carries, carries=carries),
        finish=FINISHES[chosen["finish"]],
        sweeps=SweepRule(chosen["sweeps"]),
        sweeps_stop_at=chosen["sweeps_stop_at"],
        extra_spades_beyond=7 if chosen["extra_spades"] else None,
        last_capture_point=chosen["last_capture_point"],
        claims=True,
    )


KASINO: Game = Game("kasino", OPTIONS, _build)
