"""Two whole events, each with a helper on a second phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournament import pages_of
from tests.records import TEN_NIL

VILLAGE = [
    *("Aino", "Eero", "Ona", "Jonas", "Eglė", "Väinö", "Rūta", "Kęstutis", "Liisa", "Matti"),
    *("Šarūnas", "Helmi", "Tauno", "Saulė", "Ilmari", "Birutė"),
]


def create(laptop, name, kind, entrants, outline):
    page = laptop.page
    laptop.from_home("Tournament")
    page.get_by_label("Name of the tournament").fill(name)
    page.get_by_label("Game").select_option("Kasino")
    page.get_by_label("Entrants", exact=True).fill(str(entrants))
    laptop.choose(kind)
    expect(page.locator(".kind:has(:checked)")).to_contain_text(outline)
    page.get_by_text("Tie-breaks and seed").click()
    page.get_by_label("Seed of the draw").fill("1")


def helper_of(laptop, new_phone):
    laptop.press("More", exact=True)
    laptop.press("Links")
    laptop.press("Make a helper's link")
    helper = new_phone()
    helper.open(laptop.page.locator("#helper .address a").get_attribute("href"))
    laptop.press("Back", exact=True)
    laptop.press("Desk")
    return helper


def begin(laptop, draw):
    laptop.press(draw)
    laptop.press("Publish the round")
    laptop.sees("Results in")


def type_round(helper, *totals):
    """With nothing but the keyboard."""
    helper.press("Type in the round's results")
    helper.page.wait_for_load_state()
    expect(helper.page.locator(".result__total").first).to_be_focused()
    for total in totals:
        helper.page.keyboard.type(f"{total}\n")


@pytest.mark.slow
def test_an_evening_of_fourteen_with_drawn_partners_from_sign_up_to_winner(
    laptop, phone, new_phone, server
):
    page = laptop.page
    create(laptop, "Village evening", "An evening with changing", 14, "5 rounds · 3 tables")
    page.get_by_text("Date, place and note").click()
    page.get_by_label("Date").fill("2026-12-27")
    page.get_by_label("Place", exact=True).fill("The school")
    laptop.press("Create the tournament")
    laptop.press("Sign-up")
    page.get_by_label("Places").fill("15")
    laptop.press("Open sign-up")
    desk = page.url.removeprefix(laptop.origin).removesuffix("sign-ups/")
    laptop.press("Print a poster")
    laptop.sees("Scan to sign up")
    assert pages_of(page) == 1
    public = page.locator(".poster .address").inner_text()

    phone.open(public)
    phone.sees("The school")
    for name in VILLAGE:
        phone.press("Sign up")
        phone.page.get_by_label("Your name").fill(name)
        phone.press("Join the waiting list" if name == "Birutė" else "Sign up")
        phone.sees(f": {name}")
    phone.sees("On the waiting list: Birutė")

    laptop.open(desk)
    helper = helper_of(laptop, new_phone)
    helper.tap(".step .button--main")
    taps = helper.taps
    for name in VILLAGE[:14]:
        helper.press(name, exact=True)
    helper.sees("Here: 14 of 15")
    assert helper.taps - taps == 14
    helper.press("Desk")
    laptop.press("Draw round 1")
    laptop.sees("Ilmari")
    for number in range(1, 6):
        begin(
            laptop, f"Draw round {number}" if number > 1 else "Draw without those who have not come"
        )
        round_ = server.export(desk)["rounds"][-1]
        phone.reload()
        seats = [t["entrants"] for t in round_["tables"] if 1 in t["entrants"]]
        mine = f"Partner {VILLAGE[seats[0][seats[0].index(1) - 2] - 1]}" if seats else "Sits out"
        expect(phone.page.locator(".whereabouts")).to_contain_text(mine, use_inner_text=True)
        type_round(helper, 16, number, 16, 16 if number == 2 else 7, 9 - number, 17)
        if number == 2:
            helper.sees("Results saved: 2.")
            helper.sees("The totals are level. Who won?")
            helper.page.keyboard.press("Enter")
            helper.page.keyboard.type("6\n\n\n")
        helper.sees("The tournament is over." if number == 5 else "All results are in.")

    export = server.export(desk)
    sides = [t["entrants"][n::2] for r in export["rounds"] for t in r["tables"] for n in (0, 1)]
    resting = [entrant for round_ in export["rounds"] for entrant in round_["rests"]]
    assert (len({*map(frozenset, sides)}), len(resting), len({*resting})) == (30, 10, 10)
    winner = VILLAGE[export["standings"][0]["entrant"] - 1]
    expect(page.locator(".podium__step--1")).to_contain_text(winner)
    phone.reload()
    expect(phone.page.locator(".whereabouts")).to_contain_text(re.compile(r"Place \d+ of 14"))
    phone.tap(".podium .button")
    expect(phone.page.locator(".chat__text")).to_contain_text(f"1. {winner}")
    phone.press("Send the standings")
    phone.sees("Text copied")


@pytest.mark.slow
def test_sixteen_pairs_through_groups_to_a_best_of_three_final(laptop, phone, new_phone, server):
    page = laptop.page
    create(laptop, "Championship", "Groups and a final", 16, "6 rounds · 8 tables")
    page.get_by_text("Pairs, rounds, best of three").click()
    laptop.choose("Fixed pairs")
    laptop.choose("In the final")
    laptop.press("Create the tournament")
    laptop.press("Add entrants")
    page.locator("[name=text]").fill("\n".join(f"{name} Aho & {name} Niemi" for name in VILLAGE))
    laptop.press("Check the list")
    laptop.press("Add these 16 entrants")
    laptop.sees("16 entrants added")
    desk = page.url.removeprefix(laptop.origin)
    laptop.press("Groups")
    page.get_by_label("Birutė Aho").select_option("B")
    page.get_by_label("Ilmari Aho").select_option("A")
    laptop.press("Save the groups")
    expect(page.locator(".members").first).to_contain_text("Ilmari")
    laptop.press("Back", exact=True)
    helper = helper_of(laptop, new_phone)

    draws = [*(f"Draw round {n}" for n in (1, 2, 3)), "Draw the knockout", "Draw the next knockout"]
    for draw in draws:
        begin(laptop, draw)
        tables = [table["entrants"] for table in server.export(desk)["rounds"][-1]["tables"]]
        if draw == "Draw the knockout":
            assert sorted(map(sorted, tables)) == [[1, 6], [2, 5], [3, 8], [4, 7]]
        type_round(helper, *(16 if e == min(seats) else 9 for seats in tables for e in seats))
        helper.sees("All results are in.")

    begin(laptop, "Draw the next knockout")
    phone.open(f"/m/{server.table_keys(desk, 6)[0]}/")
    for match, piles in enumerate((TEN_NIL["piles"], TEN_NIL["piles"][::-1]), 1):
        phone.sees(f"Match {match}")
        for deal in (1, 2):
            server.api("PUT", f"matches/{phone.key}/deals/{deal}", {"piles": piles})
        if match == 1:
            phone.press("Confirm the result")
        else:
            helper.press("Confirm 1 finished")
        phone.press(f"Go on: Match {match + 1}")
    phone.sees("Match 3")
    phone.press("Call the organiser")
    phone.page.get_by_label("What is it about?").fill("A card is missing")
    phone.press("Call the organiser")
    helper.sees("A card is missing")
    helper.press("Dealt with")
    server.api("PUT", f"matches/{phone.key}/deals/1", TEN_NIL)
    phone.enter_deal(30, 8, "AS AH AD 10D", number=2)
    helper.press("Confirm 1 finished match")
    laptop.sees("The tournament is over.")
    [final] = server.export(desk)["rounds"][-1]["tables"]
    assert (sorted(final["entrants"]), final["totals"], len(final["matches"])) == (
        [1, 2],
        [2, 1],
        3,
    )
    expect(page.locator(".podium__step--1")).to_contain_text(VILLAGE[final["winner"] - 1])
    laptop.press("More", exact=True)
    laptop.press("Log")
    expect(page.locator(".lines li").first).to_contain_text("The helper's link")


def test_with_no_signal_a_check_in_is_sent_later_and_typed_results_stay(phone, server):
    desk, page = server.new_tournament(4), phone.page
    phone.open(desk + "check-in/")
    phone.go_offline()
    phone.press("Player 1")
    phone.sees("not sent yet")
    phone.go_online()
    phone.sees("Here: 1 of 4")
    server.post(desk + "rounds/1/draw/", absent="in"), server.post(desk + "rounds/1/publish/")
    phone.open(desk + "rounds/1/results/")
    phone.go_offline()
    page.locator(".result__total").first.focus()
    page.keyboard.type("16\n9\n3\n16\n")
    phone.sees("that was not sent")
    phone.go_online()
    phone.press("Save the results")
    phone.sees("Results saved: 2.")


def test_the_results_page_asks_before_typed_totals_are_left_behind(laptop, server):
    desk, page, asked = server.new_tournament(4), laptop.page, []
    server.post(desk + "rounds/1/draw/"), server.post(desk + "rounds/1/publish/")
    laptop.open(desk + "rounds/1/results/")
    laptop.tap(".result__total")
    page.keyboard.type("166\n12\n\n\n")
    laptop.sees("far beyond")
    page.keyboard.type("16")
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    laptop.press("Back", exact=True)
    expect(page.locator(".result__total").first).to_have_value("16")
    assert asked == ["beforeunload"]


@pytest.mark.parametrize("path", ["rounds/1/results/", "rounds/1/tables/1/"])
def test_a_result_page_on_which_nothing_was_typed_is_left_unasked(phone, server, path):
    desk, asked = server.new_tournament(4), []
    server.post(desk + "rounds/1/draw/"), server.post(desk + "rounds/1/publish/")
    phone.open(desk + path)
    phone.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    phone.tap(".result__more input")
    phone.press("Back", exact=True)
    phone.sees("Results in: 0 of 2")
    assert not asked


def test_a_number_pad_is_enough_for_a_forfeit_a_negative_total_and_a_named_winner(phone, server):
    desk, page = server.new_tournament(6), phone.page
    server.post(desk + "rounds/1/draw/"), server.post(desk + "rounds/1/publish/")
    phone.open(desk + "rounds/1/results/")
    expect(page.locator(".result__total").first).to_have_attribute("inputmode", "numeric")
    forfeit, negative, level = page.locator(".grid__row").all()
    for row in (forfeit, negative, level):
        row.locator(".result__more input").tap()
    forfeit.get_by_label("Forfeited").first.tap()
    negative.locator(".result__total").first.fill("16")
    negative.get_by_role("button", name="Minus").last.tap()
    page.keyboard.type("2")
    for side in level.locator(".result__side").all():
        side.locator(".result__total").fill("16")
        side.get_by_label("Won").tap()
    phone.press("Save the results")
    phone.sees("All results are in.")
    first, second, third = server.export(desk)["rounds"][0]["tables"]
    assert (first["forfeits"], second["totals"]) == (first["entrants"][:1], [16, -2])
    assert third["winner"] == third["entrants"][1]


@pytest.mark.parametrize("entrants", [4, 66], ids=["with its reasons", "which fetches them"])
def test_an_opened_line_of_the_standings_stays_open_as_results_come(phone, server, entrants):
    desk, page = server.new_tournament(entrants), phone.page
    calls = f"tournaments/{desk.split('/')[2]}/rounds/1"
    server.api("PUT", calls), server.api("PUT", f"{calls}/tables/1", {"totals": [16, 9]})
    page.clock.install()
    phone.open(desk + "standings/")
    phone.tap(".standing summary")
    expect(page.locator("details[open] p")).to_contain_text(["wins decide"])
    server.api("PUT", f"{calls}/tables/2", {"totals": [16, 12]})
    page.clock.run_for(16_000)
    expect(page.locator("details[open] p").get_by_text("Level with")).to_have_count(1)


def test_the_desk_uses_the_width_of_a_laptop(laptop, server):
    desk, page = server.new_tournament(8), laptop.page
    server.post(desk + "rounds/1/draw/"), server.post(desk + "rounds/1/publish/")
    laptop.open(desk)
    step = page.locator(".step").bounding_box()
    first, second, *_rest = (table.bounding_box() for table in page.locator(".table").all())
    assert step["x"] + step["width"] < first["x"] < second["x"]
    assert step["y"] == first["y"] == second["y"]


def test_untapping_a_member_changes_no_other_pair_of_a_clubs_tournament(phone, server):
    members = [{"id": number, "name": name} for number, name in enumerate(VILLAGE[:5], 1)]
    club = server.api("POST", "clubs", {"name": "Kerho", "members": members})[1]
    phone.open(f"/c/{club['key']}/tournament/")
    phone.page.get_by_label("Name of the tournament").fill("Cup")
    phone.choose("Fixed pairs")
    for name in ("Ona", "Aino", "Jonas", "Eero", "Aino", "Eglė"):
        phone.page.get_by_label(name, exact=True).tap()
    expect(phone.page.locator("#pairs li")).to_have_text(["Ona & Eglė", "Jonas & Eero"])
    phone.press("Choose the kind of event")
    phone.press("Save", exact=True)
    phone.press("Entrants", exact=True)
    expect(phone.page.locator(".menu li")).to_have_text(["Jonas & Eero", "Ona & Eglė"])
    phone.press("Desk")
    phone.press("Kerho")
    phone.sees("Start a match")


def test_the_kinds_of_event_fit_on_the_first_screen(phone):
    phone.open("/tournaments/new/")
    last, dock = (phone.page.locator(part).last.bounding_box() for part in (".kind", ".dock"))
    assert last["y"] + last["height"] <= dock["y"] < 664
