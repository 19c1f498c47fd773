"""Cassino, as played in England and America."""

from referee.cards import Count
from referee.games.game import Game
from referee.games.laws import COMMON_CHOICES
from referee.games.options import Chosen
from referee.games.parts.awards import (
    CASSINO_CARDS,
    Awards,
    Majority,
    SweepRule,
    Sweeps,
    plain_sweeps,
)
from referee.games.parts.builds import CASSINO_BUILDS
from referee.games.parts.ending import EndingRule, target
from referee.games.parts.pack import DRAW, Pack
from referee.games.parts.takes import MUST_CAPTURE, Faces, Takes, three_faces
from referee.games.parts.values import Values
from referee.games.rules import Rules

OPTIONS = (
    target(21),
    plain_sweeps(usually=SweepRule.NONE),
    three_faces(usually=False),
    MUST_CAPTURE,
    DRAW,
)


def _parts(chosen: Chosen, sides: int) -> Rules:
    return Rules(
        game=CASSINO.name,
        options=chosen,
        pack=Pack(draws=chosen["draw"] == "pakka"),
        values=Values(),
        takes=Takes(
            must_capture=chosen["must_capture"],
            faces=Faces.ONE_OR_THREE if chosen["three_faces"] else Faces.ONE,
        ),
        builds=CASSINO_BUILDS,
        awards=Awards.of(
            CASSINO_CARDS,
            Sweeps(SweepRule(chosen["sweeps"]), last_hand=True),
            Majority(Count.CARDS, 3),
            Majority(Count.SPADES, 1),
        ),
        ending=EndingRule(chosen["target"]),
        choices=COMMON_CHOICES,
    )


CASSINO: Game = Game("cassino", OPTIONS, _parts, ("sweeps", "three_faces", "must_capture"))
