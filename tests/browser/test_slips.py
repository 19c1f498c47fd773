"""A slip's life on the phone: nothing entered is lost, doubled or changed unannounced."""

import json

import pytest

from tests.browser.test_phones import SAVES, both_origins, card_counts, save
from tests.records import TEN_NIL, THREE_SEVEN, deal, pile, record

pytestmark = pytest.mark.slow

BENS_PILE = "2S 3S 4S AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH"


def put(server, links, number, sent, revision=None):
    headers = {"If-Match": str(revision)} if revision else {}
    assert server.api("PUT", f"matches/{links['key']}/deals/{number}", sent, headers)[0] < 300


def offline_at(phone, links):
    phone.open_match(links)
    phone.wait_for_spare_pad()
    phone.page.on("dialog", lambda dialog: dialog.accept())
    phone.go_offline()


def test_a_counted_pile_stays_counted_beside_a_whole_one(phone, server):
    links = server.new_match(record(sides=[["Anna"], ["Ben"], ["Cleo"]]))
    phone.open_match(links, "deals/1/enter/")
    phone.enter_pile(24, 7, "10D AS")
    phone.go_on()
    phone.whole_pile()
    phone.list_cards(BENS_PILE)
    phone.press("Next: Cleo")
    phone.save()
    phone.sees_totals(6, 2, 2)

    phone.correct_deal(1)
    phone.tap_side(1)
    phone.list_cards("AD")
    phone.save()
    phone.sees_totals(6, 3, 1)


def test_a_refused_deal_stays_on_the_pad_and_counts_once(phone, server):
    links = server.new_match(record(deals=[TEN_NIL], target=100))
    phone.open_match(links, "deals/2/enter/")
    phone.check_all()
    phone.enter_pile(20, 4, "AS 10D")
    phone.go_on()
    phone.enter_pile(32, 9, "AH AD AC 2S 10D")
    with phone.page.expect_response(SAVES):
        phone.save()
    phone.sees("The ten of diamonds is in two piles")
    phone.leave_pad()
    phone.sees("Begun, but not saved.")
    phone.open_pad(2)
    phone.tap_side(1)
    phone.tap_tokens("10D")
    phone.save()
    phone.sees_totals(13, 7)
    phone.sees_no_slips()


@pytest.mark.parametrize("how", ["on the list", "beside the saved version"])
def test_discarding_a_deal_leaves_those_behind_it_their_numbers(phone, server, how):
    links = server.new_match(record(target=100))
    offline_at(phone, links)
    for number, cards in enumerate((20, 21, 22), 1):
        phone.open_pad(number)
        save(phone, cards)
    put(server, links, 1, TEN_NIL)
    phone.go_online()
    phone.wait_for("#enter")  # the scoreboard itself
    phone.sees("Deal 1 was saved differently")
    if how == "on the list":
        phone.discard_slip(phone.slip("Deal 1"))
    else:
        phone.press("Look at it")
        phone.press("Keep this, and discard mine")
    phone.sees_totals(10, 20)
    assert card_counts(server, links) == [30, 21, 22]


def test_a_question_that_was_settled_is_not_asked_again_by_the_back_button(phone, server):
    links = server.new_match(record(target=100))
    phone.open_match(links, "deals/1/enter/")
    put(server, links, 1, TEN_NIL)
    save(phone, 20)
    phone.sees("Which is right?")
    phone.leave_pad()
    phone.sees_totals(10, 0)
    phone.page.on("dialog", lambda dialog: dialog.accept())
    with phone.page.expect_navigation():  # the board loads again once the server has been told
        phone.discard_slip(phone.slip("Deal 1"))
    with phone.page.expect_request(f"**/m/{links['key']}/"):
        phone.page.evaluate("setTimeout(() => history.back())")
    phone.sees_totals(10, 0)


def test_a_gap_that_a_discarded_deal_leaves_is_asked_about(phone, server):
    links = server.new_match(record(target=100))
    offline_at(phone, links)
    for number, cards in enumerate((20, 21, 22), 1):
        phone.open_pad(number)
        save(phone, cards)
    phone.discard_slip(phone.slip("Deal 1"))
    phone.go_online()
    phone.sees_totals(0, 0)
    phone.sees("entered as deal 2, but the match has no deal 1")
    phone.press("Look at it")
    phone.press("Save mine as deal 1")
    phone.sees_totals(0, 20)
    assert card_counts(server, links) == [21, 22]


@both_origins
def test_a_waiting_deal_is_opened_and_mended_offline(new_phone, server, host):
    links, phone = server.new_match(record(target=100)), new_phone(host)
    offline_at(phone, links)
    phone.open_pad(1)
    save(phone, 20, 6, "AS")
    assert not phone.says_no_deals()
    phone.open_slip(phone.slip("Deal 1"))
    phone.sees("This waits on this phone")
    phone.sees_tokens("AS")
    phone.count(cards=30)
    phone.leave_pad()
    phone.sees("Your later changes to it are not saved.")
    phone.open_slip(phone.slip("Deal 1"))
    phone.save()
    phone.sees_waiting("Deal 1")
    phone.go_online()
    phone.sees_totals(2, 8)
    assert card_counts(server, links) == [30]


def test_the_scoreboard_does_not_say_no_deals_while_one_waits(phone, server):
    links = server.new_match(record())
    phone.open_match(links, "deals/1/enter/")
    phone.page.route(SAVES, lambda route: route.abort())
    save(phone, 20)
    phone.wait_for("#enter")
    phone.sees_offline_totals(0, 10)
    phone.sees_waiting("Deal 1")
    assert not phone.says_no_deals()
    phone.sees_next_deal(2)


@pytest.mark.parametrize(("action", "stored"), [("mend", [21]), ("discard", [])])
def test_a_deal_whose_reply_was_lost_is_mended_or_withdrawn(phone, server, action, stored):
    links = server.new_match(record())
    phone.open_match(links, "deals/1/enter/")
    phone.page.on("dialog", lambda dialog: dialog.accept())
    phone.page.route("**/healthz", lambda route: route.abort())
    phone.lose_replies(server)
    save(phone, 20)
    phone.sees_waiting("Deal 1")
    assert card_counts(server, links) == [20]
    if action == "mend":
        phone.open_slip(phone.slip("Deal 1"))
        save(phone, 21)
        phone.sees_waiting("Deal 1")
    else:
        phone.discard_slip(phone.slip("Deal 1"))
    phone.get_replies_again()
    phone.sees_totals(0, 10 * len(stored))
    phone.sees_no_slips()
    assert card_counts(server, links) == stored


def test_a_half_entered_deal_outlives_another_phones_save(phone, server):
    links = server.new_match(record(target=100))
    phone.open_match(links, "deals/1/enter/")
    phone.tap_tokens("AS 10D")
    phone.leave_pad()
    put(server, links, 1, TEN_NIL)
    phone.sees("That deal has been saved without what you tapped here.")
    phone.open_slip(phone.slip("Deal 1"))
    save(phone, 20, 4)
    phone.press("Save mine as deal 2")
    phone.sees_totals(13, 7)


def test_an_abandoned_correction_comes_back_announced(phone, server):
    links = server.new_match(record(deals=[THREE_SEVEN]))
    phone.open_match(links, "deals/1/edit/")
    phone.tap_tokens("AH")
    phone.leave_pad()
    phone.sees_on_slip("Deal 1: a correction", "Begun, but not saved.")
    phone.correct_deal(1)
    phone.sees("These changes from before were never saved.")
    phone.sees_tokens("10D AS AH")
    phone.drop_changes()
    phone.sees_tokens("10D AS")
    phone.leave_pad()
    phone.sees_totals(3, 7)
    phone.sees_no_slips()


def test_a_deal_does_not_go_to_the_entrants_who_sat_down_after_it(phone, server):
    desk = server.new_tournament(3, table_size=3, rounds=1)
    server.post(desk + "rounds/1/draw/")
    server.post(desk + "rounds/1/publish/")
    links = {"key": server.table_keys(desk, 1)[0]}
    offline_at(phone, links)
    phone.open_pad(1)
    phone.type_points(3, 3, 3)
    phone.save()
    absent = server.export(desk)["rounds"][0]["tables"][0]["entrants"][0]
    server.api("PUT", f"tournaments/{desk[3:]}rounds/1/tables/1", {"forfeits": [absent]})
    phone.go_online()
    phone.sees_totals(0, 0)
    phone.sees("Other players sat down after this was entered.")
    phone.press("Look at it")
    phone.sees("It was entered for: ")
    phone.press("Discard mine")
    phone.sees_no_deals()
    assert server.state(links["key"])["record"]["deals"] == []


def test_an_own_pile_waits_offline_and_never_overwrites_another(new_phone, server):
    links, aino, other = server.new_match(record()), new_phone(), new_phone()
    for phone in (aino, other):
        phone.open_match(links, "deals/1/together/side/?side=0")
    aino.wait_for_spare_pad()
    aino.go_offline()
    aino.enter_pile(20, 4, "AS")
    aino.leave_pad()
    aino.open_slip(aino.slip("Deal 1: your own pile"))
    aino.save()
    aino.sees_waiting("Deal 1: your own pile")
    other.enter_pile(21, 4, "AS")
    other.save()
    other.sees("21 cards, 4 spades")
    aino.go_online()
    aino.sees_totals(0, 0)
    aino.press("Look at it")
    for version in ("21 cards, 4 spades", "20 cards, 4 spades"):
        aino.sees(version)
    aino.press("Use mine instead")
    other.sees("20 cards, 4 spades")


def test_two_tabs_with_one_draft_lose_neither_version(phone, server):
    links = server.new_match(record())
    phone.open_match(links, "deals/1/enter/")
    phone.enter_pile(20, 6)
    first = phone.new_tab()
    phone.open_match(links, "deals/1/enter/")
    save(phone, 21)
    phone.sees_totals(0, 10)
    phone.switch_to(first)
    phone.save()
    for version in ("21 cards, 6 spades", "20 cards, 6 spades"):
        phone.sees(version)


def test_with_full_storage_the_page_says_so_and_still_delivers(phone, server):
    links = server.new_match(record(target=100))
    phone.open()
    phone.page.evaluate("""() => {
        for (let size = 2 ** 22, n = 0; size >= 1; n++) {
            try { localStorage.setItem(n, "x".repeat(size)); } catch { size /= 2; }
        }
    }""")
    phone.open_match(links, "deals/1/enter/")
    phone.sees("a deal cannot be kept for later")
    save(phone, 20)
    phone.sees_totals(0, 10)
    phone.wait_for_spare_pad()
    phone.go_offline()
    phone.open_pad(2)
    save(phone, 21)
    phone.sees("It is lost if you leave this page.")
    phone.go_online()
    phone.sees_totals(0, 20)


def test_persistent_storage_is_asked_for_once_a_deal_must_wait(new_phone, server):
    links, phone = server.new_match(record()), new_phone("127.0.0.1")
    phone.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    offline_at(phone, links)
    phone.open_pad(1)
    assert not phone.page.evaluate("window.asked")
    save(phone, 20)
    phone.sees_waiting("Deal 1")
    phone.page.wait_for_function("() => window.asked")  # only once sending has failed


def test_sweeps_come_back_on_an_open_pad_after_a_correction(phone, server):
    links = server.new_match(record(deals=[TEN_NIL], sweeps_stop_at=10, target=100))
    phone.open_match(links, "deals/2/enter/")
    phone.sees("Sweeps no longer score")
    put(server, links, 1, deal(pile(20, 4, "AS 10D"), None), revision=1)
    phone.add_sweep(0)
    save(phone, 20)
    phone.sees_totals(4, 17)


def test_a_waiting_deal_keeps_the_time_at_which_it_was_saved(phone, server):
    links = server.new_match(record())
    phone.page.clock.install(time="2001-01-01T12:00:00Z")  # a phone whose clock is wrong
    offline_at(phone, links)
    phone.open_pad(1)
    save(phone, 20)
    phone.sees_waiting("Deal 1")
    phone.page.clock.fast_forward("02:00:00")
    with phone.page.expect_request(SAVES) as sent:
        phone.go_online()
    phone.sees_totals(0, 10)
    assert 7200 <= int(sent.value.post_data_json["waited"]) < 7260
    assert "2001" not in json.dumps(server.state(links["key"])["record"]["deals"][0]["at"])
