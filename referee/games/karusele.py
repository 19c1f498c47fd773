"""Karuselė, as played in Lithuania."""

from typing import NamedTuple

from referee.cards import (
    ACES,
    BROOM,
    JOKER_11,
    JOKER_15,
    JOKER_20,
    NUMBER_VALUES,
    STANDARD_PACK,
    TEN_OF_DIAMONDS,
    TWO_OF_SPADES,
    Cards,
)
from referee.games.laws import COMMON_CHOICES, Law
from referee.games.options import TARGETS, Chosen, Option
from referee.games.rules import Game, Majority, Rules


class Pack(NamedTuple):
    extras: Cards
    face_up: int
    target: int


PACKS = {
    "56": Pack((JOKER_20, JOKER_15, JOKER_11, BROOM), face_up=8, target=120),
    "55-no-20": Pack((JOKER_15, JOKER_11, BROOM), face_up=7, target=90),
    "55-no-broom": Pack((JOKER_20, JOKER_15, JOKER_11), face_up=7, target=120),
    "54": Pack((JOKER_15, JOKER_11), face_up=6, target=60),
}

VALUES = {**NUMBER_VALUES, JOKER_20: 20, JOKER_15: 15, JOKER_11: 11}

POINTS = {
    JOKER_20: 10,
    JOKER_15: 5,
    JOKER_11: 3,
    TEN_OF_DIAMONDS: 2,
    TWO_OF_SPADES: 2,
    **dict.fromkeys(ACES, 1),
}

OPTIONS = (
    Option("pack", "56", tuple(PACKS)),
    Option("target", lambda chosen, sides: PACKS[chosen["pack"]].target, TARGETS),
    Option("three_faces", True),
    Option("raise_builds", False),
    Option("broom_on_empty", "stays", ("stays", "kept")),
    Option("must_capture", False),
)

CHOICES = COMMON_CHOICES | {
    Law.DEALT_EXTRAS,
    Law.JOKERS,
    Law.SEVERAL_GROUPS,
    Law.JOKER_BUILD,
    Law.BUILD_NO_TERM,
    Law.BUILD_WITH_GROUPS,
    Law.FINISH,
}


def _build(chosen: Chosen, sides: int) -> Rules:
    pack = PACKS[chosen["pack"]]
    cards = STANDARD_PACK + pack.extras
    values = {card: value for card, value in VALUES.items() if card in cards}
    ours = {
        Law.TARGET: chosen["pack"] == "55-no-broom" and chosen["target"] == pack.target,
        Law.BROOM_ON_EMPTY: chosen["broom_on_empty"] == "stays",
        Law.BUILD_RAISE: not chosen["raise_builds"],
    }
    return Rules(
        game=KARUSELE.name,
        options=chosen,
        pack=cards,
        face_up=pack.face_up,
        choices=CHOICES | {law for law, applies in ours.items() if applies},
        table_values=values,
        hand_values=values,
        face_takes=(1, 3) if chosen["three_faces"] else (1,),
        must_capture=chosen["must_capture"],
        builds=True,
        raise_builds=chosen["raise_builds"],
        broom_kept=chosen["broom_on_empty"] == "kept",
        target=chosen["target"],
        point_cards={card: points for card, points in POINTS.items() if card in cards},
        most_cards=Majority(2, two_share=True),
        most_spades=Majority(2, two_share=True),
    )


KARUSELE: Game = Game("karusele", OPTIONS, _build)
