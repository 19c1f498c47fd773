"""Majorities that are named instead of counted."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import read_record, score_match, write_record
from referee.cards import Count
from referee.games import GAMES
from referee.score.deals import same_deal
from referee.score.divisions import can_be_divided
from referee.score.piles import Most, Tally, tallies, who_has_most
from tests.records import ALL_KASINO, claim, deal, faults, pile, record
from tests.strategies import records


def seen(point_cards="", **counts):
    return {"point_cards": point_cards.split(), **counts}


def outcome(match):
    score = score_match(match)
    return [(d.counted, d.points, d.totals, d.ending) for d in score.deals], score.carry


@given(records(), st.data())
def test_most_scores_as_the_counts_that_it_stands_for(data, choose):
    counted = read_record(data)
    by_eye = []
    for played in counted.deals:
        piles = tallies(played.piles, counted.rules)
        named = choose.draw(st.sets(st.sampled_from(Most._fields), min_size=1))
        most = Most(**{name: getattr(who_has_most(piles, Most()), name) for name in named})
        uncounted = named - {"spades"} if counted.rules.awards.extra_spades else named
        given = [
            replace(p, **{name: None for name in sorted(uncounted) if choose.draw(st.booleans())})
            for p in piles
        ]
        given[choose.draw(st.integers(0, len(given) - 1))] = None
        by_eye.append(replace(played, piles=tuple(given), most=most))
        assert same_deal(played, by_eye[-1], counted.rules, len(piles))
    match = read_record(write_record(replace(counted, deals=tuple(by_eye))))
    assert match.deals == tuple(by_eye)
    assert outcome(match) == outcome(counted)


def shares(whole, sides):
    for cuts in combinations(range(whole + sides - 1), sides - 1):
        edges = (-1, *cuts, whole + sides - 1)
        yield tuple(edges[n + 1] - edges[n] - 1 for n in range(sides))


def divisions(piles, most, fewest, pack):
    def fitting(name, whole, least):
        return [
            share
            for share in shares(whole, len(piles))
            if all(getattr(p, name) in (None, n) for p, n in zip(piles, share, strict=True))
            and all(n >= low for n, low in zip(share, least, strict=True))
            and getattr(most, name)
            in ((), tuple(side for side, n in enumerate(share) if n == max(share)))
        ]

    spades = [Count.SPADES.of(p.point_cards) for p in piles]
    others = [len(p.point_cards) - n for p, n in zip(piles, spades, strict=True)]
    for cards, held in product(
        fitting("cards", len(pack), fewest), fitting("spades", Count.SPADES.of(pack), spades)
    ):
        if all(c - s >= n for c, s, n in zip(cards, held, others, strict=True)):
            yield cards, held


def test_a_division_is_found_exactly_when_trying_them_all_finds_one():
    random, answers = Random(1), []
    for _ in range(800):
        sides, packs = random.choice(((2, 1), (2, 2), (3, 1)))
        rules = random.choice(list(GAMES.values())).rules({"packs": packs}, sides)
        owners = [(card, random.randrange(sides)) for card in rules.all_point_cards]
        piles = [
            Tally(
                random.choice((None, None, random.randrange(14), random.randrange(50))),
                random.choice((None, None, random.randrange(12))),
                tuple(card for card, owner in owners if owner == side),
            )
            for side in range(sides)
        ]
        sizes = (random.choice((0, 1, 1, 2)) for _ in Most._fields)
        most = Most(*(tuple(sorted(random.sample(range(sides), size))) for size in sizes))
        fewest = [random.choice((0, 0, 4, 24)) for _ in piles]
        answers.append(any(divisions(piles, most, fewest, rules.pack)))
        assert can_be_divided(piles, most, fewest, rules) == answers[-1], (piles, most, fewest)
    assert 100 < sum(answers) < 400


@pytest.mark.parametrize(
    ("entered", "rules", "code"),
    [
        (deal(seen(cards=20), None, most={"spades": [0, 1]}), {}, "most_spades_impossible"),
        (deal(pile(20, 4), None, most={"cards": [0]}), {}, "most_cards_impossible"),
        (deal(seen(cards=6), None, most={"spades": [0]}), {}, "most_spades_impossible"),
        (
            deal(seen(spades=4), None, most={"cards": [0, 1]}),
            {"game": "karusele", "pack": "55-no-20"},
            "most_cards_impossible",
        ),
        (
            deal(seen(spades=4), None, most={"cards": [1]}, sweeps=[0] * 13),
            {},
            "most_cards_impossible",
        ),
        (
            deal(seen(), None, most={"cards": [0], "spades": [0]}),
            {"extra_spades": True},
            "extra_spades_uncounted",
        ),
        (deal(seen(), None, most={"cards": [0]}), {}, "required"),
        (deal(seen(spades=4), None, most={"cards": []}), {}, "bad_leaders"),
        (deal(seen(spades=4), None, most={"cards": [1, 1]}), {}, "bad_leaders"),
        (deal(seen(spades=4), None, most={"cards": [2]}), {}, "bad_number"),
        (deal(pile(20, 4), None, most={"hearts": [0]}), {}, "unknown_field"),
        (claim(0, 30, 8, ALL_KASINO, most={"cards": [0]}), {}, "does_not_go_with"),
    ],
)
def test_refused(entered, rules, code):
    assert [fault.code for fault in faults(record(deals=[entered], **rules))] == [code]


def test_a_deal_by_eye_differs_from_counts_that_give_another_majority():
    by_eye = deal(seen("AS"), None, most={"cards": [0], "spades": [1]})
    match = read_record(record(deals=[by_eye, deal(pile(26, 4, "AS"), None)]))
    assert not same_deal(*match.deals, match.rules, 2)
