"""Phones with each browser in them. Those that go through Selenium start in a `with` block."""

from contextlib import contextmanager
from functools import partial

from tests.phone.browsers.chromium import PHONE, lasting_chromium
from tests.phone.browsers.firefox import firefox
from tests.phone.browsers.relay import ORIGIN, relaying
from tests.phone.browsers.webkit import lasting_webkit, webkit
from tests.phone.phone import Phone
from tests.phone.playwright_engine import PlaywrightEngine
from tests.phone.webdriver_engine import WebDriverEngine

OTHER_BROWSERS = {"firefox": firefox, "webkit": webkit}
LASTING_BROWSERS = {"chromium": lasting_chromium, "webkit": lasting_webkit}


def chromium_phone(browser, origin, patience=15, **settings):
    """In a Chromium that Playwright has launched. `settings` are those of its contexts."""
    page = browser.new_context(**PHONE | settings).new_page()
    page.set_default_timeout(patience * 1000)
    engine = PlaywrightEngine(page, scripts=settings.get("java_script_enabled", True))
    return Phone(engine, origin, patience)


@contextmanager
def other_phone(name, folder, server):
    """It reaches `server` by plain http, and nothing else."""
    with relaying(server) as relay:
        launch = partial(OTHER_BROWSERS[name], proxy_port=relay.server_port)
        with Phone(WebDriverEngine(name, launch, folder, relay), ORIGIN) as phone:
            phone.open("/healthz")
            phone.resize(390, 664)
            yield phone


def lasting_phone(name, folder, home, launcher=(), light=False):
    """It can be restarted or killed, and finds its storage in `folder` again afterwards.

    A `light` one spares the processor. It compiles WebAssembly only once, the quick way, and its
    Chromium is the headless shell, which has the same engine and storage but builds no window.
    """
    launch = partial(LASTING_BROWSERS[name], launcher=launcher, light=light)
    return Phone(WebDriverEngine(name, launch, folder), home.removesuffix("/"))
