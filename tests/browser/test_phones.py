"""Several phones and a bad connection, on a plain-http host name and on a secure origin."""

import re

import pytest

from tests.phone.browsers.chromium import PLAIN_HOST
from tests.records import TEN_NIL, record
from tests.servers import until

both_origins = pytest.mark.parametrize(
    "host", [PLAIN_HOST, pytest.param("127.0.0.1", marks=pytest.mark.slow)]
)
SAVES = re.compile(r"/deals/\d+/save/")
PADS = re.compile(r"/deals/\d+/enter/")


def card_counts(server, links):
    return [deal["piles"][0]["cards"] for deal in server.state(links["key"])["record"]["deals"]]


def save(phone, cards, spades=6, point_cards=""):
    phone.enter_pile(cards, spades, point_cards)
    phone.save()


@both_origins
def test_a_new_deal_reaches_every_phone_and_disturbs_none(new_phone, server, host):
    links, scorer, watcher = server.new_match(record()), new_phone(host), new_phone(host)
    watcher.open(f"/m/{links['watch_key']}/")
    scorer.open_match(links, "deals/1/enter/")
    scorer.enter_pile(20, 6, "AS")
    server.api("PUT", f"matches/{links['key']}/deals/1", TEN_NIL)
    watcher.sees_totals(10, 0)
    scorer.sees("Deal 1 has been saved.")
    scorer.sees_tokens("AS")

    scorer.save()
    scorer.sees("The saved version")
    scorer.press("Use mine instead")
    watcher.sees_totals(1, 9)
    scorer.sees_totals(1, 9)
    assert card_counts(server, links) == [20]


def test_polling_stops_while_hidden_and_slows_when_idle(phone, server):
    page, polls = phone.page, []
    page.clock.install()
    phone.open_match(server.new_match(record()))
    page.on("request", lambda request: "/pulse/" in request.url and polls.append(request))

    def polls_in(seconds):
        polls.clear()
        for _ in range(seconds):
            page.clock.run_for(1000)
            page.wait_for_function("() => !document.querySelector('.htmx-request')")
        return len(polls)

    assert polls_in(10) >= 3
    page.clock.fast_forward("31:00")
    assert polls_in(12) <= 2
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    assert polls_in(45) == 0


@both_origins
@pytest.mark.slow
def test_three_phones_enter_their_own_piles(new_phone, server, host):
    links = server.new_match(record(sides=3))
    aino, eero, ona = phones = [new_phone(host) for _ in range(3)]
    for side, phone in enumerate(phones):
        phone.open_match(links)
        phone.from_menu("each pile on its own phone")
        phone.open_own_pile(side)
    aino.enter_pile(20, 5, "AS")
    eero.enter_pile(18, 4, "AS 10D")
    aino.save()
    ona.sees("Still counting: Eero and Ona.")
    eero.save()
    for phone in (aino, eero):
        phone.sees("The ace of spades is in two piles: Aino and Eero.")

    eero.open_own_pile(1)
    eero.tap_tokens("AS")
    eero.save()
    ona.sees("14 cards, 4 spades")
    ona.add_sweep(2)
    ona.save()
    aino.sees("1 sweep")
    aino.save_own_piles()
    for phone in phones:
        phone.sees_totals(4, 2, 5)


@both_origins
def test_three_deals_entered_offline_arrive_once_each(new_phone, server, host):
    links, phone = server.new_match(record(target=100)), new_phone(host)
    phone.open_match(links, "deals/1/enter/")
    phone.go_offline()
    for number, cards in enumerate((20, 21, 22), 1):
        save(phone, cards)
        phone.open_pad(number + 1)
    phone.leave_pad()
    phone.sees_waiting("Deal 1", "Deal 2", "Deal 3")
    assert card_counts(server, links) == []
    phone.go_online()
    phone.sees_totals(0, 30)
    assert card_counts(server, links) == [20, 21, 22]


@both_origins
def test_the_scoreboard_opens_a_pad_with_no_connection(new_phone, server, host):
    links, phone = server.new_match(record(deals=[TEN_NIL], target=100)), new_phone(host)
    phone.open_match(links)
    phone.wait_for_spare_pad()
    phone.go_offline()
    phone.sees("No connection")
    phone.open_pad(2)
    save(phone, 20)
    phone.open_pad(3)
    phone.leave_pad()
    phone.sees_offline_totals(10, 10)
    phone.sees("With deals that are not saved yet")
    phone.new_tab().close()
    phone.go_online()
    phone.open_match(links)
    phone.sees_totals(10, 10)
    assert card_counts(server, links) == [30, 20]


@both_origins
@pytest.mark.parametrize("removed", [False, True])
def test_a_lost_reply_neither_doubles_a_deal_nor_brings_it_back(new_phone, server, host, removed):
    links, phone = server.new_match(record()), new_phone(host, service_workers="block")
    phone.open_match(links, "deals/1/enter/")
    phone.lose_replies(server)
    save(phone, 20)
    phone.sees_waiting("Deal 1")
    assert card_counts(server, links) == [20]
    if removed:
        server.api("DELETE", f"matches/{links['key']}/deals/1", None, {"If-Match": "2"})
    phone.get_replies_again()
    phone.sees_waiting()
    phone.sees_totals(0, 0 if removed else 10)
    assert card_counts(server, links) == ([] if removed else [20])


@both_origins
def test_a_refused_deal_comes_back_with_its_values(new_phone, server, host):
    links, phone = server.new_match(record(target=100)), new_phone(host)
    phone.open_match(links, "deals/1/enter/")
    phone.go_offline()
    save(phone, 20, 1, "AS 2S")
    phone.open_pad(2)
    save(phone, 21)
    phone.go_online()
    phone.sees_totals(0, 0)
    phone.sees("the spade count is 1, but the pile holds")
    phone.open_slip(phone.slip("Deal 1"))
    phone.sees_tokens("AS 2S")
    phone.count(spades=6)
    phone.save()
    phone.sees_totals(2, 18)
    assert card_counts(server, links) == [20, 21]


def test_waiting_deals_move_up_behind_one_from_another_phone(phone, server):
    links = server.new_match(record(target=100))
    phone.open_match(links, "deals/1/enter/")
    phone.go_offline()
    for number, cards in enumerate((20, 21), 1):
        save(phone, cards)
        phone.open_pad(number + 1)
    phone.leave_pad()
    server.api("PUT", f"matches/{links['key']}/deals/1", TEN_NIL)
    phone.go_online()
    phone.wait_for("#enter")  # the scoreboard itself
    phone.press("Look at it")
    phone.sees("The later deals on this phone then follow it")
    phone.press("Save mine as deal 2")
    phone.sees_totals(10, 20)
    assert card_counts(server, links) == [30, 20, 21]


def test_a_failing_server_leaves_the_deal_on_the_phone(phone, server):
    links = server.new_match(record())
    phone.open_match(links, "deals/1/enter/")
    phone.page.route(SAVES, lambda route: route.fulfill(status=503))
    save(phone, 20)
    phone.sees_waiting("Deal 1")
    phone.page.unroute_all(behavior="wait")
    phone.sees_totals(0, 10)


@both_origins
def test_a_half_entered_deal_survives(new_phone, server, host):
    links, phone = server.new_match(record()), new_phone(host)
    phone.open_match(links)
    phone.open_pad(1)
    phone.page.wait_for_url(PADS)
    phone.enter_pile(40, 9, "AS")
    phone.add_sweep(1)

    def still_there():
        phone.sees_tokens("AS")
        phone.sees_in_row(1, "12 cards, 4 spades")
        phone.sees_in_row(1, "1 sweep")

    phone.resize(844, 390)
    phone.reload()
    still_there()
    phone.back()
    phone.open_pad(1)
    phone.page.wait_for_url(PADS)
    still_there()
    phone.new_tab().close()
    phone.open_match(links, "deals/1/enter/")
    still_there()


def test_a_secure_origin_keeps_matches_and_the_rulebook_and_stays_awake(new_phone, server):
    links, phone = server.new_match(record(deals=[TEN_NIL])), new_phone("127.0.0.1")
    page = phone.page
    page.add_init_script("navigator.wakeLock.request = async (kind) => (window.awake = kind)")
    phone.open_match(links)
    page.wait_for_selector("html[data-kept]")
    assert page.evaluate("window.awake") == "screen"
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], "512x512" in manifest["data"]) == ([], True)
    page.context.route("**/*", lambda route: route.abort())  # the worker's own requests too
    phone.carry_on(links["key"])
    phone.sees_totals(10, 0)
    phone.from_menu("Rulebook")
    phone.sees("Setting up")


def test_the_three_jobs_work_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.start_match("kasino", "Aino", "Eero")
    phone.press("Score deal 1")
    phone.tap("[name=pile0-points][value=AS]", "[name=most-cards][value='0']")
    phone.press("Show the points")
    phone.sees("most spades", within=".errors, .errorlist, [role=alert]")
    phone.tap("[name=most-spades][value='0']")
    phone.press("Show the points")
    phone.sees_exactly(".breakdown__sum", ["+4", "+6"])
    phone.press("Save the deal")
    phone.sees_totals(4, 6)
    phone.ask_referee()
    phone.press("ace of hearts")
    phone.press("ace of clubs")
    phone.sees("The ace of hearts is 14 from hand")


def test_equal_deals_from_one_phone_all_arrive_and_leave_the_next_draft_alone(phone, server):
    links = server.new_match(record(target=100))
    phone.open_match(links, "deals/1/enter/")
    phone.go_offline()
    for number in (1, 2):
        save(phone, 20)
        phone.open_pad(number + 1)
    phone.tap_tokens("AS")
    phone.go_online()
    until(lambda: len(card_counts(server, links)) == 2)
    assert card_counts(server, links) == [20, 20]
    phone.open_match(links, "deals/3/enter/")
    phone.sees_tokens("AS")


def test_a_waiting_deal_outlasts_a_replaced_link(phone, server):
    links = server.new_match(record())
    phone.open_match(links)
    phone.open_pad(1)
    phone.page.wait_for_url(PADS)
    _, share_page = server.post(f"/m/{links['key']}/share/replace/")
    save(phone, 20)
    phone.sees("This link cannot score now")
    phone.open()
    phone.sees("Deals wait on this phone")
    phone.open(share_page.removesuffix("share/"))
    phone.sees_totals(0, 10)


def test_the_spare_pads_scripts_are_fetched_side_by_side(phone, server):
    phone.page.route("**/pad/main.js", lambda route: None)  # never answered, so it imports nothing
    with phone.page.expect_request("**/pad/draw-table.js", timeout=5000) as imported:
        phone.open_match(server.new_match(record()))
    assert imported.value.response().ok
