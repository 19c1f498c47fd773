"""Kasino, as played in Sweden."""

from referee.cards import Count
from referee.games.game import Game
from referee.games.laws import COMMON_CHOICES, Law, ours
from referee.games.options import Chosen, Option
from referee.games.parts import awards
from referee.games.parts.awards import Awards, LastCapture, Majority, PointCards, SweepRule, Sweeps
from referee.games.parts.ending import EndingRule, target
from referee.games.parts.pack import DRAW, Pack
from referee.games.parts.takes import MUST_CAPTURE, Takes
from referee.games.parts.values import Values
from referee.games.rules import Rules
from referee.games.worths import CASSINO_CARDS, card_worths, worth_options, worths_in

OPTIONS = (
    target(16),
    awards.plain_sweeps(usually=SweepRule.COUNT),
    Option("big_values", False),
    MUST_CAPTURE,
    DRAW,
)

WORTHS = worth_options({**CASSINO_CARDS, "cards": 1, "spades": 2, "sweep": 1, "last_capture": 1})


def _parts(chosen: Chosen, sides: int) -> Rules:
    worth = worths_in(chosen)
    return Rules(
        game=SWEDISH_KASINO.name,
        options=chosen,
        pack=Pack(draws=chosen["draw"] == "pakka"),
        values=Values(faces=True, aces_either=True, big_either=chosen["big_values"]),
        takes=Takes(must_capture=chosen["must_capture"]),
        awards=Awards.of(
            PointCards(card_worths(worth)),
            Sweeps(SweepRule(chosen["sweeps"]), worth["sweep"], last_hand=True),
            Majority(Count.CARDS, worth["cards"]),
            Majority(Count.SPADES, worth["spades"]),
            LastCapture(worth["last_capture"]),
        ),
        ending=EndingRule(chosen["target"]),
        choices=COMMON_CHOICES | ours(Law.BIG_VALUES, Law.LAST_HAND, Law.TIES, Law.FINISH),
    )


SWEDISH_KASINO: Game = Game(
    "swedish-kasino", OPTIONS, _parts, ("big_values", "sweeps", "must_capture"), WORTHS
)
