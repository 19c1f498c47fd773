"""Positions that a pack can give but play cannot reach. They are ruled on all the same."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from referee.cards import Card, without
from referee.games.parts.builds import Duty
from referee.games.parts.pack import HAND_SIZE
from referee.play.positions import Position


class Odd(Enum):
    LARGE_HAND = auto()
    LONE_CARD_BUILT = auto()
    BUILD_OF_NO_CARD = auto()
    NO_CARD_LEFT = auto()
    OWNER_LACKS_CARD = auto()
    SEVERAL_OWNED = auto()


class Doubt(NamedTuple):
    odd: Odd
    number: int


def doubts(position: Position, play: Card | None) -> list[Doubt]:
    """For a position without faults."""
    return list(dict.fromkeys((*_of_hand(position, play), *_of_builds(position, play))))


def _of_hand(position: Position, play: Card | None) -> Iterator[Doubt]:
    values, played = position.rules.values, [play] if play else []
    if position.hand is None:
        owed = {b.value for b in position.builds if b.mine and not values.holder(played, b.value)}
        size = len(played) + len({*position.holds, *owed})
        unseen = without(position.rules.pack, (*position.everything, *played))
        gone = (value for value in position.holds if not values.holder(unseen, value))
        yield from (Doubt(Odd.NO_CARD_LEFT, value) for value in gone)
    else:
        size = len(position.hand)
    if size > HAND_SIZE:
        yield Doubt(Odd.LARGE_HAND, size)


def _of_builds(position: Position, play: Card | None) -> Iterator[Doubt]:
    rules, values = position.rules, position.rules.values
    unseen = without(rules.pack, position.everything)
    for build in position.builds:
        if position.hand is None:
            lacking = build.value in position.lacks and not values.holder(
                [play] if play else [], build.value
            )
        else:
            lacking = not values.holder(position.hand, build.value)
        if len(build.cards) == 1:
            yield Doubt(Odd.LONE_CARD_BUILT, build.value)
        elif build.value not in values.playable:
            yield Doubt(Odd.BUILD_OF_NO_CARD, build.value)
        elif not values.holder(unseen, build.value):
            yield Doubt(Odd.NO_CARD_LEFT, build.value)
        elif build.mine and lacking:
            yield Doubt(Odd.OWNER_LACKS_CARD, build.value)
    owned = sum(build.mine for build in position.builds)
    if owned > 1 and rules.builds and rules.builds.duty is Duty.NEXT_TURN:
        yield Doubt(Odd.SEVERAL_OWNED, owned)
