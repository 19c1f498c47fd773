"""Sides and seats. Seats run clockwise through the sides' first players, then their partners."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

Side = tuple[str, ...]
Sides = tuple[Side, ...]

MOST_PLAYERS = 6


def line_ups(most_players: int = MOST_PLAYERS) -> list[tuple[int, ...]]:
    """The number of players on each side, for every way to sit down."""
    alone = [(1,) * players for players in range(2, most_players + 1)]
    return alone + [(2,) * pairs for pairs in range(2, most_players // 2 + 1)]


def by_seat(sides: Sequence[Sequence[T]]) -> tuple[T, ...]:
    return tuple(name for row in zip(*sides, strict=True) for name in row)


def sides_of(seats: Sequence[T], count: int) -> tuple[tuple[T, ...], ...]:
    return tuple(tuple(seats[side::count]) for side in range(count))


def dealer(sides: Sides, first_dealer: int, deals_played: int) -> int:
    """The seat that deals next: the deal passes to the left."""
    return (first_dealer + deals_played) % len(by_seat(sides))


def leader(dealer: int, players: int) -> int:
    """The seat on the dealer's left."""
    return (dealer + 1) % players


def side_order(came_from: Sequence[int], count: int) -> tuple[int, ...]:
    """The former number of each side, once the player of seat `came_from[n]` has taken seat `n`.

    Piles follow their owners. Where partners change there is nobody to follow, so they stay put.
    """
    return (
        tuple(seat % count for seat in came_from[:count])
        if same_partners(came_from, count)
        else tuple(range(count))
    )


def same_partners(came_from: Sequence[int], count: int) -> bool:
    return all(len({seat % count for seat in came_from[side::count]}) == 1 for side in range(count))
