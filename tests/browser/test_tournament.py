import re

import pytest
from playwright.sync_api import expect

from tests.records import TEN_NIL

NAMES = ["Ąžuolas", "Eglė", "Šarūnas", "Rūta", "Kęstutis", "Ona", "Jonas", "Žilvinas", "Väinö"]


def pages_of(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))


@pytest.mark.slow
def test_a_swiss_of_nine_with_a_cut_from_upload_to_winner(laptop, new_phone, server):
    page = laptop.page
    laptop.from_home("Tournament")
    page.get_by_label("Name of the tournament").fill("Winter cup")
    page.get_by_label("Game").select_option("Kasino")
    page.get_by_text("Pairs, rounds, best of three").click()
    page.get_by_label("Rounds", exact=True).fill("3")
    page.get_by_label("Then a knockout of the best").fill("4")
    page.get_by_text("Tie-breaks and seed").click()
    page.get_by_label("Seed of the draw").fill("1")  # a random draw might end in a tie at the cut
    laptop.press("Create the tournament")
    laptop.sees("Save this link now")
    desk = page.url
    laptop.press("Add entrants")
    content = "\r\n".join(
        ["Žiemos turnyras;", "Nr.;Vardas", *(f"{n};{name}" for n, name in enumerate(NAMES))]
    )
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": content.encode("cp1257")}
    page.get_by_label("Or choose a CSV").set_input_files(file)
    laptop.press("Check the list")
    expect(page.locator(".names-list:not(.left-out) li")).to_have_text(NAMES)
    laptop.press("Add these 9 entrants")

    def begin_round(number):
        """Plays every table to the end, but for the last deal of the first."""
        knockout = {4: "Draw the knockout", 5: "Draw the next knockout round"}
        laptop.press(knockout.get(number, f"Draw round {number}"))
        laptop.press("Publish the round")
        laptop.sees("Results in")
        keys = server.table_keys(desk.removeprefix(laptop.origin), number)
        for key in keys:
            for deal in (1,) if key == keys[0] else (1, 2):
                server.api("PUT", f"matches/{key}/deals/{deal}", TEN_NIL)
        return keys[0]

    phone = new_phone()
    phone.open(f"/m/{begin_round(1)}/")
    phone.enter_deal(30, 8, "AS AH AD 10D", number=2)
    phone.press("Dispute the result")
    phone.page.get_by_label("What is it about?").fill("One ace was ours")
    phone.press("Dispute the result")
    laptop.sees("One ace was ours")
    laptop.press("Confirm 3 finished matches")
    laptop.press("Open the table")
    laptop.press("Enter or correct deals")
    laptop.correct_deal(2)
    laptop.tap_tokens("AD")
    laptop.save()
    laptop.sees("is corrected")
    page.goto(desk)
    laptop.press("Dealt with")
    phone.sees("is 17–3 right?")
    phone.press("Confirm the result")
    phone.sees("The result is confirmed")
    page.goto(desk)

    for number, tables in (
        (2, "4 finished"),
        (3, "4 finished"),
        (4, "2 finished"),
        (5, "1 finished"),
    ):
        server.api("PUT", f"matches/{begin_round(number)}/deals/2", TEN_NIL)
        laptop.press(f"Confirm {tables}")
        if number == 2:
            laptop.sees("All results are in.")
            page.goto(desk + "rounds/1/tables/2/")
            page.locator("[name^=total]").last.fill("21")
            laptop.press("Save the result")
    laptop.sees("The tournament is over.")
    champion = page.locator(".table .won span").first.inner_text().removesuffix("\xa0★")
    expect(page.locator(".podium__step--1")).to_contain_text(champion)
    phone.press("Winter cup")
    phone.press("Final standings")
    expect(phone.page.locator(".standing__name").first).to_have_text(champion)
    laptop.press("More")
    laptop.press("Log")
    laptop.sees("Round 1, table 2: corrected.")


@pytest.mark.slow
def test_a_hundred_tables_print_with_clean_breaks_and_the_projector_turns_pages(laptop, server):
    occasion = {"date": "2026-12-27", "place": "Town hall " * 10, "note": "From 6 pm. " * 27}
    desk, page = server.new_tournament(200, **occasion), laptop.page
    server.post(desk + "rounds/1/draw/")
    server.post(desk + "rounds/1/publish/")
    for path, pages in (("cards/", 25), ("sheets/", 50)):
        laptop.open(f"{desk}rounds/1/{path}")
        assert pages_of(page) == pages
    page.clock.install()
    laptop.open(desk + "projector/")
    first = page.locator("[data-pages=seating] li").first
    expect(first).to_be_in_viewport()
    page.clock.run_for(10_500)
    expect(first).not_to_be_in_viewport()
    page.wait_for_function("() => !document.querySelector('.htmx-request')")
    server.post(desk + "clock/", minutes=40)
    page.clock.run_for(5000)
    expect(page.get_by_role("timer")).to_have_text(re.compile("^(40|39):"))
    expect(page.locator("[data-page-of=seating]")).to_have_text(re.compile("^[2-9] / "))
