import pytest
from django.utils import translation

from referee.fault_codes import Code
from referee.games import GAMES
from referee.games.clauses import Clause
from referee.play.doubts import Odd
from scoring.wording import clauses, doubts
from scoring.wording.faults import SENTENCES
from scoring.wording.names import listed
from scoring.wording.options import describe_option


def test_every_clause_of_a_rulebook_has_a_sentence():
    assert set(clauses.SENTENCES) == set(Clause)


def test_every_fault_code_has_a_sentence():
    assert set(SENTENCES) == set(Code)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_value_of_every_option_has_its_own_words(game):
    for option in game.options:
        values = option.values[:5]
        assert len({describe_option(option.name, value) for value in values}) == len(values)


def test_a_list_of_numbers_cannot_be_read_as_a_decimal():
    with translation.override("lt"):
        assert listed([8, 8, 4]) == "8, 8 ir 4"


def test_everything_that_play_cannot_reach_has_a_sentence():
    assert set(doubts.SENTENCES) == set(Odd)
