"""Cassino, as played in England and America."""

from referee.cards import Count
from referee.games.game import Game
from referee.games.laws import COMMON_CHOICES
from referee.games.options import Chosen
from referee.games.parts.awards import Awards, Majority, PointCards, SweepRule, Sweeps, plain_sweeps
from referee.games.parts.builds import CASSINO_BUILDS
from referee.games.parts.ending import EndingRule, target
from referee.games.parts.pack import DRAW, Pack
from referee.games.parts.takes import MUST_CAPTURE, Faces, Takes, three_faces
from referee.games.parts.values import Values
from referee.games.rules import Rules
from referee.games.worths import CASSINO_CARDS, card_worths, worth_options, worths_in

OPTIONS = (
    target(21),
    plain_sweeps(usually=SweepRule.NONE),
    three_faces(usually=False),
    MUST_CAPTURE,
    DRAW,
)

WORTHS = worth_options({**CASSINO_CARDS, "cards": 3, "spades": 1, "sweep": 1})


def _parts(chosen: Chosen, sides: int) -> Rules:
    worth = worths_in(chosen)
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
            PointCards(card_worths(worth)),
            Sweeps(SweepRule(chosen["sweeps"]), worth["sweep"], last_hand=True),
            Majority(Count.CARDS, worth["cards"]),
            Majority(Count.SPADES, worth["spades"]),
        ),
        ending=EndingRule(chosen["target"]),
        choices=COMMON_CHOICES,
    )


CASSINO: Game = Game("cassino", OPTIONS, _parts, ("sweeps", "three_faces", "must_capture"), WORTHS)
