import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.cards import Card, without
from referee.games import GAMES
from referee.play.legal_moves import captures
from referee.play.positions import Build, Position
from referee.play.verdicts import Reason
from referee.teaching.why_not import why_not_more
from tests.brute_force import legal_takes
from tests.strategies import rule_sets

NOTHING_THERE = {
    *(Reason.NOTHING_MAKES, Reason.NOTHING_MAKES_FROM_HAND, Reason.NOTHING_MAKES_EITHER),
    Reason.NO_SAME_RANK,
}
LESSONS = {  # each makes sense though nobody has named any cards
    *(Reason.OWN_RANK, Reason.ONLY_ON_TABLE, Reason.ONE_VALUE_AT_ONCE, Reason.NO_SPLIT),
    *(Reason.FACE_TAKES_NO_SUM, Reason.NO_VALUE, Reason.ONLY_ONE, Reason.ONE_OR_THREE),
    *(Reason.SHARED_CARD, Reason.SHARED_TWIN),
}


def cards(codes):
    return tuple(map(Card, codes.split()))


def why(position, play):
    best = captures(position, play).best
    return why_not_more(position, play, best[0].take if best else ())


@pytest.mark.parametrize(
    ("game", "play", "table", "reason"),
    [
        ("kasino", "AD", "AS", Reason.OWN_RANK),
        ("kasino", "AD", "AS 9C 5D", Reason.OWN_RANK),
        ("kasino", "10D", "6H 4C KS", Reason.ONLY_ON_TABLE),
        ("karusele", "AD", "7D 3C 6C 10H", Reason.NOTHING_MAKES),
        ("karusele", "5D", "7D 3C 10H", Reason.NOTHING_MAKES),
        ("kasino", "2S", "9H KC", Reason.NOTHING_MAKES_FROM_HAND),
        ("kasino", "9H", "6C 6D 6S", Reason.NO_SPLIT),
        ("kasino", "8H", "5C 3D 3S", Reason.SHARED_CARD),
        ("kasino", "7H", "KC 9D", Reason.NOTHING_MAKES),
        ("kasino", "7H", "7C 9D", None),
        ("karusele", "QH", "7C 5D", Reason.FACE_TAKES_NO_SUM),
        ("karusele", "QH", "QC QD", Reason.ONE_OR_THREE),
        ("karusele", "QH", "KC", Reason.NO_SAME_RANK),
        ("karusele", "J11", "JC", Reason.NO_VALUE),
        ("karusele", "J20", "KC 7D", Reason.NO_VALUE),
        ("karusele", "BROOM", "KC 7D", None),
        ("cassino", "QH", "QC QD QS", Reason.ONLY_ONE),
        ("swedish-kasino", "AH", "7C", Reason.NOTHING_MAKES_EITHER),
    ],
)
def test_the_reason_is_the_rule_that_a_learner_has_missed(game, play, table, reason):
    found = why(Position(GAMES[game].usual, cards(table)), Card(play))
    assert (found and found.code) == reason


@pytest.mark.parametrize(
    ("play", "table", "mine", "reason"),
    [
        ("10C", "2D", False, Reason.BUILD_AS_TERM),
        ("5D", "", False, Reason.BUILD_IS_WHOLE),
        ("KD", "KS", True, Reason.BUILD_DUTY),
    ],
)
def test_a_build_can_be_the_reason(play, table, mine, reason):
    position = Position(GAMES["karusele"].usual, cards(table), (Build(cards("5H 3C"), 8, mine),))
    assert why(position, Card(play)).code is reason


@given(rule_sets(), st.randoms(use_true_random=True))
def test_a_card_that_takes_nothing_always_has_a_reason_and_none_is_false(rules, random):
    for _ in range(25):
        play, *table = random.sample(without(rules.pack.cards, ["BROOM"]), 6)
        position = Position(rules, tuple(table))
        takes, found = legal_takes(position, play), why(position, play)
        assert found or takes
        assert found is None or found.code in NOTHING_THERE | LESSONS
        if found and found.code in NOTHING_THERE:
            assert not takes
        if found and found.code in (Reason.SHARED_CARD, Reason.SHARED_TWIN):
            assert any(found.values["card"] in take for take in takes)
