"""What a player can do with a phone, on any page and in any browser."""

import os
import re
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import parse_qs

from tests.phone.match_screens import MatchScreens
from tests.phone.pad_screen import PadScreen
from tests.phone.pocket_app import PocketApp
from tests.phone.thumb import target
from tests.phone.waiting import eventually

TEXTS = """
if (document.readyState !== "complete") return null;
return [...document.querySelectorAll(arguments[0])]
  .filter((part) => part.checkVisibility({ visibilityProperty: true }))
  .map((part) => part.innerText.replace(/\\s+/g, " ").trim())
  .map((text) => text.replace(/ ([,.:])/g, "$1")); // innerText ends a line after a name in a box
"""
HAS = "return document.readyState === 'complete' && Boolean(document.querySelector(arguments[0]))"
PAGE_SIZE = "return [document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
SLIP_REQUESTS = re.compile(r"/m/\w+/(withdraw|deals/\d+/save)/$")


class Phone(MatchScreens, PadScreen, PocketApp):
    """Taps and checks wait for the page, for at most `patience` seconds.

    `origin` is the address of the home page, without its last slash.
    """

    def __init__(self, engine, origin, patience=20):
        self.engine = engine
        self.origin = origin
        self.patience = patience
        self.taps = 0

    @property
    def page(self):
        """Playwright's own page, for routes, clocks and axe. The other engine has none."""
        return self.engine.page

    def eventually(self, check):
        return eventually(check, self.patience)

    def run(self, script, *arguments):
        """Runs the body of a JavaScript function in the page, and gives what it returns."""
        return self.engine.run(script, *arguments)

    # Going to a page

    def open(self, path="/"):
        """Takes a path on the site, or a whole address."""
        self.engine.open(self.origin + path if path.startswith("/") else path)

    def open_match(self, links, path=""):
        self.open(f"/m/{links['key']}/{path}")

    def reload(self):
        self.engine.reload()

    def back(self):
        self.engine.back()

    def new_tab(self):
        """Goes on in a new tab. Gives the old one, for `switch_to`."""
        old = self.engine.tab
        self.engine.new_tab()
        return old

    def switch_to(self, tab):
        self.engine.switch_to(tab)

    @property
    def url(self):
        return self.engine.url

    @property
    def key(self):
        """Of the match that is open."""
        return self.eventually(self._key_in_address)

    def _key_in_address(self):
        found = re.search(r"/m/(\w+)/", self.url)
        assert found, f"No match is open at {self.url}"
        return found[1]

    # Tapping and typing. What is hidden, disabled or covered cannot be tapped.

    def tap(self, *selectors):
        """For each selector in turn, taps the first element that can be used."""
        for selector in selectors:
            self._tap(target(selector))

    def press(self, name, among="a[href], button, summary", exact=False):
        """Taps the one link, button or fold that has these words in its name."""
        self._tap(target(among, name, exact))

    def choose(self, name):
        self.press(name, among="[type=radio], [type=checkbox]")

    def tap_cards(self, codes):
        """On a grid of the whole pack."""
        for code in codes.split():
            self.tap(f"[type=checkbox][value='{code}']")

    def _tap(self, wanted):
        self.eventually(lambda: self.engine.tap(wanted))
        self.taps += 1
        self.wait_for("html")  # if the tap led to another page

    def touch(self, locator):
        """A real touch on a Playwright locator, with its pointer events. Slower than `tap`."""
        self.wait_for("html")
        locator.tap()
        self.taps += 1

    def type(self, selector, text):
        """Replaces what the field holds."""
        self.eventually(lambda: self.engine.type(target(selector), str(text)))

    # Looking

    def texts(self, selector):
        """Of the elements that are shown now."""

        def read():
            texts = self.run(TEXTS, selector)
            assert texts is not None, "The page is still loading."
            return texts

        return self.eventually(read)

    def shows(self, selector):
        return bool(self.texts(selector))

    def wait_for(self, selector):
        """Until the page has loaded and holds such an element, shown or not."""

        def check():
            assert self.run(HAS, selector), f"The page has no {selector}"

        self.eventually(check)

    def sees(self, text, within="body"):
        def check():
            shown = " ".join(self.texts(within))
            assert text in shown, f"{text!r} is not in {shown!r}"

        self.eventually(check)

    def sees_exactly(self, selector, texts):
        def check():
            shown = self.texts(selector)
            assert shown == [str(text) for text in texts], f"{selector} shows {shown}, not {texts}"

        self.eventually(check)

    def overflow(self):
        """How far the page can be scrolled, sideways and down."""
        screen_width, screen_height = self.engine.size
        width, height = self.run(PAGE_SIZE)
        return width - screen_width, height - screen_height

    def resize(self, width, height):
        self.engine.resize(width, height)

    def screenshot(self, name):
        """Saved only if KASINO_TEST_SCREENSHOTS names a folder."""
        if folder := os.environ.get("KASINO_TEST_SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            self.engine.screenshot(Path(folder) / f"{self.engine.name}-{name}.png")

    # The connection

    def go_offline(self):
        self.engine.set_offline(True)

    def go_online(self):
        self.engine.set_offline(False)

    @contextmanager
    def offline(self):
        self.go_offline()
        try:
            yield
        finally:
            self.go_online()

    def lose_replies(self, server, delivered=None):
        """Slips reach the server, but its replies are lost. Playwright only.

        Given a set `delivered`, it notes each version of a slip there, and drops the retries.
        """

        def deliver(address, body, headers):
            if delivered is not None:
                fields = parse_qs(body)
                version = (*fields["token"], *fields["version"])
                if version in delivered:
                    return
                delivered.add(version)
            needed = {name: headers[name] for name in ("cookie", "content-type", "x-outbox")}
            server.request("POST", address.removeprefix(self.origin), body, needed)

        self.engine.intercept(SLIP_REQUESTS, deliver)

    def get_replies_again(self):
        self.engine.stop_intercepting()

    # The browser itself. Only the WebDriver engine can start, end and download.

    def __enter__(self):
        self.engine.start()
        return self

    def __exit__(self, *_):
        self.engine.stop()

    def restart(self):
        self.engine.stop()
        self.engine.start()

    def kill(self):
        """As when the system needs the memory: the browser gets no time to finish anything."""
        self.engine.kill()
        self.engine.start()

    def devtools(self, command, **parameters):
        """Chromium only."""
        return self.engine.devtools(command, **parameters)

    def download(self, selector):
        """Taps, and gives the path of the file that arrives."""
        self.tap(selector)

        def arrived():
            time.sleep(0.2)
            new = set(self.engine.downloads.iterdir())
            assert len(new) == 1
            file = new.pop()
            assert file.suffix in (".json", ".csv", ".xlsx", ".sqlite3")
            assert file.stat().st_size
            return file

        # It is moved away, or the next download of the same name would overwrite it.
        file = self.eventually(arrived)
        return file.rename(Path(mkdtemp(dir=self.engine.downloads.parent)) / file.name)
