"""A followed deal, read into the engine's values."""

from referee import seating
from referee.cards import Cards
from referee.formats.moves import moves_at
from referee.formats.reading import Node, read
from referee.moves import Move
from referee.play.replay import Play, replay
from referee.play.retracing import Retraced, opened, place_of, retraced
from scoring.disputes.models import FollowedDeal
from scoring.matches.scorebook import Scorebook


def opening_cards(followed: FollowedDeal) -> Cards:
    return read(followed.table, Node.cards)


def stored_moves(followed: FollowedDeal) -> tuple[Move, ...]:
    return read(followed.moves, moves_at)


def place_in(book: Scorebook, followed: FollowedDeal) -> int:
    """It is the present players' deal, even if a late one of the earlier players has its number."""
    return place_of(max(followed.number, book.record.deals_before + 1), book.score)


def play_of(followed: FollowedDeal, book: Scorebook) -> Play | None:
    """Under the match's present rules and seats. None if the opening no longer fits them."""
    dealer = seating.dealer(book.record.sides, book.record.first_dealer, followed.played_before)
    opening = opened(book.record, opening_cards(followed), dealer)
    moves = stored_moves(followed)[: followed.made]
    return opening and replay(opening, moves, followed.trusted).play


def retraced_in(book: Scorebook, number: int) -> Retraced | None:
    return retraced(book.deal(number), book.at(number).record, book.score.deals[number - 1].dealer)
