"""Tables to practise on, dealt from a shuffled pack. The same seed deals the same."""

from random import Random

from referee.cards import Cards, without
from referee.games.rules import Rules
from referee.play.legal_moves import largest_take
from referee.play.positions import Position
from referee.teaching.puzzles import Puzzle

FEWEST_LYING, MOST_LYING = 4, 6

CARDS_TO_TAKE = (0, 1, 2, 2, 2, 3, 3, 4)
"""Each run of tables has these, shuffled. Left to chance, most cards would take one or none."""
TRIES = 100
"""Then another is drawn, because some cannot be had: in Kasino, no ace takes just one card."""

SPECIAL_EVERY = 3
"""So often the card to play is one that scores, or a joker or the broom."""


def practice_table(rules: Rules, seed: int, number: int) -> Puzzle:
    """Tables are numbered from 1, and the first few are smaller."""
    random = Random(f"{seed} {number}")
    lying = min(FEWEST_LYING + number // 3, MOST_LYING)
    special = (*rules.point_cards, *rules.pack.extras)
    to_play = special if number % SPECIAL_EVERY == 0 else rules.pack.kinds
    wanted = _cards_to_take(seed, number)
    while True:
        for _ in range(TRIES):
            puzzle = _dealt(rules, to_play, lying, random)
            most = len(largest_take(puzzle.position, puzzle.play, puzzle.position.table))
            # Where most points and most cards lead apart, players would differ on what is best.
            if min(most, max(CARDS_TO_TAKE)) == wanted and len(puzzle.answer.take) == most:
                return puzzle
        wanted = random.choice(CARDS_TO_TAKE)


def _cards_to_take(seed: int, number: int) -> int:
    run, place = divmod(number - 1, len(CARDS_TO_TAKE))
    shuffled = Random(f"{seed} run {run}").sample(CARDS_TO_TAKE, len(CARDS_TO_TAKE))
    return shuffled[place]


def _dealt(rules: Rules, to_play: Cards, lying: int, random: Random) -> Puzzle:
    play = random.choice(to_play)
    table = tuple(random.sample(without(rules.pack.cards, [play]), lying))
    return Puzzle(Position(rules, table, sweeps_stopped=rules.sweeps_stopped([0])), play)
