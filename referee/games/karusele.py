"""Karuselė, as played in Lithuania."""

from referee.cards import BROOM, JOKER_11, JOKER_15, JOKER_20, STANDARD_PACK, Count
from referee.games.game import Game
from referee.games.laws import COMMON_CHOICES, Law, ours
from referee.games.options import Chosen, Option
from referee.games.parts.awards import Awards, Majority, PointCards, SweepRule, Sweeps, plain_sweeps
from referee.games.parts.builds import RAISE_BUILDS, Builds, Duty
from referee.games.parts.ending import EndingRule, target
from referee.games.parts.pack import Pack
from referee.games.parts.takes import BROOM_ON_EMPTY, MUST_CAPTURE, Faces, Takes, three_faces
from referee.games.parts.values import Values
from referee.games.rules import Rules
from referee.games.worths import card_worths, worth_options, worths_in

EXTRAS = {
    "56": (JOKER_20, JOKER_15, JOKER_11, BROOM),
    "55-no-20": (JOKER_15, JOKER_11, BROOM),
    "55-no-broom": (JOKER_20, JOKER_15, JOKER_11),
    "54": (JOKER_15, JOKER_11),
}
TARGETS = {"56": 120, "55-no-20": 90, "55-no-broom": 120, "54": 60}

POINT_CARDS = {"J20": 10, "J15": 5, "J11": 3, "10D": 2, "2S": 2, "aces": 1}
WORTHS = worth_options({**POINT_CARDS, "cards": 2, "spades": 2, "sweep": 1})

OPTIONS = (
    Option("pack", "56", tuple(EXTRAS)),
    target(lambda chosen, sides: TARGETS[chosen["pack"]]),
    three_faces(usually=True),
    RAISE_BUILDS,
    BROOM_ON_EMPTY,
    plain_sweeps(usually=SweepRule.NONE),
    MUST_CAPTURE,
)

CHOICES = COMMON_CHOICES | ours(
    Law.DEALT_EXTRAS,
    Law.JOKERS,
    Law.SEVERAL_GROUPS,
    Law.JOKER_BUILD,
    Law.BUILD_NO_TERM,
    Law.BUILD_WITH_GROUPS,
    Law.BROOM_SWEEP,
    Law.LAST_HAND,
    Law.FINISH,
)


def _parts(chosen: Chosen, sides: int) -> Rules:
    extras = EXTRAS[chosen["pack"]]
    worth = worths_in(chosen)
    in_pack = {card: n for card, n in card_worths(worth).items() if card in STANDARD_PACK + extras}
    sweeps = Sweeps(SweepRule.COUNT, worth["sweep"], last_hand=True, by_broom=BROOM not in extras)
    guessed = {
        Law.TARGET: chosen["pack"] == "55-no-broom" and chosen["target"] == TARGETS[chosen["pack"]],
        Law.BROOM_ON_EMPTY: chosen["broom_on_empty"] == "stays",
        Law.BUILD_RAISE: not chosen["raise_builds"],
    }
    return Rules(
        game=KARUSELE.name,
        options=chosen,
        pack=Pack(extras=extras),
        values=Values(extras=extras),
        takes=Takes(
            must_capture=chosen["must_capture"],
            faces=Faces.ONE_OR_THREE if chosen["three_faces"] else Faces.ONE,
            broom=BROOM if BROOM in extras else None,
            broom_kept=chosen["broom_on_empty"] == "kept",
        ),
        builds=Builds(duty=Duty.NEXT_TURN, raising=chosen["raise_builds"]),
        awards=Awards.of(
            PointCards(in_pack),
            sweeps if chosen["sweeps"] == SweepRule.COUNT else None,
            Majority(Count.CARDS, worth["cards"], two_share=True),
            Majority(Count.SPADES, worth["spades"], two_share=True),
        ),
        ending=EndingRule(chosen["target"]),
        choices=CHOICES | ours(*(law for law, applies in guessed.items() if applies)),
    )


KARUSELE: Game = Game("karusele", OPTIONS, _parts, ("pack", "three_faces", "sweeps"), WORTHS)
