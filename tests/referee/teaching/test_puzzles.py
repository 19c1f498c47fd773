"""Every table that a learner is set, against the engine and against the rules at their plainest."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from referee.games import GAMES
from referee.play.rulings import judge
from referee.teaching.lessons import TABLES, Idea, ideas_of, puzzle_of
from referee.teaching.practice import practice_table
from referee.teaching.puzzles import Mark
from tests.brute_force import legal_takes, subsets
from tests.strategies import rule_sets

MEANT = {
    Idea.PAIR: "7C",
    Idea.SUM: "5S 3H",
    Idea.SEVERAL_SUMS: "9C 6D 3S 8S AH",
    Idea.NOTHING: "",
    Idea.FACE_VALUES: "7C 5D",
    Idea.FACE_RANKS: "QS",
    Idea.HIGH_ACE: "9S 5D",
    Idea.HIGH_KASINOS: "9H 7S",
    Idea.ACE_EITHER: "AH 9C 5D",
    Idea.KASINOS_EITHER: "9H 7S",
    Idea.JOKER: "9C 6H",
    Idea.BROOM: "KD 9S 4H",
    Idea.SWEEP: "5H 3D 2C",
    Idea.BUILD: "5C",
    Idea.POINTS: "4D 2S",
}


def right_answers(puzzle):
    tries = subsets(puzzle.position.table)
    return {tuple(sorted(cards)) for cards in tries if puzzle.mark(cards) is Mark.RIGHT}


def best_by_brute_force(puzzle):
    rules, table = puzzle.position.rules, puzzle.position.table
    is_broom = puzzle.play == rules.takes.broom
    takes = {tuple(sorted(table))} if is_broom else legal_takes(puzzle.position, puzzle.play)

    def merit(take):
        return sum(rules.point_cards.get(card, 0) for card in take), len(take)

    best = max(map(merit, takes), default=None)
    return {take for take in takes if merit(take) == best} or {()}


@given(rule_sets())
def test_each_table_of_the_lesson_has_the_one_answer_that_its_words_lead_to(rules):
    for idea in ideas_of(rules):
        puzzle = puzzle_of(idea, rules)
        assert not list(puzzle.position.faults(puzzle.play))
        assert right_answers(puzzle) == {tuple(sorted(MEANT[idea].split()))}, idea
        ruling = judge(puzzle.position, puzzle.answer)
        assert ruling.legal
        assert sorted(puzzle.answer.named) == sorted(MEANT[idea].split())
        assert ruling.sweep == (idea is Idea.SWEEP)


def test_every_idea_is_in_some_games_lesson_and_none_takes_over_ten_tables():
    tables = [game.usual for game in GAMES.values()]
    tables.append(GAMES["swedish-kasino"].rules({"big_values": True}, 2))
    assert {idea for rules in tables for idea in ideas_of(rules)} == set(Idea) == set(TABLES)
    assert max(len(ideas_of(rules)) for rules in tables) <= 10


@given(rule_sets(), st.integers(1, 100_000), st.integers(1, 30))
def test_a_practice_table_accepts_the_best_captures_and_no_others(rules, seed, first):
    for number in range(first, first + 3):
        puzzle = practice_table(rules, seed, number)
        assert puzzle == practice_table(rules, seed, number)
        assert not list(puzzle.position.faults(puzzle.play))
        assert judge(puzzle.position, puzzle.answer).legal
        assert tuple(sorted(puzzle.answer.take)) in right_answers(puzzle)
        assert right_answers(puzzle) == best_by_brute_force(puzzle)


def test_practice_is_mostly_sums():
    for game in GAMES.values():
        taken = Counter(len(practice_table(game.usual, 1, n).answer.take) for n in range(1, 81))
        assert {0, 1, 2, 3, 4} <= set(taken)
        assert taken[0] + taken[1] < 30
