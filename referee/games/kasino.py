"""Kasino, as played in Finland."""

from referee.cards import Count
from referee.games.game import Game
from referee.games.laws import COMMON_CHOICES, Law, ours
from referee.games.options import Chosen, Option
from referee.games.parts import awards
from referee.games.parts.awards import (
    Awards,
    ExtraSpades,
    LastCapture,
    Majority,
    PointCards,
    SweepRule,
    Sweeps,
)
from referee.games.parts.builds import BUILDS, CASSINO_BUILDS
from referee.games.parts.ending import EndingRule, Finish, target
from referee.games.parts.pack import DRAW, PACKS, Pack
from referee.games.parts.takes import MUST_CAPTURE, Faces, Takes
from referee.games.parts.values import FACE_VALUES, Values
from referee.games.rules import Rules
from referee.games.worths import CASSINO_CARDS, card_worths, worth_options, worths_in

FINISHES = {"highest": Finish.LEADERS_COUNT_OUT, "count-out": Finish.ALL_COUNT_OUT}


def _usual_target(chosen: Chosen, sides: int) -> int:
    return (21 if chosen["extra_spades"] else 16) * int(chosen["packs"])


OPTIONS = (
    PACKS,
    awards.EXTRA_SPADES,
    target(_usual_target),
    Option(
        "sweeps",
        lambda chosen, sides: "cancel" if sides == 2 else "count",
        tuple(rule.value for rule in SweepRule),
    ),
    awards.SWEEPS_STOP_AT,
    awards.LAST_HAND_SWEEPS,
    awards.LAST_CAPTURE_POINT,
    MUST_CAPTURE,
    FACE_VALUES,
    BUILDS,
    awards.TIES,
    Option("finish", "highest", tuple(FINISHES)),
    DRAW,
)

WORTHS = worth_options({**CASSINO_CARDS, "cards": 1, "spades": 2, "sweep": 1, "last_capture": 1})


def _choices(chosen: Chosen, sides: int) -> dict[Law, int]:
    choices = COMMON_CHOICES | ours(Law.LEAD, Law.POTS, Law.COUNT_OUT_STEPS, Law.CLAIM_COUNT)
    choices |= ours(Law.EXTRA_SPADES, from_players=3)
    choices |= ours(Law.PLAYERS, Law.DEALING, Law.TIES, from_players=5)
    if sides == 2 and chosen["sweeps"] == "cancel":
        choices |= ours(Law.SWEEP_SCORE, from_players=3)
    if chosen["packs"] > 1:  # the source says only that several may be used
        choices |= ours(Law.PACK, Law.TWINS, Law.DEALING, Law.TIES, Law.EXTRA_SPADES)
        choices |= ours(Law.TARGET) if chosen["target"] == _usual_target(chosen, sides) else {}
    return choices


def _parts(chosen: Chosen, sides: int) -> Rules:
    worth = worths_in(chosen)
    carries = chosen["ties"] == "carry"
    share_spades = sides == 3 or not carries
    return Rules(
        game=KASINO.name,
        options=chosen,
        pack=Pack(copies=chosen["packs"], most_players=6, draws=chosen["draw"] == "pakka"),
        values=Values(faces=chosen["face_values"], high_from_hand=True),
        takes=Takes(must_capture=chosen["must_capture"], faces=Faces.ANY),
        builds=CASSINO_BUILDS if chosen["builds"] else None,
        awards=Awards.of(
            PointCards(card_worths(worth)),
            Sweeps(
                SweepRule(chosen["sweeps"]),
                worth["sweep"],
                last_hand=chosen["last_hand_sweeps"],
                stop_at=chosen["sweeps_stop_at"],
            ),
            Majority(Count.CARDS, worth["cards"], carries=carries),
            Majority(Count.SPADES, worth["spades"], two_share=share_spades, carries=carries),
            ExtraSpades(beyond=7 * chosen["packs"]) if chosen["extra_spades"] else None,
            LastCapture(worth["last_capture"]) if chosen["last_capture_point"] else None,
        ),
        ending=EndingRule(chosen["target"], FINISHES[chosen["finish"]], claims=True),
        choices=_choices(chosen, sides),
    )


KASINO: Game = Game("kasino", OPTIONS, _parts, ("sweeps", "last_hand_sweeps", "ties"), WORTHS)
