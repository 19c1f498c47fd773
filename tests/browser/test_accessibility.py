from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults

from tests.browser.screens import LONG_NAMES, TOURS

LAYOUT_FAULTS = (Path(__file__).parent / "layout.js").read_text("utf-8")
NAMES = [part for pair in LONG_NAMES for name in pair for part in name.split("-")]
RUN_AXE = "return axe.run(arguments[0]).then(({ violations }) => ({ violations }))"

pytestmark = pytest.mark.slow


def run_axe(phone, options):
    """The library's own way loads axe anew for each screen, and also brings back what passed."""
    if not phone.run("return 'axe' in window"):
        phone.page.evaluate(AXE_SCRIPT)
    return AxeResults(phone.run(RUN_AXE, options))


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("tour", TOURS)
def test_axe_finds_nothing(new_phone, server, tour, scheme):
    phone = new_phone(color_scheme=scheme, reduced_motion="reduce")
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    for screen in tour(phone, server):
        # Tall enough that the dock covers nothing, so that axe can judge every colour and target.
        height = 664 + phone.overflow()[1]
        phone.resize(390, height)
        phone.resize(390, height + phone.overflow()[1])  # the referee's picture grows with it
        results = run_axe(phone, options)
        assert not results.violations_count, f"{screen}\n{results.generate_report()}"
        phone.resize(390, 664)


@pytest.mark.parametrize("language", ["en", "lt", "fi"])
@pytest.mark.parametrize("tour", TOURS)
def test_everything_fits_320_pixels(new_phone, server, tour, language):
    phone = new_phone(viewport={"width": 320, "height": 640}, locale=language)
    for screen in tour(phone, server):
        assert phone.overflow()[0] == 0, screen
        assert not phone.page.evaluate(LAYOUT_FAULTS, NAMES), screen


@pytest.mark.parametrize(
    ("width", "height", "text", "language"),
    [(360, 560, 16, "lt"), (390, 664, 32, "en"), (360, 560, 32, "fi")],
    ids=["a small phone", "text at 200%", "both"],
)
@pytest.mark.parametrize("tour", TOURS)
def test_all_can_be_reached_and_nothing_overlaps(
    new_phone, server, tour, width, height, text, language
):
    phone = new_phone(viewport={"width": width, "height": height}, locale=language)
    browser = phone.page.context.new_cdp_session(phone.page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    found = {}
    for screen in tour(phone, server):
        assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == f"{text}px"
        sideways = ["scrolls sideways"] * (phone.overflow()[0] > 0)
        if faults := sideways + phone.page.evaluate(LAYOUT_FAULTS, NAMES):
            found[screen] = faults
    assert not found
