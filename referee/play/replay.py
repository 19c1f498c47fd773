"""A deal in play, move by move, with the hands unknown."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from referee.cards import Card, Cards, without
from referee.fault_codes import Code
from referee.faults import Fault
from referee.games.laws import Law
from referee.games.parts.pack import HAND_SIZE
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.positions import Build, Position
from referee.play.powers import power_of
from referee.play.readings import Reading, whole_readings
from referee.play.rulings import allowed, judge, judge_as
from referee.play.verdicts import Reason, Ruling, no, yes
from referee.score.deals import Deal

MOST_LAYOUTS = 16
_IF_UNSEEN = {Reason.NOT_HELD: Reason.VALUE_GONE, Reason.ANNOUNCED_NOT_HELD: Reason.ANNOUNCED_GONE}


class Layout(NamedTuple):
    loose: Cards
    builds: tuple[Build, ...] = ()


class Call(Enum):
    """What must happen at the table before the next card."""

    STUCK = auto()
    DEAL = auto()
    DRAW = auto()
    LAST_HAND = auto()
    SWEEPS_END = auto()
    LEFTOVERS = auto()


@dataclass(frozen=True, kw_only=True)
class Play:
    rules: Rules
    players: int
    leader: int
    """The seat on the dealer's left."""
    opening: Cards
    moves: tuple[Move, ...] = ()
    layouts: tuple[Layout, ...]
    """The likeliest first. There are more only while it is open which of two twins was moved."""
    piles: tuple[Cards, ...]
    sweeps: tuple[int, ...] = ()
    last_capture: int | None = None
    shown: frozenset[tuple[int, int]] = frozenset()
    """Each seat and value such that, by building, the seat has shown that it holds one."""

    @classmethod
    def opened(
        cls, rules: Rules, players: int, sides: int, table: Cards, leader: int = 0
    ) -> "Play":
        """For a table without `opening_faults`."""
        return cls(
            rules=rules,
            players=players,
            leader=leader,
            opening=table,
            layouts=(Layout(table),),
            piles=((),) * sides,
        )

    @property
    def loose(self) -> Cards:
        return self.layouts[0].loose

    @property
    def builds(self) -> tuple[Build, ...]:
        return self.layouts[0].builds

    def seat_of(self, turn: int) -> int:
        return (self.leader + turn) % self.players

    @property
    def seat(self) -> int:
        """The seat on turn."""
        return self.seat_of(len(self.moves))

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
        return bool(self.moves and self.turns_left) and hands_empty and not self.rules.pack.draws

    @property
    def must_draw(self) -> bool:
        """Whoever has just played takes a card from the stock."""
        return (
            self.rules.pack.draws
            and bool(self.moves)
            and (self.last_hand_begins or not self.last_hand)
        )

    @property
    def cards_in_hand(self) -> int:
        """Of the player on turn."""
        if self.rules.pack.draws and not self.last_hand:
            return HAND_SIZE
        return HAND_SIZE - len(self.moves) // self.players % HAND_SIZE

    @cached_property
    def unseen(self) -> Cards:
        return without(self.rules.pack, (*self.opening, *(move.play for move in self.moves)))

    def position(self, hand: Cards | None = None, layout: Layout | None = None) -> Position:
        loose, builds = layout or self.layouts[0]
        builds = tuple(build._replace(mine=build.owner == self.seat) for build in builds)
        return Position(self.rules, loose, builds, hand, self.last_hand)

    def position_for(self, play: Card, layout: Layout | None = None) -> Position:
        """The hand is given the benefit of the doubt: it may hold any card not yet seen."""
        return self.position((play,) if self.cards_in_hand == 1 else self.unseen, layout)

    def _is_free(self, value: int, play: Card) -> bool:
        """Whether a card worth `value` is left once the other builders have theirs."""
        worths = (self.rules.values.from_hand.get(c, ()) for c in without(self.unseen, [play]))
        others = sum(seat != self.seat and held == value for seat, held in self.shown)
        return sum(value in worth for worth in worths) > others

    def cannot_go_on(self) -> bool:
        """A build must be taken, and no card is left that could. So an earlier move was wrong."""
        powers = [power_of(card, self.rules) for card in self.unseen]
        return all(
            any(
                not any(power.can_capture((), [build]) for power in powers)
                for build in layout.builds
                if build.owner == self.seat
            )
            for layout in self.layouts
        )

    def calls(self, scoring: Rules) -> list[Call]:
        """`scoring` is the rules as they score in this deal."""
        sweeps_end = scoring.scores_sweeps and not scoring.sweeps.last_hand
        due = {
            Call.STUCK: self.cannot_go_on(),
            Call.DEAL: self.must_deal,
            Call.DRAW: self.must_draw,
            Call.SWEEPS_END if sweeps_end else Call.LAST_HAND: self.last_hand_begins,
            Call.LEFTOVERS: not self.turns_left and self.position().everything,
        }
        return [call for call, now in due.items() if now]

    def judge(self, move: Move, trusted: bool = False) -> Ruling:
        """A `trusted` move is not held against what the other hands are known to hold."""
        if move.play not in self.unseen:
            pack = self.rules.pack
            seen = Reason.BOTH_SEEN if pack.has_twins else Reason.ALREADY_SEEN
            return no(seen if move.play in pack else Reason.NOT_IN_PACK, Law.TURN, card=move.play)
        positions = (self.position_for(move.play, layout) for layout in self.layouts)
        rulings = [judge(position, move, self._within_hand) for position in positions]
        ruling = next((ruling for ruling in rulings if ruling.legal), rulings[0])
        if ruling.code in _IF_UNSEEN:
            return replace(ruling, code=_IF_UNSEEN[ruling.code])
        for value in () if trusted else self._needed(move, ruling):
            if not self._is_free(value, move.play):
                return no(Reason.HELD_BY_ANOTHER, Law.BUILD, total=value)
        return ruling

    def _needed(self, move: Move, ruling: Ruling) -> Iterator[int]:
        """The values that a legal move shows a card for: a new one, or one more than it plays."""
        if ruling.reading is None:
            return
        if move.build:
            yield self.rules.values.announced(move)
        played = self.rules.values.from_hand.get(move.play, ())
        yield from (b.value for b in ruling.reading.builds_left if b.mine and b.value in played)

    def as_played(self, move: Move) -> Ruling | None:
        """Lets a move stand whatever the rules now say. None if its cards are not there."""
        if (ruling := self.judge(move, trusted=True)).legal:
            return ruling
        for layout in self.layouts if move.play in self.unseen else ():
            for reading in whole_readings(self.position(layout=layout), move.named):
                return allowed(yes(Reason.STANDS, Law.TURN), move, reading)
        return None

    def builds_on(self, play: Card, cards: Cards) -> list[Move]:
        """The legal ones, which differ only in the value that is announced."""
        values = self.rules.values
        moves = (values.building(play, cards, value) for value in sorted(values.playable))
        return [move for move in moves if self.judge(move).legal]

    def _within_hand(self, ruling: Ruling) -> Ruling:
        """Whatever a hand holds, it cannot keep cards for more values than it has cards."""
        left = ruling.reading.builds_left if ruling.reading else ()
        owed = [build.value for build in left if build.mine] + [ruling.value] * bool(ruling.built)
        if len(set(owed)) < self.cards_in_hand:
            return ruling
        return no(Reason.TOO_MANY_OWNED, Law.BUILD_DUTY)

    def after(self, move: Move, ruling: Ruling) -> "Play":
        """The deal once a move has been made that `ruling` allows."""
        assert ruling.reading
        side, piles = self.side_of(self.seat), list(self.piles)
        if move.take or self.rules.takes.kept_alone(move.play):
            piles[side] += (move.play, *move.take)
        layouts: dict[object, Layout] = {}
        for reading in chain([ruling.reading], self._other_readings(move)):
            loose, builds = layout = self._left_by(move, reading)
            layouts.setdefault((*sorted(loose), *sorted(builds)), layout)
        return replace(
            self,
            moves=(*self.moves, move),
            layouts=tuple(islice(layouts.values(), MOST_LAYOUTS)),
            piles=tuple(piles),
            sweeps=(*self.sweeps, side) if ruling.sweep else self.sweeps,
            last_capture=side if move.take else self.last_capture,
            shown=self._shown_after(move, ruling),
        )

    def _shown_after(self, move: Move, ruling: Ruling) -> frozenset[tuple[int, int]]:
        """A builder keeps the card also when someone else takes the build."""
        played, emptied = self.rules.values.from_hand.get(move.play, ()), self.cards_in_hand == 1
        spent = {(s, v) for s, v in self.shown if s == self.seat and (emptied or v in played)}
        return self.shown - spent | {(self.seat, value) for value in self._needed(move, ruling)}

    def _other_readings(self, move: Move) -> Iterator[Reading]:
        in_doubt = self.rules.pack.has_twins and (self.builds or len(self.layouts) > 1)
        for layout in self.layouts if in_doubt else ():
            found = whole_readings(self.position_for(move.play, layout), move.named)
            yield from (one for one in found if self._within_hand(judge_as(move, one)).legal)

    def _left_by(self, move: Move, reading: Reading) -> Layout:
        loose = reading.loose_left
        builds = tuple(build._replace(mine=False) for build in reading.builds_left)
        if move.build:
            value = self.rules.values.announced(move)
            builds += (Build((*move.build, move.play), value, owner=self.seat),)
        elif not (move.take or self.rules.takes.kept_alone(move.play)):
            loose += (move.play,)
        return Layout(loose, builds)

    @property
    def leftovers_side(self) -> int:
        return self.side_of(self.dealer) if self.last_capture is None else self.last_capture

    @property
    def piles_with_leftovers(self) -> tuple[Cards, ...]:
        """There are none until every card is played."""
        piles = list(self.piles)
        piles[self.leftovers_side] += () if self.turns_left else self.position().everything
        return tuple(piles)

    def deal(self) -> Deal | None:
        """None until every card is played."""
        if self.turns_left:
            return None
        return Deal(
            piles=self.piles_with_leftovers,
            sweeps=self.sweeps,
            # Where it scores, somebody must have it, if only for taking the leftovers.
            last_capture=self.leftovers_side
            if self.rules.scores_last_capture
            else self.last_capture,
            table=self.opening,
            moves=self.moves,
        )


class Replay(NamedTuple):
    play: Play
    """As far as the moves were legal."""
    illegal: Ruling | None


def replay(play: Play, moves: Iterable[Move], trusted: int = 0) -> Replay:
    """The first so many moves are `trusted`."""
    for number, move in enumerate(moves):
        if not (ruling := play.judge(move, number < trusted)).legal:
            return Replay(play, ruling)
        play = play.after(move, ruling)
    return Replay(play, None)


def opening_faults(table: Cards, rules: Rules, players: int) -> Iterator[Fault]:
    yield from Position(rules, table).faults()
    if len(table) != (count := rules.pack.face_up(players)):
        yield Fault(Code.OPENING_SIZE, ("table",), {"count": count, "given": len(table)})
