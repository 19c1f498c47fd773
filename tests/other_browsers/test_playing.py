"""A match, an offline deal and a ruling, in Firefox and in WebKit."""

import pytest

from tests.records import pile, record

pytestmark = pytest.mark.slow


def tap_a_pile(phone):
    phone.tap(
        "[name=pile0-points][value=AS]",
        "[name=pile0-cards][value='30']",
        "[name=pile0-spades][value='8']",
    )


def first_piles(server, key):
    return [deal["piles"][0] for deal in server.state(key)["record"]["deals"]]


def save_offline(phone, server, links):
    tap_a_pile(phone)
    phone.tap("[data-save]")
    phone.sees("Deal 1", within="#outbox")
    phone.screenshot("waiting")
    assert first_piles(server, links["key"]) == []


def arrives_once(phone, server, links):
    phone.sees_totals(4, 6)
    phone.browser.refresh()
    phone.sees_totals(4, 6)
    assert first_piles(server, links["key"]) == [pile(30, 8, "AS")]


def test_a_match(phone, server):
    phone.open()
    assert phone.browser.execute_script("return isSecureContext") is False
    phone.tap("[name=game][value=kasino]")
    phone.type("[name=name1]", "Aino")
    phone.type("[name=name2]", "Eglė")
    phone.screenshot("start")
    phone.tap(".start .button--main")
    phone.sees_totals(0, 0)
    for number in (1, 2, 3):
        phone.screenshot("scoreboard")
        phone.tap("#enter")
        tap_a_pile(phone)
        phone.sees("22 cards, 5 spades")
        phone.screenshot("pad")
        phone.tap("[data-save]")
        phone.sees_totals(4 * number, 6 * number)
    phone.sees("Eglė wins")
    assert first_piles(server, phone.key) == [pile(30, 8, "AS")] * 3


def test_an_offline_deal(phone, server):
    links = server.new_match(record())
    phone.open_match(links)
    phone.tap("#enter")
    phone.wait_for("[data-save]")
    with phone.offline():
        save_offline(phone, server, links)
    arrives_once(phone, server, links)


def test_the_scoreboard_opens_a_pad_with_no_connection(phone, server):
    links = server.new_match(record())
    phone.open_match(links)
    phone.wait_for("html[data-spare-ready]")
    with phone.offline():
        phone.sees("No connection")
        phone.tap("#enter")
        save_offline(phone, server, links)
    arrives_once(phone, server, links)


def test_a_ruling(phone):
    phone.open("/ask/")
    phone.tap("[value='card:7D']", "[value='card:5H']", "[value='card:2C']")
    phone.sees("Yes, you may take that")
    phone.sees("5 + 2 = 7")
