"""What to add to a verdict: the part that would stand, and the rules that would turn it."""

from collections.abc import Iterator
from dataclasses import replace

from referee.faults import Refused
from referee.games import GAMES
from referee.games.options import Value
from referee.moves import Move
from referee.play.legal_moves import largest_take
from referee.play.positions import Position
from referee.play.rulings import Ruling, judge


def largest_legal_part(position: Position, move: Move) -> Ruling | None:
    """The ruling on the most cards of an attempted capture that could be taken."""
    part = largest_take(position, move.play, move.take)
    ruling = judge(position, Move(move.play, part))
    return ruling if part and ruling.legal else None


def reversals(position: Position, move: Move, legal: bool) -> Iterator[tuple[str, Value]]:
    """Each single house rule under which the verdict would be the opposite of `legal`."""
    game = GAMES[position.rules.game]
    for option in game.options:
        for value in () if isinstance(option.values, range) else option.values:
            rules = game.rules({**position.rules.options, option.name: value}, sides=2)
            if rules.pack != position.rules.pack or value == position.rules.options[option.name]:
                continue
            try:
                if judge(replace(position, rules=rules), move).legal != legal:
                    yield option.name, value
            except Refused:
                yield option.name, value  # nothing but the hand is left to stand in its way
