from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.games import GAMES
from referee.games.parts.awards import Awards, LastCapture
from referee.score.counts import PileSoFar, possible_counts
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal
from referee.score.piles import Tally, tally
from tests import strategies

KASINO = GAMES["kasino"].rules({}, 2)


@settings(max_examples=15)
@given(st.data())
def test_the_offered_counts_are_exactly_those_that_pass_the_pile_check(data):
    chosen = data.draw(strategies.options())
    rules = GAMES[chosen["game"]].rules(chosen, 3)
    others = (award for award in rules.awards.listed if award != LastCapture())
    rules = replace(rules, awards=Awards.of(*others))
    first, second, _ = (
        tally(tuple(cards), rules) for cards in data.draw(strategies.deals(rules, 3))["piles"]
    )
    passing = {
        (cards, spades)
        for cards in range(len(rules.pack) + 1)
        for spades in range(13 * rules.pack.copies + 1)
        if not any(
            deal_faults(
                Deal(piles=(first, Tally(cards, spades, second.point_cards), None)),
                rules,
                (("A",), ("B",), ("C",)),
            )
        )
    }
    others = [PileSoFar(first.point_cards, first.cards, first.spades)]
    offered = possible_counts(PileSoFar(second.point_cards), others, rules)
    assert offered.cards == sorted({cards for cards, _ in passing})
    assert offered.spades == sorted({spades for _, spades in passing})

    offered = possible_counts(PileSoFar(second.point_cards, spades=second.spades), others, rules)
    assert offered.cards == sorted(cards for cards, spades in passing if spades == second.spades)


def test_sweeps_need_cards_on_both_sides():
    offered = possible_counts(PileSoFar(sweeps=2), [PileSoFar(sweeps=5)], KASINO)
    assert (offered.cards[0], offered.cards[-1]) == (4, 42)


def test_an_impossible_count_does_not_lock_the_other_one():
    assert possible_counts(PileSoFar(spades=13), [], KASINO).cards == list(range(47))
