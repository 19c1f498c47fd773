"""What to add to a verdict: the part that would stand, and the rules that would turn it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from referee.faults import Refused
from referee.games import GAMES
from referee.games.options import Value
from referee.moves import Move
from referee.play.legal_moves import largest_take
from referee.play.positions import Position
from referee.play.rulings import judge
from referee.play.verdicts import Ruling


def largest_legal_part(position: Position, move: Move) -> Ruling | None:
    """The ruling on the most cards of an attempted capture that could be taken."""
    part = largest_take(position, move.play, move.take)
    with suppress(Refused):  # it would depend on the hand
        if part and (ruling := judge(position, Move(move.play, part))).legal:
            return ruling
    return None


def reversals(position: Position, move: Move, legal: bool) -> Iterator[tuple[str, Value]]:
    """Each single house rule under which the verdict would be the opposite of `legal`."""
    game = GAMES[position.rules.game]
    for option in game.options:
        for value in () if isinstance(option.values, range) else option.values:
            rules = game.rules({**position.rules.options, option.name: value}, sides=2)
            other = replace(position, rules=rules)
            if value == position.rules.options[option.name] or _other_cards(position, other):
                continue
            try:
                allowed = judge(other, move).legal
            except Refused:
                allowed = True  # nothing but the hand is left to stand in its way
            if allowed != legal:
                yield option.name, value


def _other_cards(position: Position, other: Position) -> bool:
    """Whether the same cards could not be lying there."""
    if position.rules.pack.cards != other.rules.pack.cards:
        return True
    return bool(other.builds) and any(fault.path[0] == "builds" for fault in other.faults())
