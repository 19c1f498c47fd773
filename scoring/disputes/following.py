"""A followed deal, read into the engine's values and laid out for reading."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee import sweeps
from referee.cards import Cards
from referee.formats.moves import moves_at
from referee.formats.reading import Node, read
from referee.moves import Move
from referee.piles import tally
from referee.play import Play, opening_faults, replay
from scoring.disputes.models import FollowedDeal
from scoring.matches.history import PileLine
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
    leader = (book.score_before(followed.number).dealer + 1) % players
    opening = Play.opened(book.rules, players, len(book.sides), table, leader)
    return replay(opening, stored_moves(followed)[: followed.made]).play


class Turn(NamedTuple):
    number: int
    player: str
    move: Move


class Scene(NamedTuple):
    book: Scorebook
    play: Play

    def player(self) -> str:
        return self.book.seats[self.play.seat]

    def builds(self) -> list[tuple[Cards, int, str]]:
        worth, seats = self.play.rules.worth, self.book.seats
        return [(cards, worth(cards), seats[seat]) for cards, seat in self.play.builds]

    def piles(self) -> list[PileLine]:
        rules, sides = self.play.rules, self.book.sides
        standing = sweeps.standing(self.play.sweeps, rules, len(sides))
        return [
            PileLine(side, tally(pile, rules), held, False)
            for side, pile, held in zip(sides, self.play.piles, standing, strict=True)
        ]

    def turns(self) -> list[Turn]:
        """The latest first."""
        seats, leader = self.book.seats, self.play.leader
        made = enumerate(self.play.moves)
        return [Turn(n + 1, seats[(leader + n) % len(seats)], move) for n, move in made][::-1]

    def calls(self) -> Iterator[str]:
        """What must happen at the table before the next card."""
        play, seats = self.play, self.book.seats
        if play.must_deal:
            yield _("%(name)s deals four more cards to everyone.") % {"name": seats[play.dealer]}
        if play.must_draw:
            yield _("%(name)s draws a card.") % {"name": seats[play.seat - 1]}
        if play.last_hand_begins and play.rules.scores_sweeps and not play.rules.last_hand_sweeps:
            yield _("The last hand begins, and sweeps no longer count.")
        elif play.last_hand_begins:
            yield _("The last hand begins.")
        if not play.turns_left and play.position().everything:
            side = self.book.sides[play.leftovers_side].name
            yield _("The cards left on the table go to this pile: %(side)s.") % {"side": side}
