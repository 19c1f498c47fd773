"""Kasino, as played in Finland."""

from referee.cards import ACES, STANDARD_PACK, TEN_OF_DIAMONDS, TWO_OF_SPADES
from referee.options import TARGETS, Chosen, Option
from referee.rules import Finish, Game, Majority, Rules, SweepRule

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
    Option("sweeps_stop_at", None, range(TARGETS.stop), from_elsewhere=True),
    Option("last_hand_sweeps", False, from_elsewhere=True),
    Option("last_capture_point", False),
    Option("must_capture", False),
    Option("face_values", True),
    Option("ties", "carry", ("carry", "drop"), from_elsewhere=True),
    Option("finish", "highest", tuple(FINISHES), from_elsewhere=True),
    Option("draw", "hands", ("hands", "pakka")),
)


def _build(chosen: Chosen, sides: int) -> Rules:
    carries = chosen["ties"] == "carry"
    return Rules(
        game=KASINO.name,
        options=chosen,
        pack=STANDARD_PACK,
        face_up=4,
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
