"""A match, an offline deal and a ruling, in Firefox and in WebKit."""

import pytest

from tests.records import pile, record

pytestmark = pytest.mark.slow


def first_piles(server, key):
    return [deal["piles"][0] for deal in server.state(key)["record"]["deals"]]


def save_offline(phone, server, links):
    phone.enter_pile(30, 8, "AS")
    phone.save()
    phone.sees_waiting("Deal 1")
    phone.screenshot("waiting")
    assert first_piles(server, links["key"]) == []


def arrives_once(phone, server, links):
    phone.sees_totals(4, 6)
    phone.reload()
    phone.sees_totals(4, 6)
    assert first_piles(server, links["key"]) == [pile(30, 8, "AS")]


def test_a_match(phone, server):
    phone.open()
    assert phone.run("return isSecureContext") is False
    phone.fill_start_form("kasino", "Aino", "Eglė")
    phone.screenshot("start")
    phone.send_start_form()
    phone.sees_totals(0, 0)
    for totals in ((4, 6), (8, 12), (18, 12)):  # the winner's comes first
        phone.screenshot("scoreboard")
        phone.open_pad()
        phone.enter_pile(30, 8, "AS")
        phone.sees_in_row(1, "22 cards, 5 spades")
        phone.screenshot("pad")
        phone.save()
        phone.sees_totals(*totals)
    phone.sees_winner("Eglė")
    assert first_piles(server, phone.key) == [pile(30, 8, "AS")] * 3


def test_four_go_pile_by_pile(phone, server):
    names = [["Marjatta"], ["Marjaana"], ["Johanna"], ["Johannes"]]
    phone.open_match(server.new_match(record(sides=names)))
    phone.open_pad()
    phone.tap_tokens("10D cards")
    phone.go_on()
    phone.tap_tokens("AS AH")
    phone.add_sweep(1)
    phone.screenshot("pad-of-four")
    assert max(phone.overflow()) <= 0
    phone.go_on()
    phone.tap_tokens("2S")
    phone.go_on()
    phone.go_on()
    phone.sees_question("Who has the most spades?")
    phone.screenshot("who")
    phone.tap_side(3)
    phone.save()
    phone.sees_totals(3, 3, 1, 4)
    assert max(phone.overflow()) <= 0


def test_an_offline_deal(phone, server):
    links = server.new_match(record())
    phone.open_match(links)
    phone.open_pad()
    phone.sees_pad()
    with phone.offline():
        save_offline(phone, server, links)
    arrives_once(phone, server, links)


def test_the_scoreboard_opens_a_pad_with_no_connection(phone, server):
    links = server.new_match(record())
    phone.open_match(links)
    phone.wait_for_spare_pad()
    with phone.offline():
        phone.sees("No connection")
        phone.open_pad()
        save_offline(phone, server, links)
    arrives_once(phone, server, links)


def test_a_ruling(phone):
    phone.open("/ask/")
    phone.tap("[value='card:7D']", "[value='card:5H']", "[value='card:2C']")
    phone.sees("Yes, you may take that")
    phone.sees("5 + 2 = 7")
