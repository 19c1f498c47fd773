"""A second phone gets everything that the first one has."""

import sqlite3
from contextlib import closing

import pytest

from tests.browser.screens import event
from tests.records import TEN_NIL, record


@pytest.fixture
def old(phone, server):
    """It has a match, a club and a tournament."""
    phone.open()
    club = {"name": "The Ahos", "members": [{"id": 1, "name": "Aino"}]}
    phone.open(f"/c/{server.api('POST', 'clubs', club)[1]['key']}/")
    phone.open(f"/t/{event(server, ['Aino', 'Eero'])}/")
    phone.open_match(server.new_match(record(deals=[TEN_NIL])))
    phone.from_home_menu("Your links")
    phone.sees("1 club, 1 tournament and 1 match")
    return phone


def show_code(phone):
    phone.press("Take them to another phone")
    phone.wait_for(".qr")
    return phone.texts(".typed-code")[0]


def type_code(phone, code):
    phone.open()
    phone.press("Bring your links")
    phone.type("[name=text]", code)
    phone.press("Go on")


def has_everything(phone):
    phone.sees("Now on this phone: 1 club, 1 tournament and 1 match.")
    for name, only_for_its_owner in (("The Ahos", "settings/"), ("Joulukasino", "links/")):
        phone.open()
        phone.press(name)
        assert phone.page.goto(phone.url + only_for_its_owner).status == 200
    phone.open()
    phone.press("Carry on")
    phone.enter_deal()
    phone.sees_totals(14, 6)


def has_nothing(phone):
    phone.sees("That code is mistyped, used or expired")
    phone.open()
    phone.sees("Bring your links")


def test_everything_moves_by_a_code_that_then_gives_nothing(old, new_phone):
    code, new, late = show_code(old), new_phone(), new_phone()
    in_the_qr_code = f"/links/use/?code={code.replace(' ', '')}"
    for phone in (new, late):
        phone.open(in_the_qr_code)
    new.press("Put them on this phone")
    has_everything(new)
    old.sees("The other phone has your links")
    assert not old.shows(".qr")
    late.press("Put them on this phone")
    has_nothing(late)


def test_an_expired_code_gives_nothing_and_a_new_one_can_be_typed(old, new_phone, server):
    code, new = show_code(old), new_phone()
    with closing(sqlite3.connect(server.log.parent / "kasino.sqlite3", timeout=30)) as database:
        database.execute(
            "UPDATE your_links_handover SET made_at = datetime(made_at, '-10 minutes')"
        )
        database.commit()
    old.sees("The code has expired")
    type_code(new, code)
    has_nothing(new)
    old.press("Show a new code")
    type_code(new, old.texts(".typed-code")[0].upper())
    new.press("Put them on this phone")
    has_everything(new)


def test_everything_moves_by_a_file(old, new_phone):
    with old.page.expect_download() as download:
        old.press("Save them as a file")
    new = new_phone()
    new.open()
    new.press("Bring your links")
    new.press("I have a file of links")
    new.page.set_input_files("[type=file]", download.value.path())
    new.press("Put them on this phone")
    has_everything(new)


def test_the_browser_would_add_a_club_to_the_home_screen_with_its_link(old):
    old.open()
    old.press("The Ahos")
    manifest = old.devtools("Page.getAppManifest")
    assert not manifest["errors"]
    assert manifest["manifest"]["startUrl"] == f"{old.url}?icon"
