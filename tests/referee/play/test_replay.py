from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import read_record, score_match
from referee.cards import BROOM
from referee.formats.replays import read_replay
from referee.games import GAMES
from referee.moves import Move
from referee.play.replay import Play, replay
from referee.play.retracing import retraced
from referee.score.deal_checks import deal_faults
from referee.score.matches import Record
from referee.seating import sides_of
from referee.simulation import simulate_deal, simulate_match
from tests import strategies
from tests.positions import move
from tests.records import faults, record

TABLES = {"kasino": "7H 2C 3C 2D", "karusele": "AH 2H 3H 4H 8S 8C 8D KH"}


def request(moves=(), game="kasino", players=2, pairs=False, **options):
    return {
        "rules": {"game": game, **options},
        "players": players,
        "pairs": pairs,
        "table": TABLES[game].split(),
        "moves": list(map(move, moves)),
    }


def replayed(*args, **kwargs):
    return replay(*read_replay(request(*args, **kwargs)))


def trailed(count, **kwargs):
    play = replayed(**kwargs).play
    return replay(play, map(Move, play.unseen[:count])).play


@settings(max_examples=150)
@given(strategies.tables(), st.integers(0, 10**6))
def test_a_simulated_deal_puts_every_card_in_one_pile(table, seed):
    chosen, line_up = table
    players, sides, leader = sum(line_up), len(line_up), seed % sum(line_up)
    rules = GAMES[chosen["game"]].rules(chosen, sides)
    deal = simulate_deal(rules, players, sides, leader, Random(seed))
    assert Counter(card for pile in deal.piles for card in pile) == Counter(rules.pack)
    match = Record(rules, sides_of("abcdef"[:players], sides))
    assert not list(deal_faults(deal, rules, match.sides))
    opening = Play.opened(rules, players, sides, deal.table, leader)
    assert replay(opening, deal.moves).play.deal() == deal
    assert retraced(deal, match, dealer=0).sides[0] == leader % sides or not all(deal.piles)


def test_the_simulator_repeats_for_a_seed_and_makes_every_kind_of_move():
    start = read_record(record("karusele"))
    match = simulate_match(start, Random(5))
    assert match == simulate_match(start, Random(5)) != simulate_match(start, Random(6))
    assert score_match(match).winner is not None
    kinds = {(bool(m.take), bool(m.build)) for deal in match.deals for m in deal.moves}
    assert kinds == {(True, False), (False, True), (False, False)}


def test_sweeps_and_piles_go_to_the_side_of_the_seat():
    play = replayed(["7S takes 7H 2C 3C 2D", "9H", "9S takes 9H"], players=4, pairs=True).play
    assert (play.sweeps, list(map(len, play.piles)), play.seat) == ((0, 0), [7, 0], 3)


@pytest.mark.parametrize(
    ("moves", "accepted", "code"),
    [
        (["9S", "9S"], 1, "already_seen"),
        (["KH"], 0, "already_seen"),
        (["5S builds 2H", "9S", "9C"], 2, "build_duty"),
        (["5S builds 2H", "7S takes 5S 2H", "9C"], 3, None),
        (["8H", "5S builds 3H"], 1, "value_gone"),
        (["9S", "9C", "9D", "9H", "QS", "QC", "5S builds 2H"], 6, "last_card"),
    ],
)
def test_a_replay_stops_at_the_first_illegal_move(moves, accepted, code):
    play, illegal = replayed(moves, "karusele")
    assert (len(play.moves), illegal and illegal.code, play.deal()) == (accepted, code, None)


def test_raising_a_build_takes_over_the_duty():
    moves = ["5S builds 2H", "2S builds 2H 5S", "QS", "QC"]
    play, illegal = replayed(moves, "karusele", raise_builds=True)
    assert (len(play.moves), illegal.values) == (3, {"total": 9})


@pytest.mark.parametrize(("rule", "pile", "loose"), [("stays", 0, 1), ("kept", 1, 0)])
def test_the_broom_on_an_empty_table(rule, pile, loose):
    rules = GAMES["karusele"].rules({"broom_on_empty": rule}, 2)
    play = replay(Play.opened(rules, 2, 2, ()), [Move(BROOM)]).play
    assert (len(play.piles[0]), len(play.loose), play.last_capture) == (pile, loose, None)


def test_when_to_deal_and_to_draw():
    hands = [trailed(count, players=3) for count in range(49)]
    assert [n for n, play in enumerate(hands) if play.must_deal] == [12, 24, 36]
    assert [n for n, play in enumerate(hands) if play.last_hand_begins] == [36]
    pakka = [trailed(count, draw="pakka") for count in range(49)]
    assert [n for n, play in enumerate(pakka) if play.must_draw] == list(range(1, 41))
    assert [play.cards_in_hand for play in pakka[38:48]] == [4, 4, 4, 4, 3, 3, 2, 2, 1, 1]
    assert not any(play.must_deal for play in pakka)


def test_without_a_capture_the_dealers_side_takes_the_table():
    assert list(map(len, trailed(48, players=3).deal().piles)) == [0, 0, 52]
    assert trailed(48, last_capture_point=True).deal().last_capture == 1


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"table": ["7H"]}, "opening_size"),
        ({"table": ["7H", "7H", "2C", "3C"]}, "in_two_places"),
        ({"pairs": True}, "pairs_need_four"),
        ({"players": 7}, "bad_number"),
        ({"players": 5, "rules": {"game": "karusele"}}, "bad_number"),
        ({"players": 5}, "opening_size"),
    ],
)
def test_an_impossible_opening_is_refused(change, code):
    assert [fault.code for fault in faults(request() | change, read_replay)] == [code]


def test_of_two_builds_that_are_twins_a_player_may_raise_their_own():
    moves = ["7C", "7D", "3C builds 2H", "3C builds 2H", "KC takes KH", "4S builds 2H 3C"]
    asked = request(moves, packs=2, builds=True) | {
        "table": ["2H", "2H", "KH", "QH", "JH", "10H", "9H", "8H"]
    }
    play, illegal = replay(*read_replay(asked))
    assert (illegal, [(b.value, b.owner) for b in play.builds]) == (None, [(5, 0), (9, 1)])


@pytest.mark.parametrize(
    ("moves", "accepted"),
    [
        (["5S builds 3H", "4S builds 4H"], 1),
        (["5S builds 2H", "3S builds 4H"], 2),  # there are sevens enough
        (["5S builds 3H", "AS builds 3H 5S", "KS takes KH", "4S builds 4H"], 3),
    ],
)
def test_two_players_cannot_build_on_one_unseen_card(moves, accepted):
    play, illegal = replayed(moves, "karusele", players=4, raise_builds=True)
    assert len(play.moves) == accepted
    assert (illegal and illegal.code) == ("held_by_another" if moves[accepted:] else None)


def test_a_builder_who_has_played_the_card_holds_it_no_longer():
    moves = ["5S builds 2H", "7S", "7C takes 2H 5S", "3S builds 4H"]
    assert replayed(moves, "karusele").illegal is None
