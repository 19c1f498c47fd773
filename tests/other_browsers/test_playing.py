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
    for number in (1, 2, 3):
        phone.screenshot("scoreboard")
        phone.open_pad()
        phone.enter_pile(30, 8, "AS")
        phone.sees_the_rest("Eglė", cards=22, spades=5)
        phone.screenshot("pad")
        phone.save()
        phone.sees_totals(4 * number, 6 * number)
    phone.sees_winner("Eglė")
    assert first_piles(server, phone.key) == [pile(30, 8, "AS")] * 3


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
