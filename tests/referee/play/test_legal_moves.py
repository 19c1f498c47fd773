from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from referee.cards import BROOM, Card, count_spades
from referee.formats.positions import read_dispute
from referee.games import GAMES
from referee.moves import Move
from referee.play import legal_moves, sums
from referee.play.positions import Position
from referee.play.rulings import judge
from referee.score.piles import card_points
from tests import brute_force
from tests.positions import dispute

RULE_SETS = [
    GAMES["karusele"].rules({}, 2),
    GAMES["kasino"].rules({}, 2),
    GAMES["kasino"].rules({"face_values": False}, 2),
]


def small_position(seed):
    """Half of them hold only low cards, which combine in the most ways."""
    random = Random(seed)
    rules = random.choice(RULE_SETS)
    play = random.choice([card for card in rules.pack if card != BROOM])
    highest = random.choice((6, 99))
    pack = [c for c in rules.pack if c != play and rules.table_values.get(c, 7) <= highest]
    return Position(rules, tuple(random.sample(pack, random.randint(1, 9)))), play


def listed(text, **position):
    asked, move = read_dispute(dispute(text, **position))
    return legal_moves.captures(asked, move.play)


@pytest.mark.parametrize("seed", range(0, 300, 50))
def test_the_search_agrees_with_brute_force(seed):
    for position, play in map(small_position, range(seed, seed + 50)):
        rules, table = position.rules, position.table
        takes = brute_force.legal_takes(rules, play, table)
        for size in range(1, len(table) + 1):
            for cards in combinations(table, size):
                assert judge(position, Move(play, cards)).legal == (set(cards) in takes)
        assert len(legal_moves.largest_take(position, play, table)) == max(
            map(len, takes), default=0
        )
        forced = replace(position, rules=replace(rules, must_capture=True))
        assert judge(forced, Move(play)).legal == (not takes)

        def merit(take, rules=rules):
            return card_points(take, rules), len(take), count_spades(take)

        full = sorted(brute_force.full_takes(rules, play, table), key=merit, reverse=True)
        found = legal_moves.captures(position, play)
        assert [merit(capture.take) for capture in found.best] == list(map(merit, full[:20]))
        assert all(set(capture.take) in full for capture in found.best)
        assert len({frozenset(capture.take) for capture in found.best}) == len(found.best)
        assert found.complete == (len(full) <= 20)


def test_the_two_searches_agree_on_large_tables():
    random = Random(1)
    for _ in range(60):
        rules = random.choice(RULE_SETS)
        values, total = rules.values_of(random.sample(rules.pack, 22)), random.randint(9, 16)
        groups = sums.largest_split(values, total)
        assert {sum(group) for group in groups} <= {total}
        most = max(sum(take.values()) for take in legal_moves.full_takes(values, total))
        assert sum(map(len, groups)) == most


def test_captures_come_best_first_with_their_points():
    found = listed("QS", table="10D 10H 2C", game="kasino")
    assert [(c.take, c.points) for c in found.best] == [(("10D", "2C"), 2), (("10H", "2C"), 0)]
    assert listed("QS", table="10D 2C", game="kasino").best[0].points == 3


def test_builds_are_taken_along_and_the_duty_holds():
    assert listed("7S", table="7H", theirs="3D 4D, 2C 3C").best[0].take == ("3D", "4D", "7H")
    assert listed("7S", table="7H", mine="2C 3C") == ([], True)
    assert listed("BROOM", table="KH", mine="2C 3C").best[0].take == ("KH", "2C", "3C")
    assert listed("BROOM", table="") == ([], True)


def test_on_the_whole_pack_the_search_stops_early_and_says_so():
    rules, play = RULE_SETS[1], Card("10D")
    found = legal_moves.captures(Position(rules, tuple(c for c in rules.pack if c != play)), play)
    assert (found.complete, {len(capture.take) for capture in found.best}) == (False, {50})


def test_the_builds_of_a_hand_are_all_that_are_legal():
    random = Random(2)
    rules = GAMES["karusele"].rules({"raise_builds": True}, 2)
    built = read_dispute(dispute("AS", theirs="2H 3H"))[0].builds
    total = 0
    for _ in range(40):
        cards = random.sample([card for card in rules.pack if card not in built[0].cards], 10)
        position = Position(rules, tuple(cards[4:]), built, tuple(cards[:4]))
        legal = {
            (play, frozenset(under))
            for play in position.hand
            for size in range(1, 7)
            for under in combinations(position.everything, size)
            if judge(position, Move(play, build=under)).legal
        }
        found = [(move.play, frozenset(move.build)) for move in legal_moves.builds(position)]
        assert (set(found), len(found)) == (legal, len(legal))
        total += len(legal)
    assert total > 40
