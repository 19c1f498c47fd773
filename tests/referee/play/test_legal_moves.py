from itertools import combinations
from random import Random

from referee.cards import Card, without
from referee.formats.positions import read_dispute
from referee.games import GAMES
from referee.moves import Move
from referee.play import legal_moves
from referee.play.positions import Position
from referee.play.powers import power_of
from referee.play.rulings import judge
from tests.positions import dispute

KARUSELE, KASINO = (GAMES[game].rules({}, 2) for game in ("karusele", "kasino"))


def listed(text, **position):
    asked, move = read_dispute(dispute(text, **position))
    return legal_moves.captures(asked, move.play)


def test_the_two_searches_agree_on_large_tables():
    random = Random(1)
    for _ in range(60):
        rules = random.choice([KARUSELE, KASINO, GAMES["kasino"].rules({"packs": 2}, 2)])
        play = random.choice([c for c, worth in rules.values.from_hand.items() if worth[0] > 8])
        position = Position(rules, tuple(random.sample(without(rules.pack, [play]), 20)))
        largest = legal_moves.largest_take(position, play, position.table)
        takes, searched = power_of(play, rules).best_takes(position, 10**4)
        assert searched
        assert judge(position, Move(play, largest)).legal
        assert len(largest) == max(map(len, takes))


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
    rules, play = KASINO, Card("10D")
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


def test_on_a_hard_table_of_two_packs_the_search_settles_for_a_legal_capture():
    table = """10C 2C 8S AS KS 10H AD 3C 10D 8C 2D AC 10S 8S AC 8C AS 8H 10H 10C AD 10S
        3D QH 9D 5S QD QH 9H QD 4D 5H 9D 9C 3S KH 9S 4D 6C 4H KH 9C JD 3H 2S 4H QS 6S JS 3H KS 9S"""
    found = listed("10D", table=table, game="kasino", packs=2)
    assert (found.complete, len(found.best)) == (False, 20)
