import pytest

from referee.cards import ALL_CARDS, parse_card


@pytest.mark.parametrize("text", ["10D", "10d", " 10 D ", "10♦", "♦10", "TD", "t♦", "10♦\ufe0f"])
def test_spellings_of_the_ten_of_diamonds(text):
    assert parse_card(text) == "10D"


@pytest.mark.parametrize("text", ["", "1S", "11H", "J", "J12", "10", "ASS", "♠"])
def test_no_such_card(text):
    assert parse_card(text) is None


def test_jokers_and_the_broom_have_no_suit():
    assert [card for card in ALL_CARDS if not card.suit] == ["J20", "J15", "J11", "BROOM"]
    assert parse_card("broom").rank == "BROOM"
