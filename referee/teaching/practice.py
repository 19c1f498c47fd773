"""Tables to practise on, dealt from a shuffled pack. The same seed deals the same."""

from random import Random

from referee.games.rules import Rules
from referee.play.legal_moves import largest_take
from referee.play.positions import Position
from referee.teaching.puzzles import Puzzle

FEWEST_LYING, MOST_LYING = 4, 6

CARDS_TO_TAKE = (0, 1, 2, 2, 2, 3, 3, 4)
"""One is drawn for each table. Left to chance, most cards would take one card or none."""


def practice_table(rules: Rules, seed: int, number: int) -> Puzzle:
    """Tables are numbered from 1, and grow as the number does."""
    random = Random(f"{seed} {number}")
    lying = min(FEWEST_LYING + number // 3, MOST_LYING)
    wanted = random.choice(CARDS_TO_TAKE)
    while True:
        play, *table = random.sample(rules.pack.cards, 1 + lying)
        position = Position(rules, tuple(table), sweeps_stopped=rules.sweeps_stopped([0]))
        most = len(largest_take(position, play, position.table))
        if most == wanted or most > wanted == max(CARDS_TO_TAKE):
            puzzle = Puzzle(position, play)
            # Where most points and most cards lead apart, players would differ on what is best.
            if len(puzzle.answer.take) == most:
                return puzzle
