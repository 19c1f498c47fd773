"""A followed deal, read into the engine's values and laid out for reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee import seating
from referee.cards import Cards
from referee.formats.moves import moves_at
from referee.formats.reading import Node, read
from referee.games.rules import SweepRule
from referee.moves import Move
from referee.play.replay import Play, Retraced, opening_faults, replay, retraced
from referee.score import sweeps
from referee.score.piles import tally
from scoring.disputes.models import FollowedDeal
from scoring.matches.presenters.pile_lines import PileLine
from scoring.matches.scorebook import Scorebook


def opening_cards(followed: FollowedDeal) -> Cards:
    return read(followed.table, Node.cards)


def stored_moves(followed: FollowedDeal) -> tuple[Move, ...]:
    return read(followed.moves, moves_at)


def play_of(followed: FollowedDeal, book: Scorebook) -> Play | None:
    """Under the match's present rules and seats. None if the opening no longer fits them."""
    table, players = opening_cards(followed), len(book.seats)
    if any(opening_faults(table, book.rules)):
        return None
    dealer = seating.dealer(book.record.sides, book.record.first_dealer, followed.played_before)
    leader = seating.leader(dealer, players)
    opening = Play.opened(book.rules, players, len(book.sides), table, leader)
    return replay(opening, stored_moves(followed)[: followed.made]).play


def place_of(followed: FollowedDeal, book: Scorebook) -> int:
    """The deal's number. A claim that fell short in the course of it does not take its place."""
    since = enumerate(book.score.deals[followed.number - 1 :], followed.number)
    return next((number for number, scored in since if not scored.short_by), book.next_number)


def retraced_in(book: Scorebook, number: int) -> Retraced | None:
    deal, dealer = book.record.deals[number - 1], book.score.deals[number - 1].dealer
    return retraced(deal, book.rules, len(book.seats), len(book.sides), dealer)


class Turn(NamedTuple):
    number: int
    player: str
    move: Move


class Scene:
    def __init__(self, book: Scorebook, number: int, play: Play, order: Sequence[int] = ()) -> None:
        self.play = play
        self.sides = [book.sides[side] for side in order] or book.sides
        self.seats = seating.by_seat(tuple(side.players for side in self.sides))
        stopped = sweeps.stopped(book.rules, book.score_before(number).totals)
        self.rules = replace(book.rules, sweeps=SweepRule.NONE) if stopped else book.rules
        """As they score in this deal. The play still notes sweeps, in case of a correction."""

    def player(self) -> str:
        return self.seats[self.play.seat]

    def builds(self) -> list[tuple[Cards, int, str]]:
        return [
            (cards, self.rules.worth(cards), self.seats[seat]) for cards, seat in self.play.builds
        ]

    def piles(self) -> list[PileLine]:
        standing = sweeps.standing(self.play.sweeps, self.rules, len(self.sides))
        return [
            PileLine(side, tally(pile, self.rules), held, False)
            for side, pile, held in zip(self.sides, self.play.piles, standing, strict=True)
        ]

    def turns(self) -> list[Turn]:
        """The latest first."""
        seats, leader = self.seats, self.play.leader
        made = enumerate(self.play.moves)
        return [Turn(n + 1, seats[(leader + n) % len(seats)], move) for n, move in made][::-1]

    def calls(self) -> Iterator[str]:
        """What must happen at the table before the next card."""
        play, seats = self.play, self.seats
        if play.cannot_go_on():
            yield _("No card is left to take this build, so an earlier move was wrong. Undo it.")
        if play.must_deal:
            yield _("%(name)s deals four more cards to everyone.") % {"name": seats[play.dealer]}
        if play.must_draw:
            yield _("%(name)s draws a card.") % {"name": seats[play.seat - 1]}
        if play.last_hand_begins and self.rules.scores_sweeps and not play.rules.last_hand_sweeps:
            yield _("The last hand begins, and sweeps no longer count.")
        elif play.last_hand_begins:
            yield _("The last hand begins.")
        if not play.turns_left and play.position().everything:
            side = self.sides[play.leftovers_side].name
            yield _("The cards left on the table go to this pile: %(side)s.") % {"side": side}
