"""Typed points, starting totals, majorities by eye, dates and sharing, as a player meets them."""

import io

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.screens import LONG_NAMES
from tests.browser.test_scoring import card
from tests.records import TEN_NIL, record


@pytest.mark.parametrize("sides", [2, LONG_NAMES], ids=["two", "pairs"])
@pytest.mark.parametrize(
    ("game", "point_cards", "sweeps", "totals"),
    [
        ("kasino", "10D AS", 2, (4, 8)),
        ("kasino", "", 0, (1, 9)),
        ("karusele", "J20 AH", 0, (13, 17)),
    ],
)
def test_a_deal_by_eye_costs_a_tap_a_card_and_sweep_and_three_more(
    phone, server, game, point_cards, sweeps, totals, sides
):
    links = server.new_match(record(game, sides=sides))
    phone.open_match(links, "deals/1/enter/")
    phone.tap_cards(point_cards)
    for _ in range(sweeps):
        phone.tap(".stepper.side-1 [data-step='1']")
    phone.give_majority("cards", 0)
    phone.give_majority("spades", 1)
    phone.sees("fewer cards, most spades")
    assert phone.overflow() == (0, 0)
    phone.press("Save the deal")
    phone.sees_totals(*totals)
    assert phone.taps == len(point_cards.split()) + sweeps + 3
    phone.sees("Most cards, by eye.")


@pytest.mark.parametrize("language", ["en", "lt", "fi"])
@pytest.mark.parametrize("rules", [{"last_capture_point": True}, {"game": "karusele"}])
def test_two_sides_fit_without_scrolling(new_phone, server, rules, language):
    phone = new_phone(locale=language)
    phone.open_match(server.new_match(record(sides=LONG_NAMES, **rules)), "deals/1/enter/")
    taps = ["[name=pile0-points][value=AS]", "[name=most-cards]", "[name=pile0-spades][value='4']"]
    for selector in [*taps, *["[name=last_capture]"] * ("game" not in rules)]:
        assert phone.overflow() == (0, 0), selector
        with phone.page.expect_response("**/preview/"):
            phone.touch(phone.page.locator(selector).first)
        expect(phone.page.locator(".htmx-request")).to_have_count(0)
    assert phone.overflow() == (0, 0)


def test_a_whole_pile_and_its_sweeps_fit_too(phone, server):
    phone.open_match(server.new_match(record()), "deals/1/enter/")
    phone.whole_pile()
    phone.tap_cards("AS 5H")
    phone.sees("This pile: 2 cards, 1 spade")
    assert phone.overflow() == (0, 0)


def test_a_pile_that_was_begun_card_by_card_is_finished_by_eye(phone, server):
    phone.open_match(server.new_match(record()), "deals/1/enter/")
    phone.whole_pile()
    phone.tap_cards("AS 3H")
    phone.whole_pile(False)
    phone.give_majority("cards", 0)
    phone.give_majority("spades", 0)
    phone.tap_cards("AH")
    phone.press("Save the deal")
    phone.sees_totals(5, 5)


@pytest.mark.parametrize(("by_eye", "totals"), [(True, (4, 1, 5)), (False, (1, 4, 5))])
def test_a_list_that_was_left_holds_until_the_eye_takes_its_place(phone, server, by_eye, totals):
    phone.open_match(server.new_match(record(sides=3)), "deals/1/enter/")
    phone.whole_pile()
    phone.tap_cards("AS 3H")
    phone.whole_pile(False)
    phone.turn_to(1)
    if by_eye:
        phone.tap_cards("AH")
        phone.give_majority("cards", 0)
        phone.give_majority("spades", 0)
    else:
        phone.enter_pile(27, 7, "AH")
    phone.press("Save the deal")
    phone.sees_totals(*totals)


def test_a_count_takes_the_place_of_a_majority_in_a_correction(phone, server):
    links = server.new_match(record())
    phone.open_match(links, "deals/1/enter/")
    phone.tie("cards")
    phone.give_majority("spades", 0)
    phone.tap_cards("AS")
    phone.press("Save the deal")
    phone.sees("Most cards is worth 2, with 1 in the pot.")
    phone.press("Correct it")
    expect(phone.page.get_by_label("Tie")).to_be_checked()
    phone.count(cards=27)
    phone.press("Save the correction")
    phone.sees_totals(4, 6)
    assert server.state(links["key"])["record"]["deals"][0]["most"] == {"spades": [0]}


def test_four_sides_by_eye_with_a_pile_that_has_no_point_cards(phone, server):
    phone.open_match(server.new_match(record(sides=4)), "deals/1/enter/")
    phone.tap_cards("10D")
    phone.give_majority("cards", 1)
    phone.give_majority("spades", 0, 2)
    phone.sees("A tie for most spades: Aino and Ona.")
    expect(phone.page.locator("[data-tie]:visible")).to_have_count(1)
    phone.press("Next: Eero")
    phone.press("Next: Ona")
    phone.tap_cards("AS 2S")
    phone.sees("Jonas, the rest")
    phone.press("Save the deal")
    phone.sees_totals(2, 1, 2, 3)


def test_own_piles_by_eye(new_phone, server):
    links, aino, eero = server.new_match(record()), new_phone(), new_phone()
    aino.open_match(links, "deals/1/together/side/?side=0")
    aino.tap_cards("AS")
    aino.give_majority("cards", 0)
    aino.give_majority("spades", 1)
    aino.press("Hand in this pile")
    aino.sees("most cards, fewer spades")
    eero.open_match(links, "deals/1/together/side/?side=1")
    eero.press("Eero: one sweep more")
    eero.press("Hand in this pile")
    eero.press("Save the deal")
    aino.sees_totals(2, 9)


@pytest.mark.parametrize("offline", [False, True])
def test_typed_points_are_suggested_and_an_odd_sum_is_only_questioned(phone, server, offline):
    links = server.new_match(record("karusele"))
    phone.open_match(links, "deals/1/enter/")
    phone.page.context.set_offline(offline)
    phone.just_points()
    phone.page.keyboard.type("18")
    expect(phone.page.get_by_role("textbox", name="Eero")).to_have_value("12")
    phone.sees("suggested")
    phone.press("Eero: plus or minus")
    phone.sees("These add up to 6, and a deal usually gives 30.")
    phone.press("Save the deal")
    phone.go_online()
    phone.sees_totals(18, "−12")
    expect(phone.page.locator(".sheet tbody tr")).to_contain_text(["typed"])

    phone.press("Correct it")
    phone.type("#typed-1", 12)
    phone.press("Save the correction")
    phone.sees_totals(18, 12)


def test_a_match_begun_on_paper(phone):
    phone.open()
    phone.fill_start_form("kasino", "Aino", "Eero", "Ona", "Jonas", pairs=True)
    phone.press("Seats, dealer and starting totals")
    phone.page.get_by_role("spinbutton", name="Aino & Eero").fill("12")
    phone.page.get_by_role("spinbutton", name="Ona & Jonas").fill("-3")
    phone.press("Start the match")
    phone.sees_totals(12, "−3")


def test_times_are_the_readers_own_on_the_page_and_in_the_sheet(new_phone, server):
    given = record(deals=[TEN_NIL | {"at": "2026-12-24T22:20:00Z"}])
    links = server.new_match(given | {"started": "2026-12-24T22:05:00Z"})
    phone = new_phone(timezone_id="Europe/Helsinki", locale="en-GB")
    phone.open_match(links, "print/")
    times = phone.page.locator("time")
    expect(times).to_have_text(["25 December 2026 at 0:05", "25 Dec, 0:20"])
    phone.open_match(links)
    address = phone.page.get_by_role("link", name="Excel").get_attribute("href")
    _, content = server.request("GET", address.removeprefix(phone.origin))
    heading, first = load_workbook(io.BytesIO(content)).active.values
    assert (heading[-1], str(first[-1])) == ("Time (Europe/Helsinki)", "2026-12-25 00:20:00")


def test_the_result_is_shared_as_a_short_text(phone, server):
    links = server.new_match(record(deals=[TEN_NIL] * 2))
    phone.page.add_init_script("navigator.share = async (shared) => (window.shared = shared)")
    phone.open_match(links)
    phone.press("Share the result")
    text = "Kasino to 16. Aino wins!\nAfter 2 deals:\nAino 20\nEero 0"
    assert phone.page.evaluate("window.shared") == {"text": text}


def test_a_short_claim_stays_on_the_pad_and_lists_what_it_counted(phone, server):
    phone.open_match(server.new_match(record(deals=[TEN_NIL])), "deals/2/claim/")
    phone.enter_pile(18, 7, "10D AH")
    phone.press("Make the claim")
    expect(phone.page.locator(".status__fault")).to_contain_text("The claim is 1 point short.")
    phone.sees("Most spades, with 7.")
    expect(card(phone, "10D")).to_be_checked()


def test_an_open_scoreboard_follows_a_new_target(phone, server):
    links = server.new_match(record())
    phone.open_match(links)
    server.post(f"/m/{links['key']}/rules/", **{"kasino-target": 21})
    expect(phone.page.locator("h1")).to_have_text("Kasino to 21")
