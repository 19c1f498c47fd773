"""A table that plays its own game, on real phones."""

import pytest

from tests.phone.family_evening import play_the_evening, score_piles
from tests.records import TEN_NIL, record


def test_a_familys_evening(phone, server):
    play_the_evening(phone)
    state = server.state(phone.key)
    assert [deal["points"] for deal in state["score"]["deals"]] == [
        [4, 0, 2, 3],
        [1, 6, 1, 3],
        [1, 4, 6],
    ]
    phone.open("/")
    phone.sees_exactly(".matches b:not(.menu__figure, .waiting-note)", ["Jonas"])
    phone.sees("Ten of diamonds: 3", within="#start")


def test_a_token_takes_a_new_number_at_a_tap(phone):
    phone.open("/rules/agree/?game=karusele")
    assert not phone.shows(".token--sweep")
    phone.choose("Yes, every time")
    for token, points in ((".token--sweep", "2"), (".token--J20", "12")):
        phone.touch(phone.page.locator(token))
        phone.page.keyboard.type(points)
    assert phone.url.endswith("?game=karusele&worth.J20=12&worth.sweep=2&sweeps=count")
    phone.choose("54 cards: jokers 15 and 11")
    assert (phone.shows(".token--J20"), "J20" in phone.url) == (False, False)


def test_every_open_phone_follows_a_change_of_players(phone, new_phone, server):
    links, watcher = server.new_match(record(deals=[{"points": [1, 2, 3]}], sides=3)), new_phone()
    watcher.open(f"/m/{links['watch_key']}/")
    phone.open_match(links)
    phone.change_players("join", newcomer="Sven", total=5)
    watcher.sees_totals(1, 2, 3, 5)
    watcher.sees("Sven joins.")


@pytest.mark.parametrize("played", ["before", "after"])
def test_a_deal_that_waited_through_a_substitution(phone, new_phone, server, played):
    links, other = server.new_match(record(deals=[TEN_NIL], target=50)), new_phone()
    phone.open_match(links)
    phone.wait_for_spare_pad()
    phone.go_offline()
    phone.open_pad(2)
    phone.adjust(1, -2)
    score_piles(phone, "AS cards")
    phone.sees_offline_totals(12, 6)

    other.open_match(links)
    other.change_players("substitute", leaving="Eero", newcomer="Liisa")
    phone.go_online()
    phone.wait_for(".change-line")
    [slip] = phone.sees_slips("conflict")
    phone.open_slip(slip)
    phone.press(f"It was played {played} the change")
    phone.sees_totals(12, 6)
    phone.sees_no_slips()
    phone.open_deal(2)
    phone.sees_exactly(".breakdown h3", ["Aino", "Eero" if played == "before" else "Liisa"])


def test_a_deal_begun_for_three_opens_for_those_three_after_one_has_left(phone, server):
    phone.open_match(server.new_match(record(sides=3)))
    phone.open_pad(1)
    phone.tap_tokens("10D cards spades")
    phone.leave_pad()
    phone.change_players("leave", leaving="Aino")
    phone.open_pad(1)
    phone.sees_exactly(".pile__name", ["Eero", "Ona"])
    phone.sees_tokens("")
    phone.leave_pad()

    phone.open_slip(phone.slip("Deal 1"))
    phone.sees_exactly(".pile__name", ["Aino", "Eero", "Ona"])
    phone.go_on()
    phone.tap_tokens("AS")
    phone.go_on()
    phone.save()
    phone.press("It was played before the change")
    phone.sees_totals(1, 4)


def test_new_players_score_with_no_connection(phone, server):
    phone.open_match(server.new_match(record(deals=[{"points": [1, 2, 3]}], sides=3)))
    phone.change_players("leave", leaving="Aino")
    phone.wait_for_spare_pad()
    phone.go_offline()
    phone.open_pad(2)
    score_piles(phone, "10D cards")
    phone.sees_offline_totals(5, 10)
    phone.go_online()
    phone.sees_totals(5, 10)
