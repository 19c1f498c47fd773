"""Typed points, starting totals and dates, as a player meets them."""

import io

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.records import TEN_NIL, record


@pytest.mark.parametrize("offline", [False, True])
def test_typed_points_are_suggested_and_an_odd_sum_is_only_questioned(phone, server, offline):
    links = server.new_match(record("karusele"))
    phone.open_match(links, "deals/1/enter/")
    phone.page.context.set_offline(offline)
    phone.press("Type the points")
    phone.page.keyboard.type("18")
    phone.sees_boxes(18, 12)
    phone.sees("suggested")
    phone.key_in(1, -12)
    phone.sees("These add up to 6, and a deal usually gives 30.")
    phone.press("Save the deal")
    phone.go_online()
    phone.sees_totals(18, "−12")

    phone.correct_deal(1)
    phone.sees_boxes(18, "−12")
    phone.key_in(1, 12)
    phone.press("Save the correction")
    phone.sees_totals(18, 12)


def test_a_match_begun_on_paper(phone):
    phone.open()
    phone.fill_start_form("kasino", "Aino", "Eero", "Ona", "Jonas", pairs=True)
    phone.press("House rules and other games")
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
    phone.open_match(links, "more/")
    address = phone.page.get_by_role("link", name="Excel").get_attribute("href")
    _, content = server.request("GET", address.removeprefix(phone.origin))
    heading, first = load_workbook(io.BytesIO(content)).active.values
    assert (heading[-1], str(first[-1])) == ("Time (Europe/Helsinki)", "2026-12-25 00:20:00")


def test_an_open_scoreboard_follows_a_new_target(phone, server):
    links = server.new_match(record())
    phone.open_match(links)
    server.post(f"/m/{links['key']}/rules/", **{"kasino-target": 21})
    expect(phone.page.locator("h1")).to_have_text("Kasino to 21")
