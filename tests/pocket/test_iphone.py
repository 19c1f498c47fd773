"""Chromium plays an iPhone, with one browser for Safari and another for the home-screen app."""

import pytest

from tests.phone.new import lasting_phone
from tests.records import TEN_NIL, record

pytestmark = pytest.mark.slow

CLIPBOARD = ["clipboardReadWrite", "clipboardSanitizedWrite"]


def as_an_iphone(phone, standalone):
    source = f"""
    Object.defineProperty(navigator, "standalone", {{ value: {str(standalone).lower()} }});
    Object.defineProperty(navigator, "maxTouchPoints", {{ value: 5 }});
    """
    phone.devtools("Page.addScriptToEvaluateOnNewDocument", source=source)
    phone.devtools("Browser.grantPermissions", permissions=CLIPBOARD)
    phone.devtools("Emulation.setFocusEmulationEnabled", enabled=True)
    phone.open()
    return phone


def test_safari_leads_to_the_home_screen_before_it_downloads_anything(host, tmp_path):
    with lasting_phone("chromium", tmp_path / "phone", host.url) as safari, host.serving():
        as_an_iphone(safari, standalone=False)
        safari.sees("First put it on the home screen")
        assert not [path for path, _ in host.sent if path.endswith("worker.js")]
        safari.press("Use it in this tab anyway")
        safari.wait_until_installed()
        safari.sees("Move to the home screen")
        assert "Ready to use" not in safari.texts("main")[0]


def test_matches_that_were_begun_in_a_tab_go_across_by_the_clipboard(new_phone):
    safari = as_an_iphone(new_phone(), standalone=False)
    key = safari.new_match(record(deals=[TEN_NIL]))
    safari.open_pad()
    safari.enter_pile(30, 8, "AS")  # and left unsaved
    safari.open()
    safari.press("Move to the home screen")
    safari.press("Copy my matches")
    safari.sees("Your matches are copied")
    copied = safari.run("return navigator.clipboard.readText()")

    app = as_an_iphone(new_phone(), standalone=True)
    app.press("Bring matches from Safari")
    for text, said in (
        ("A shopping list", "No matches were pasted"),
        (copied[:-40], "No matches were pasted"),
        (copied, "1 match was restored. 1 deal that is not scored yet came along."),
    ):
        app.reload()
        app.run("return navigator.clipboard.writeText(arguments[0])", text)
        app.press("Paste my matches")
        app.sees(said)
    app.carry_on(key)
    app.open_pad()
    app.save()
    app.sees_totals(14, 6)
