"""Several phones and a bad connection, on a plain-http host name and on a secure origin."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST
from tests.records import TEN_NIL, record

both_origins = pytest.mark.parametrize(
    "host", [PLAIN_HOST, pytest.param("127.0.0.1", marks=pytest.mark.slow)]
)
SAVES = re.compile(r"/deals/\d+/enter/")


def card_counts(server, links):
    return [deal["piles"][0]["cards"] for deal in server.state(links["key"])["record"]["deals"]]


def save(phone, cards, spades=6, point_cards=""):
    phone.enter_pile(cards, spades, point_cards)
    phone.press("Save the deal")


def on_deal(phone, number):
    """Goes on from the board that stands in for the scoreboard."""
    phone.press(f"Enter deal {number}")
    expect(phone.page.locator("h1:visible")).to_have_text(f"Deal {number}")


def waiting(phone, *titles):
    expect(phone.page.locator(".slip[data-state=waiting] [data-title]")).to_have_text(list(titles))


@both_origins
def test_a_new_deal_reaches_every_phone_and_disturbs_none(new_phone, server, host):
    links, scorer, watcher = server.new_match(record()), new_phone(host), new_phone(host)
    watcher.open(f"/m/{links['watch_key']}/")
    scorer.open_match(links, "deals/1/enter/")
    scorer.enter_pile(20, 6, "AS")
    server.api("PUT", f"matches/{links['key']}/deals/1", TEN_NIL)
    watcher.sees_totals(10, 0)
    scorer.sees("Deal 1 has been saved.")
    expect(scorer.card("AS")).to_be_checked()

    scorer.press("Save the deal")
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
def test_three_phones_enter_their_own_piles(new_phone, server, host):
    links = server.new_match(record(sides=3))
    aino, eero, ona = phones = [new_phone(host) for _ in range(3)]
    for side, phone in enumerate(phones):
        phone.open_match(links)
        phone.press("Each their own pile")
        phone.tap(phone.page.locator(f"#own-{side}"))
    aino.enter_pile(20, 5, "AS")
    eero.enter_pile(18, 4, "AS 10D")
    aino.press("Hand in this pile")
    ona.sees("Still counting: Eero and Ona.")
    eero.press("Hand in this pile")
    for phone in (aino, eero):
        phone.sees("The ace of spades is in two piles: Aino and Eero.")

    eero.tap(eero.page.locator("#own-1"))
    eero.tap_cards("AS")
    eero.press("Hand in this pile")
    ona.sees("14 cards, 4 spades")
    ona.press("Ona: one sweep more")
    ona.press("Hand in this pile")
    aino.sees("1 sweep")
    aino.press("Save the deal")
    for phone in phones:
        phone.sees_totals(4, 2, 5)


@both_origins
def test_three_deals_entered_offline_arrive_once_each(new_phone, server, host):
    links, phone = server.new_match(record(target=100)), new_phone(host)
    phone.open_match(links, "deals/1/enter/")
    phone.page.context.set_offline(True)
    phone.press("Save the deal")
    phone.sees("Tap both counts")
    for number, cards in enumerate((20, 21, 22), 1):
        save(phone, cards)
        on_deal(phone, number + 1)
    phone.press("Back to the scoreboard")
    waiting(phone, "Deal 1", "Deal 2", "Deal 3")
    assert card_counts(server, links) == []
    phone.page.context.set_offline(False)
    phone.sees_totals(0, 30)
    assert card_counts(server, links) == [20, 21, 22]


@both_origins
def test_the_scoreboard_opens_a_pad_with_no_connection(new_phone, server, host):
    links, phone = server.new_match(record(deals=[TEN_NIL], target=100)), new_phone(host)
    phone.open_match(links)
    phone.page.wait_for_selector("html[data-spare-ready]")
    phone.page.context.set_offline(True)
    phone.sees("No connection")
    on_deal(phone, 2)
    save(phone, 20)
    on_deal(phone, 3)
    phone.press("Back to the scoreboard")
    expect(phone.page.locator(".totals__last")).to_have_text(["10", "0"])
    context = phone.page.context
    phone.page.close()
    context.set_offline(False)
    phone.page = context.new_page()
    phone.open_match(links)
    phone.sees_totals(10, 10)
    assert card_counts(server, links) == [30, 20]


@both_origins
@pytest.mark.parametrize("removed", [False, True])
def test_a_lost_reply_neither_doubles_a_deal_nor_brings_it_back(new_phone, server, host, removed):
    links, phone = server.new_match(record()), new_phone(host, service_workers="block")
    phone.open_match(links, "deals/1/enter/")

    def lose_the_reply(route):
        request = route.request
        server.request(
            "POST",
            request.url.removeprefix(phone.origin),
            request.post_data,
            {name: request.all_headers()[name] for name in ("cookie", "content-type")},
        )
        route.abort()

    phone.page.route(SAVES, lose_the_reply)
    save(phone, 20)
    waiting(phone, "Deal 1")
    assert card_counts(server, links) == [20]
    if removed:
        server.api("DELETE", f"matches/{links['key']}/deals/1", None, {"If-Match": "2"})
    phone.page.unroute(SAVES)
    waiting(phone)
    phone.sees_totals(0, 0 if removed else 10)
    assert card_counts(server, links) == ([] if removed else [20])


@both_origins
def test_a_refused_deal_comes_back_with_its_values(new_phone, server, host):
    links, phone = server.new_match(record(target=100)), new_phone(host)
    phone.open_match(links, "deals/1/enter/")
    phone.page.context.set_offline(True)
    save(phone, 20, 1, "AS 2S")
    on_deal(phone, 2)
    save(phone, 21)
    phone.page.context.set_offline(False)
    phone.sees_totals(0, 0)
    phone.sees("the spade count is 1, but the pile holds")
    phone.on_slip("Deal 1", "Open")
    expect(phone.card("2S")).to_be_checked()
    phone.choose(6, "Spades")
    phone.press("Save the deal")
    phone.sees_totals(2, 18)
    assert card_counts(server, links) == [20, 21]


def test_waiting_deals_move_up_behind_one_from_another_phone(phone, server):
    links = server.new_match(record(target=100))
    phone.open_match(links, "deals/1/enter/")
    phone.page.context.set_offline(True)
    for number, cards in enumerate((20, 21), 1):
        save(phone, cards)
        on_deal(phone, number + 1)
    phone.press("Back to the scoreboard")
    server.api("PUT", f"matches/{links['key']}/deals/1", TEN_NIL)
    phone.page.context.set_offline(False)
    phone.sees_totals(10, 0)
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
    waiting(phone, "Deal 1")
    phone.page.unroute(SAVES)
    phone.sees_totals(0, 10)


@both_origins
def test_a_half_entered_deal_survives(new_phone, server, host):
    links, phone = server.new_match(record()), new_phone(host)
    phone.open_match(links)
    phone.press("Enter deal 1")
    phone.page.wait_for_url(SAVES)
    phone.enter_pile(40, 9, "AS")
    phone.press("Eero: one sweep more")

    def still_there():
        expect(phone.card("AS")).to_be_checked()
        phone.sees("12 cards, 4 spades")
        expect(phone.page.locator("[name=sweeps-1]")).to_have_value("1")

    phone.page.set_viewport_size({"width": 844, "height": 390})
    phone.page.reload()
    still_there()
    phone.page.go_back()
    phone.press("Enter deal 1")
    phone.page.wait_for_url(SAVES)
    still_there()
    context = phone.page.context
    phone.page.close()
    phone.page = context.new_page()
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
    phone.open()
    phone.press("In play")
    phone.sees_totals(10, 0)
    phone.press("Rulebook")
    phone.sees("Setting up")


def test_the_three_jobs_work_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.start("Kasino", "Two", "Aino", "Eero")
    phone.press("Start the match")
    phone.press("Enter deal 1")
    phone.tap_cards("AS")
    phone.choose(30, "Cards")
    phone.choose(8, "Spades")
    phone.press("Save the deal")
    phone.sees_totals(4, 6)
    phone.press("Ask the referee")
    phone.press("ace of hearts")
    phone.press("ace of clubs")
    phone.sees("The ace of hearts is 14 from hand")


def test_a_deal_is_entered_by_keyboard_and_by_its_labels(laptop, server):
    laptop.open_match(server.new_match(record()), "deals/1/enter/")
    page = laptop.page

    def go_to(target, key="Tab"):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press(key)
            page.wait_for_function("() => !document.querySelector('.htmx-request')")
        pytest.fail(f"The keyboard cannot reach {target}")

    go_to(laptop.card("AS"))
    page.keyboard.press("Space")
    for group, count in (("Cards", "20"), ("Spades", "8")):
        keys = page.get_by_role("radiogroup", name=group)
        go_to(keys.get_by_role("radio", disabled=False).first)
        go_to(keys.get_by_role("radio", name=count, exact=True), "ArrowRight")
    go_to(page.get_by_role("button", name="Aino: one sweep more"))
    page.keyboard.press("Enter")
    go_to(page.get_by_role("button", name="Save the deal"))
    page.keyboard.press("Enter")
    laptop.sees_totals(4, 7)


def test_equal_deals_from_one_phone_all_arrive_and_leave_the_next_draft_alone(phone, server):
    links = server.new_match(record(target=100))
    phone.open_match(links, "deals/1/enter/")
    phone.page.context.set_offline(True)
    for number in (1, 2):
        save(phone, 20)
        on_deal(phone, number + 1)
    phone.tap_cards("AS")
    phone.page.context.set_offline(False)
    phone.sees("Eero, the rest")
    assert card_counts(server, links) == [20, 20]
    phone.open_match(links, "deals/3/enter/")
    expect(phone.card("AS")).to_be_checked()


def test_a_waiting_deal_outlasts_a_replaced_link(phone, server):
    links = server.new_match(record())
    phone.open_match(links)
    phone.press("Enter deal 1")
    phone.page.wait_for_url(SAVES)
    _, share_page = server.post(f"/m/{links['key']}/share/")
    save(phone, 20)
    phone.sees("This link cannot score now")
    phone.open()
    phone.sees("Deals wait on this phone")
    phone.open(share_page.removesuffix("share/"))
    phone.sees_totals(0, 10)
