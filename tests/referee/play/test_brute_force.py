"""Rulings, captures and builds on small tables, held against tests/brute_force.py in every game."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from referee.cards import Count, without
from referee.games import GAMES
from referee.moves import Move
from referee.play import legal_moves
from referee.play.positions import Build, Position
from referee.play.rulings import judge
from referee.score.piles import card_points
from tests import brute_force

pytestmark = pytest.mark.slow


def ways_of_playing():
    """One rule set for each way in which a game's options change what may be taken or built."""
    found = {}
    for game in GAMES.values():
        listed = [option for option in game.options if isinstance(option.values, tuple)]
        for values in product(*(option.values for option in listed)):
            rules = game.rules({o.name: v for o, v in zip(listed, values, strict=True)}, 2)
            parts = (rules.pack.copies, rules.values.faces, rules.takes.faces, rules.builds)
            found.setdefault((game.name, *parts, rules.values.big_either), rules)
    return [
        pytest.param(rules, id=f"{rules.game}{list(GAMES[rules.game].house_rules(rules, 2))}")
        for rules in found.values()
    ]


WAYS = ways_of_playing()
ANNOUNCING = [way for way in WAYS if (builds := way.values[0].builds) and builds.announced]


def stock(rules, random):
    """From the whole pack, or from so few cards that they combine, and meet their twins."""
    cards = [card for card in rules.pack if card != rules.takes.broom]
    ranks = random.choice([None, "A 2 3 4 5 6", "A 2 5 7 9 10 K", "A 2 3 4", "2 4 6 J Q"])
    cards = [card for card in cards if not ranks or card.rank in ranks.split()]
    return random.sample(cards, len(cards))


def some_builds(rules, cards, random, count, owned):
    for _ in range(count if rules.builds else 0):
        built = tuple(cards.pop() for _ in range(2))
        if all(card in rules.values.on_table for card in built):
            low = rules.values.lowest(built)
            multiple = rules.builds.announced and low[0] == low[1] and random.random() < 0.7
            yield Build(built, low[0] if multiple else sum(low), random.random() < owned)


@pytest.mark.parametrize("rules", WAYS)
def test_captures(rules):
    random, legal = Random(1), 0
    for _ in range(100):
        cards = stock(rules, random)
        builds = tuple(some_builds(rules, cards, random, random.choice((0, 0, 1, 2)), owned=0))
        table = tuple(cards.pop() for _ in range(random.randint(1, 8 - 2 * len(builds))))
        position = Position(rules, table, builds)
        others = without(rules.pack, (*position.everything, rules.takes.broom))
        play = random.choice(random.choice([cards, others]))
        takes = brute_force.legal_takes(position, play)
        legal += len(takes)
        for named in {tuple(sorted(some)) for some in brute_force.subsets(position.everything)}:
            assert not named or judge(position, Move(play, named)).legal == (named in takes)
        largest = legal_moves.largest_take(position, play, position.everything)
        assert len(largest) == max(map(len, takes), default=0)
        forced = replace(rules, takes=replace(rules.takes, must_capture=True))
        assert judge(replace(position, rules=forced), Move(play)).legal == (not takes)

        def merit(take):
            return card_points(take, rules), len(take), Count.SPADES.of(take)

        maximal = sorted(brute_force.maximal_takes(position, play), key=merit, reverse=True)
        found = legal_moves.captures(position, play)
        listed = [tuple(sorted(capture.take)) for capture in found.best]
        assert list(map(merit, listed)) == list(map(merit, maximal[:20]))
        assert set(listed) <= set(maximal)
        assert (len(set(listed)), found.complete) == (len(listed), len(maximal) <= 20)
    assert legal > 40


@pytest.mark.parametrize("rules", ANNOUNCING)
def test_announced_builds_and_their_owners_duties(rules):
    random, built = Random(2), 0
    for _ in range(60):
        cards = stock(rules, random)
        builds = tuple(some_builds(rules, cards, random, random.choice((0, 1, 2, 2)), owned=0.3))
        table = tuple(cards.pop() for _ in range(random.randint(0, 5 - len(builds) * 2 + 1)))
        play = cards.pop()
        others = without(rules.pack, (*table, play, *(c for b in builds for c in b.cards)))
        position = Position(rules, table, builds, (play, cards.pop(), *random.sample(others, 2)))
        if any(position.faults(play)):
            continue
        legal = brute_force.cassino_moves(position, play)
        for named in {tuple(sorted(some)) for some in brute_force.subsets(position.everything)}:
            tried = [(named, (), None), *(((), named, value) for value in range(1, 17) if named)]
            for move in tried:
                assert judge(position, Move(play, *move)).legal == (move in legal), (position, move)
        listed = [
            ((), tuple(sorted(move.build)), judge(position, move).value)
            for move in legal_moves.builds(position)
            if move.play == play
        ]
        assert sorted(listed) == sorted(move for move in legal if move[1])
        built += len(listed)
    assert built > 20
