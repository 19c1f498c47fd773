"""A change of players between two deals: who sits where afterwards, and on which totals."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from referee.fault_codes import Code
from referee.faults import refuse
from referee.games import GAMES
from referee.games.rules import Rules
from referee.score.match_scores import MatchScore
from referee.score.matches import MAX_CHANGES, Record
from referee.seating import Sides, by_seat, line_ups, sides_of


class Sitter(NamedTuple):
    """Who has a seat after the change."""

    seat_before: int | None
    """None for somebody who joins."""
    newcomer: str = ""
    """The name of somebody who joins, or who takes that seat over."""


class Offer(NamedTuple):
    """The total that a side goes on from, unless the table agrees on another."""

    total: int
    carried_from: int | None
    is_new: bool
    """It has joined, or is made of other seats than before."""


class PlayerChange(NamedTuple):
    sitters: tuple[Sitter, ...]
    """Clockwise."""
    in_pairs: bool

    @classmethod
    def substitute(cls, record: Record, seat: int, name: str) -> "PlayerChange":
        sitters = (Sitter(n, name if n == seat else "") for n in range(record.players))
        return cls(tuple(sitters), in_pairs=record.players > len(record.sides))

    @classmethod
    def leaving(cls, record: Record, seat: int) -> "PlayerChange":
        """Pairs cannot go on with an odd number, so here and in `joining` everyone plays alone."""
        return cls(tuple(Sitter(n) for n in range(record.players) if n != seat), in_pairs=False)

    @classmethod
    def joining(cls, record: Record, name: str, after_seat: int) -> "PlayerChange":
        sitters = [Sitter(seat) for seat in range(record.players)]
        sitters.insert(after_seat + 1, Sitter(None, name))
        return cls(tuple(sitters), in_pairs=False)

    @classmethod
    def regroupings(cls, record: Record) -> list["PlayerChange"]:
        """The other ways for the same people to play. Partners move to sit opposite."""
        as_they_sit = tuple(range(record.players))
        orders = {4: [as_they_sit, (0, 2, 1, 3), (0, 1, 3, 2)], 6: [as_they_sit]}
        ways = [cls(tuple(map(Sitter, order)), True) for order in orders.get(record.players, [])]
        if record.players > len(record.sides):
            ways[0] = ways[0]._replace(in_pairs=False)
        return ways

    @property
    def sides(self) -> tuple[tuple[Sitter, ...], ...]:
        return sides_of(self.sitters, len(self.sitters) // (2 if self.in_pairs else 1))

    def names(self, record: Record) -> Sides:
        before = by_seat(record.sides)
        names = [one.newcomer or before[one.seat_before or 0] for one in self.sitters]
        return sides_of(names, len(self.sides))

    def offers(self, record: Record, score: MatchScore) -> list[Offer]:
        """Somebody who joins is offered the lowest total, and a new pair the higher of its two."""
        sides_before = sides_of(range(record.players), len(record.sides))
        side_of = {seat: number for number, side in enumerate(sides_before) for seat in side}
        offers = []
        for side in self.sides:
            seats = {sitter.seat_before for sitter in side if sitter.seat_before is not None}
            if seats:
                best = max(sorted(side_of[seat] for seat in seats), key=score.totals.__getitem__)
                offers.append(Offer(score.totals[best], best, seats != set(sides_before[best])))
            else:
                offers.append(Offer(min(score.totals), None, is_new=True))
        return offers

    def applied(self, record: Record, score: MatchScore, agreed: Mapping[int, int]) -> Record:
        """`agreed` has, by new side, any totals that the table wants in place of those offered."""
        most = record.rules.pack.most_players
        if tuple(map(len, self.sides)) not in line_ups(most):
            raise refuse(Code.BAD_SIDES, limit=most)
        if len(record.earlier) >= MAX_CHANGES:
            raise refuse(Code.TOO_MANY_CHANGES, limit=MAX_CHANGES)

        carried, start_totals = [], []
        for side, offer in enumerate(self.offers(record, score)):
            total = agreed.get(side, offer.total)
            follows = offer.carried_from is not None and total == offer.total
            carried.append(offer.carried_from if follows else None)
            start_totals.append(0 if follows else total)

        stop_after = record.stop_after
        if stop_after is not None:  # level leaders were to play on, so this must not decide it
            stop_after = max(stop_after, score.played + 1)

        return replace(
            record.with_start_totals(start_totals),
            rules=_rules_for(record, len(self.sides)),
            sides=self.names(record),
            first_dealer=self._next_dealer(record, score),
            next_dealer=None,
            stop_after=stop_after,
            earlier=(*record.earlier, record.as_stint(carried)),
        )

    def _next_dealer(self, record: Record, score: MatchScore) -> int:
        """The deal passes on from anyone who leaves."""
        seats = [sitter.seat_before for sitter in self.sitters]
        in_turn = ((score.dealer + n) % record.players for n in range(record.players))
        return seats.index(next(seat for seat in in_turn if seat in seats))


def _rules_for(record: Record, sides: int) -> Rules:
    """Whatever was as usual for the former number of sides becomes as usual for this one."""
    game, rules = GAMES[record.rules.game], record.rules
    options = dict(rules.options)
    if "sweeps" not in game.house_rules(rules, len(record.sides)):
        options.pop("sweeps", None)
    return game.rules(options, sides)


def undone(record: Record) -> Record:
    """Without the latest change of players, after which no deal has been entered."""
    if record.before_change is None or record.deals_before < len(record.deals):
        raise refuse(Code.MATCH_CHANGED)
    return replace(record.before_change, stop_after=record.stop_after, cannot_win=frozenset())
