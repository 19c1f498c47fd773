"""Legal deals from a shuffled pack, for tests and demonstrations. The same seed plays the same."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from referee import seating
from referee.cards import Card
from referee.games.parts.pack import HAND_SIZE
from referee.games.rules import Rules
from referee.moves import Move
from referee.play import legal_moves
from referee.play.positions import Position
from referee.play.powers import power_of
from referee.play.replay import Play
from referee.play.rulings import judge
from referee.score.deals import Deal
from referee.score.match_scores import score_match, score_next
from referee.score.matches import MAX_DEALS, Record

BUILDS, TRAILS = 0.25, 0.1
"""How often a player first looks for a build, and for a trail, before any capture."""


def simulate_deal(rules: Rules, players: int, sides: int, leader: int, random: Random) -> Deal:
    stock = random.sample(rules.pack.cards, len(rules.pack))

    def draw(count: int) -> list[Card]:
        return [stock.pop() for _ in range(count)]

    play = Play.opened(rules, players, sides, tuple(draw(rules.pack.face_up(players))), leader)
    hands = [draw(HAND_SIZE) for _ in range(players)]
    while (deal := play.deal()) is None:
        hand = hands[play.seat]
        position = play.position(tuple(hand))
        judged = ((move, judge(position, move)) for move in _ideas(position, random))
        move, ruling = next(pair for pair in judged if pair[1].legal)
        hand.remove(move.play)
        play = play.after(move, ruling)
        if play.must_draw:
            hand += draw(1)
        if play.must_deal:
            hands = [draw(HAND_SIZE) for _ in range(players)]
    return deal


def simulate_match(record: Record, random: Random) -> Record:
    """Plays on until somebody has won."""
    players, score = record.players, score_match(record)
    while score.winner is None and len(record.deals) < MAX_DEALS:
        seat = seating.leader(score.dealer, players)
        deal = simulate_deal(record.rules, players, len(record.sides), seat, random)
        score = score_next(record, score, deal)
        record = replace(record, deals=(*record.deals, deal))
    return record


def _ideas(position: Position, random: Random) -> Iterator[Move]:
    """Moves to try in turn. One of them is always legal."""
    hand, mood = position.hand or (), random.random()
    if mood < BUILDS:
        yield from islice(legal_moves.builds(position), 1)
    elif mood < BUILDS + TRAILS:
        yield Move(hand[0])
    for card in hand:
        if power_of(card, position.rules).can_capture(position.table, position.builds):
            yield Move(card, legal_moves.largest_take(position, card, position.everything))
    yield from map(Move, hand)
