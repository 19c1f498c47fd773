"""A followed deal in its match: who led, and where it stands among the other deals."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from referee import seating
from referee.cards import Card, Cards
from referee.moves import Move
from referee.play.replay import Play, opening_faults
from referee.score.deals import Deal
from referee.score.match_scores import MatchScore
from referee.score.matches import Record


def opened(record: Record, table: Cards, dealer: int) -> Play | None:
    """None if the opening does not fit the match's rules."""
    rules, players = record.rules, record.players
    if any(opening_faults(table, rules, players)):
        return None
    return Play.opened(rules, players, len(record.sides), table, seating.leader(dealer, players))


def place_of(begun_as: int, score: MatchScore) -> int:
    """The deal's number. A claim that fell short in the course of it does not take its place."""
    since = enumerate(score.deals[begun_as - 1 :], begun_as)
    return next((number for number, scored in since if not scored.short_by), len(score.deals) + 1)


def turn_order(leader: int, players: int) -> tuple[int, ...]:
    return tuple((leader + turn) % players for turn in range(players))


def as_played(play: Play, moves: Iterable[Move]) -> Play:
    """What was played stands, under any rules. It stops only at cards that were not there."""
    for move in moves:
        if (ruling := play.as_played(move)) is None:
            break
        play = play.after(move, ruling)
    return play


class Retraced(NamedTuple):
    """The play is led by its seat 0. Players may have changed seats in the match since."""

    opening: Play
    end: Play
    seats: tuple[int, ...]
    """The seat of the match that each seat of the play is."""
    sides: tuple[int, ...]


def retraced(deal: Deal, record: Record, dealer: int) -> Retraced | None:
    """A followed deal as it was played, and None for any other.

    `dealer` is a guess, for a deal that does not say who played in which order.
    """
    players, count = record.players, len(record.sides)
    if not deal.moves or (opening := opened(record, deal.table, players - 1)) is None:
        return None
    stored = [sorted(pile) if isinstance(pile, tuple) else None for pile in deal.piles]
    end = as_played(opening, deal.moves)
    # One house rule decides where a card goes, so it may be that the deal had the other.
    if end.rules.takes.broom and not _fits(end, stored):
        takes = replace(end.rules.takes, broom_kept=not end.rules.takes.broom_kept)
        other = replace(opening, rules=replace(end.rules, takes=takes))
        if _fits(other_end := as_played(other, deal.moves), stored):
            opening, end = other, other_end

    # Removing a deal moves the guess back, so the true leader is looked for clockwise.
    guesses = [turn_order(seating.leader(dealer, players) + n, players) for n in range(players)]
    likely = [deal.turn_order] if deal.turn_order else guesses
    by_seats = [tuple(seat % count for seat in seats[:count]) for seats in likely]
    orders = [o for o in (*by_seats, *permutations(range(count))) if len(set(o)) == count]
    piles = list(map(sorted, end.piles_with_leftovers))
    sides = next((o for o in orders if stored and [stored[n] for n in o] == piles), orders[0])
    if sides in by_seats:
        return Retraced(opening, end, likely[by_seats.index(sides)], sides)
    by_piles = tuple(n - n % count + sides[n % count] for n in range(players))
    return Retraced(opening, end, deal.turn_order or by_piles, sides)


def _fits(end: Play, stored: list[list[Card] | None]) -> bool:
    return all(sorted(pile) in stored for pile in end.piles_with_leftovers)


def with_sweeps_of(deal: Deal, record: Record) -> Deal:
    """A followed deal's moves say which sweeps there were, under whatever rules."""
    found = retraced(deal, record, dealer=0)
    if not found or found.end.turns_left or not deal.piles:
        return deal
    return replace(deal, sweeps=tuple(found.sides[side] for side in found.end.sweeps))


def with_turn_order(deal: Deal, record: Record, dealer: int) -> Deal:
    """Written down while the seats are still those that it was played in."""
    found = None if deal.turn_order else retraced(deal, record, dealer)
    return replace(deal, turn_order=found.seats) if found else deal
