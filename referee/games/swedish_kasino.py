"""Kasino, as played in Sweden."""

from referee.cards import Count
from referee.games.game import Game
from referee.games.laws import COMMON_CHOICES, Law, ours
from referee.games.options import Chosen, Option
from referee.games.parts import awards
from referee.games.parts.awards import Awards, LastCapture, Majority, SweepRule, Sweeps
from referee.games.parts.ending import EndingRule, target
from referee.games.parts.pack import DRAW, Pack
from referee.games.parts.takes import MUST_CAPTURE, Takes
from referee.games.parts.values import Values
from referee.games.rules import Rules

OPTIONS = (
    target(16),
    awards.plain_sweeps(usually=SweepRule.COUNT),
    Option("big_values", False),
    MUST_CAPTURE,
    DRAW,
)


def _parts(chosen: Chosen, sides: int) -> Rules:
    return Rules(
        game=SWEDISH_KASINO.name,
        options=chosen,
        pack=Pack(draws=chosen["draw"] == "pakka"),
        values=Values(faces=True, aces_either=True, big_either=chosen["big_values"]),
        takes=Takes(must_capture=chosen["must_capture"]),
        awards=Awards.of(
            awards.CASSINO_CARDS,
            Sweeps(SweepRule(chosen["sweeps"]), last_hand=True),
            Majority(Count.CARDS, 1),
            Majority(Count.SPADES, 2),
            LastCapture(),
        ),
        ending=EndingRule(chosen["target"]),
        choices=COMMON_CHOICES | ours(Law.BIG_VALUES, Law.LAST_HAND, Law.TIES, Law.FINISH),
    )


SWEDISH_KASINO: Game = Game(
    "swedish-kasino", OPTIONS, _parts, ("big_values", "sweeps", "must_capture")
)
