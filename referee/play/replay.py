"""A deal in play, move by move, with the hands unknown."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from referee import seating
from referee.cards import BROOM, Card, Cards
from referee.fault_codes import Code
from referee.faults import Fault
from referee.games.laws import Law
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.positions import Build, Position
from referee.play.rulings import Ruling, judge
from referee.score.deals import Deal

HAND_SIZE = 4


@dataclass(frozen=True, kw_only=True)
class Play:
    rules: Rules
    players: int
    leader: int
    """The seat on the dealer's left."""
    opening: Cards
    moves: tuple[Move, ...] = ()
    loose: Cards
    builds: tuple[tuple[Cards, int], ...] = ()
    """Each with the seat that must capture it."""
    piles: tuple[Cards, ...]
    sweeps: tuple[int, ...] = ()
    last_capture: int | None = None

    @classmethod
    def opened(
        cls, rules: Rules, players: int, sides: int, table: Cards, leader: int = 0
    ) -> "Play":
        """For a table without `opening_faults`."""
        piles = ((),) * sides
        return cls(
            rules=rules, players=players, leader=leader, opening=table, loose=table, piles=piles
        )

    @property
    def seat(self) -> int:
        """The seat on turn."""
        return (self.leader + len(self.moves)) % self.players

    @property
    def dealer(self) -> int:
        return (self.leader - 1) % self.players

    def side_of(self, seat: int) -> int:
        return seat % len(self.piles)

    @property
    def turns_left(self) -> int:
        return len(self.rules.pack) - len(self.opening) - len(self.moves)

    @property
    def last_hand(self) -> bool:
        return self.turns_left <= self.players * HAND_SIZE

    @property
    def last_hand_begins(self) -> bool:
        return self.turns_left == self.players * HAND_SIZE

    @property
    def must_deal(self) -> bool:
        """All hands are empty, and the stock is not."""
        hands_empty = len(self.moves) % (self.players * HAND_SIZE) == 0
        return bool(self.moves and self.turns_left) and hands_empty and not self.rules.draws

    @property
    def must_draw(self) -> bool:
        """Whoever has just played takes a card from the stock."""
        return (
            self.rules.draws and bool(self.moves) and (self.last_hand_begins or not self.last_hand)
        )

    @property
    def cards_in_hand(self) -> int:
        """Of the player on turn."""
        if self.rules.draws and not self.last_hand:
            return HAND_SIZE
        return HAND_SIZE - len(self.moves) // self.players % HAND_SIZE

    @cached_property
    def unseen(self) -> Cards:
        seen = {*self.opening, *(move.play for move in self.moves)}
        return tuple(card for card in self.rules.pack if card not in seen)

    def position(self, hand: Cards | None = None) -> Position:
        builds = tuple(Build(cards, seat == self.seat) for cards, seat in self.builds)
        return Position(self.rules, self.loose, builds, hand, self.last_hand)

    def position_for(self, play: Card) -> Position:
        """The hand is given the benefit of the doubt: it may hold any card not yet seen."""
        return self.position((play,) if self.cards_in_hand == 1 else self.unseen)

    def cannot_go_on(self) -> bool:
        """A build must be taken, and no card is left that could. So an earlier move was wrong."""
        values = set(map(self.rules.hand_values.get, self.unseen))
        owed = (self.rules.worth(cards) for cards, seat in self.builds if seat == self.seat)
        return BROOM not in self.unseen and not values.issuperset(owed)

    def judge(self, move: Move) -> Ruling:
        if move.play not in self.unseen:
            code = "already_seen" if move.play in self.rules.pack else "not_in_pack"
            return Ruling(False, code, Law.TURN, {"card": move.play})
        ruling = judge(self.position_for(move.play), move)
        return replace(ruling, code="value_gone") if ruling.code == "not_held" else ruling

    def after(self, move: Move, ruling: Ruling) -> "Play":
        """The deal once a move has been made that `ruling` allows."""
        side, named = self.side_of(self.seat), {*move.take, *move.build}
        loose = tuple(card for card in self.loose if card not in named)
        builds = tuple(build for build in self.builds if build[0][0] not in named)
        piles = list(self.piles)
        if move.build:
            builds += (((*move.build, move.play), self.seat),)
        elif move.take or (move.play == BROOM and self.rules.broom_kept):
            piles[side] += (move.play, *move.take)
        else:
            loose += (move.play,)
        return replace(
            self,
            moves=(*self.moves, move),
            loose=loose,
            builds=builds,
            piles=tuple(piles),
            sweeps=(*self.sweeps, side) if ruling.sweep else self.sweeps,
            last_capture=side if move.take else self.last_capture,
        )

    @property
    def leftovers_side(self) -> int:
        return self.side_of(self.dealer) if self.last_capture is None else self.last_capture

    def deal(self) -> Deal | None:
        """None until every card is played."""
        if self.turns_left:
            return None
        piles = list(self.piles)
        piles[self.leftovers_side] += self.position().everything
        return Deal(
            piles=tuple(piles),
            sweeps=self.sweeps,
            # Where it scores, somebody must have it, if only for taking the leftovers.
            last_capture=self.leftovers_side
            if self.rules.last_capture_point
            else self.last_capture,
            table=self.opening,
            moves=self.moves,
        )


class Replay(NamedTuple):
    play: Play
    """As far as the moves were legal."""
    illegal: Ruling | None


def replay(play: Play, moves: Iterable[Move]) -> Replay:
    for move in moves:
        if not (ruling := play.judge(move)).legal:
            return Replay(play, ruling)
        play = play.after(move, ruling)
    return Replay(play, None)


def opening_faults(table: Cards, rules: Rules) -> Iterator[Fault]:
    yield from Position(rules, table).faults()
    if len(table) != rules.face_up:
        yield Fault(Code.OPENING_SIZE, ("table",), {"count": rules.face_up, "given": len(table)})


class Retraced(NamedTuple):
    opening: Play
    order: tuple[int, ...]
    """The side of the match that each side of the play is. Seats may have been swapped since."""


def retraced(deal: Deal, rules: Rules, players: int, sides: int, dealer: int) -> Retraced | None:
    """Where a followed deal began. None for any other."""
    if not deal.moves or any(opening_faults(deal.table, rules)):
        return None
    opening = Play.opened(rules, players, sides, deal.table, seating.leader(dealer, players))
    played = replay(opening, deal.moves).play.deal()
    theirs = [set(pile) for pile in played.piles if isinstance(pile, tuple)] if played else []
    stored = [set(pile) if isinstance(pile, tuple) else None for pile in deal.piles]
    orders = list(permutations(range(sides)))
    fitting = (order for order in orders if stored and [stored[n] for n in order] == theirs)
    return Retraced(opening, next(fitting, orders[0]))


def with_sweeps_of(deal: Deal, rules: Rules, players: int, sides: int) -> Deal:
    """A followed deal's moves say which sweeps there were, under whatever rules."""
    found = retraced(deal, rules, players, sides, dealer=0)
    played = replay(found.opening, deal.moves).play.deal() if found else None
    if not (found and played and deal.piles):
        return deal
    return replace(deal, sweeps=tuple(found.order[side] for side in played.sweeps))
