"""What to add to a verdict: the cards that do add up, and the rules that would turn it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from referee.cards import Cards, without
from referee.faults import Refused
from referee.games import GAMES
from referee.games.options import Value
from referee.moves import Move
from referee.play.groups import Groups, most_groups_of
from referee.play.legal_moves import largest_take
from referee.play.positions import Position
from referee.play.readings import plainest
from referee.play.rulings import judge
from referee.play.sums import HIGHEST_VALUE


class Parted(NamedTuple):
    groups: Groups
    value: int | None
    left_over: Cards


def parted(position: Position, move: Move) -> Parted:
    """A move's loose cards, as far as they fall into groups. Builds stay out of it."""
    rules, reading = position.rules, plainest(position, move.named)
    if move.build:
        value, raised = rules.values.announced(move), reading.builds
        raises = any(build.value != value for build in raised)
        cards = reading.loose if raises else (move.play, *reading.loose)
        groups = most_groups_of(cards, value, rules.values) if value <= HIGHEST_VALUE else ()
        return Parted(groups, value, without(cards, chain(*groups)))
    alone = Position(rules, reading.loose)
    part = largest_take(alone, move.play, reading.loose)
    ruling = judge(alone, Move(move.play, part))
    return Parted(ruling.groups, ruling.value, without(reading.loose, part))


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
