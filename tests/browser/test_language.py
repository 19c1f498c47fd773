"""The language buttons keep what is in the page's forms."""

import pytest
from playwright.sync_api import expect

from tests.records import record

pytestmark = pytest.mark.slow

SENT = """() => [...document.forms].flatMap((form) => [...new FormData(form)])
  .filter(([name, value]) => name !== "csrfmiddlewaretoken" && typeof value === "string")"""
STORAGE = {
    "on": "",
    "full": "Storage.prototype.setItem = () => { throw new Error('full') }",
    "off": "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('off') } })",
}


def survives(phone):
    before = phone.page.evaluate(SENT)
    for language in ("fi", "en"):
        phone.change_language(language)
        assert phone.page.evaluate(SENT) == before


def field(phone, name):
    return phone.page.locator(f"[name={name}]")


@pytest.mark.parametrize("storage", ["on", "full", "off"])
def test_the_start_form_survives_with_its_folds(phone, storage):
    phone.page.add_init_script(STORAGE[storage])
    phone.open()
    phone.fill_start_form("kasino", "Aino", "Eero", "Ona")
    phone.choose_first_dealer("Ona")
    phone.open_house_rules()
    field(phone, "kasino-target").fill("31")
    phone.tap("[name=kasino-ties][value=drop]")
    survives(phone)
    expect(phone.page.get_by_role("radio", name="Ona")).to_be_checked()
    expect(phone.page.locator(".start__rules--1 [data-differences]")).to_contain_text("31")
    phone.send_start_form()
    phone.sees("Kasino to 31")
    phone.open("/?new")
    expect(field(phone, "name1")).to_have_value("")


@pytest.mark.parametrize("is_playing", [False, True])
def test_a_form_that_came_back_with_an_error_survives(phone, server, is_playing):
    if is_playing:  # then the home page leads with that match, and not with the form
        phone.open_match(server.new_match(record()))
    phone.open("/?new" if is_playing else "/")
    phone.fill_start_form("kasino", "Aino", "aino")
    phone.send_start_form()
    phone.sees("Two players have this name.")
    survives(phone)


def test_a_half_entered_deal_survives(phone, server):
    links = server.new_match(record(sides=3))
    phone.open_match(links)
    phone.open_pad()
    phone.tap_tokens("10D cards")
    phone.go_on()
    phone.tap_tokens("AS spades")
    phone.leave_pad()
    phone.open_menu()
    phone.change_language("fi")
    phone.leave_pad()
    phone.open_pad()
    phone.sees("Jako 1", within="h1")
    phone.sees_tokens("10D")
    phone.sees_prizes("cards")
    phone.tap_side(1)
    phone.sees_tokens("AS")
    phone.sees_points("+3", "+3", "+4")
    phone.save()
    phone.sees_totals(3, 3, 4)


def test_house_rules_and_a_new_tournament_survive(phone, server):
    phone.open_match(server.new_match(record()), "rules/")
    field(phone, "kasino-target").fill("31")
    survives(phone)
    phone.open("/tournaments/new/")
    field(phone, "name").fill("Kevätcup")
    phone.choose("Knockout")
    survives(phone)


def test_the_entrants_survive_also_from_their_preview(phone, server):
    phone.open(server.new_tournament(2) + "entrants/")
    phone.press("Add entrants")
    phone.page.locator("textarea").fill("Aino\nEero")
    survives(phone)
    phone.press("Check the list")
    phone.sees("Nothing is stored yet")
    phone.change_language("fi")
    expect(phone.page.locator("textarea:visible")).to_have_value("Aino\nEero")


def test_typed_names_keep_their_guard_and_untouched_ones_are_renewed(new_phone, server):
    links, phones = server.new_match(record()), [new_phone() for _ in range(3)]
    typing, idle, other = phones
    for phone in phones:
        phone.open_match(links, "players/")
    typing.page.get_by_role("textbox").first.fill("Anna")
    typing.page.get_by_role("combobox").first.select_option(index=1)
    other.page.get_by_role("textbox").last.fill("Ben")
    other.press("Save")
    other.page.check("[value=same]")
    other.press("Save")
    other.sees_totals(0, 0)

    survives(typing)
    typing.press("Save")
    typing.page.wait_for_load_state()
    assert server.state(links["key"])["record"]["sides"] == [["Aino"], ["Ben"]]
    idle.change_language("fi")
    expect(idle.page.get_by_role("textbox").last).to_have_value("Ben")
