"""A followed deal in its match: who led, and where it stands among the other deals."""

from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from referee import seating
from referee.cards import Cards
from referee.play.replay import Play, opening_faults, replay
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


class Retraced(NamedTuple):
    opening: Play
    order: tuple[int, ...]
    """The side of the match that each side of the play is. Seats may have been swapped since."""


def retraced(deal: Deal, record: Record, dealer: int) -> Retraced | None:
    """Where a followed deal began. None for any other."""
    if not deal.moves or (opening := opened(record, deal.table, dealer)) is None:
        return None
    played = replay(opening, deal.moves).play.deal()
    theirs = [sorted(pile) for pile in played.piles if isinstance(pile, tuple)] if played else []
    stored = [sorted(pile) if isinstance(pile, tuple) else None for pile in deal.piles]
    orders = list(permutations(range(len(record.sides))))
    fitting = (order for order in orders if stored and [stored[n] for n in order] == theirs)
    return Retraced(opening, next(fitting, orders[0]))


def with_sweeps_of(deal: Deal, record: Record) -> Deal:
    """A followed deal's moves say which sweeps there were, under whatever rules."""
    found = retraced(deal, record, dealer=0)
    played = replay(found.opening, deal.moves).play.deal() if found else None
    if not (found and played and deal.piles):
        return deal
    return replace(deal, sweeps=tuple(found.order[side] for side in played.sweeps))
