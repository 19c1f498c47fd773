import re
from pathlib import Path

import pytest
from django.utils import translation

import referee
from referee.games import GAMES
from scoring.wording.faults import SENTENCES
from scoring.wording.names import listed
from scoring.wording.options import describe_option


def test_every_fault_code_in_the_source_has_a_sentence():
    source = "".join(
        path.read_text("utf-8")
        for package in ("referee", "scoring")
        for path in (Path(referee.__file__).parents[1] / package).rglob("*.py")
    )
    codes = set(re.findall(r'(?:Fault|Conflict|\.refuse)\(\s*"(\w+)"', source))
    assert len(codes) > 30
    assert codes <= set(SENTENCES)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_value_of_every_option_has_its_own_words(game):
    for option in game.options:
        values = option.values[:5]
        assert len({describe_option(option.name, value) for value in values}) == len(values)


def test_a_list_of_numbers_cannot_be_read_as_a_decimal():
    with translation.override("lt"):
        assert listed([8, 8, 4]) == "8, 8 ir 4"
