"""One of a walk's two players: their connection, and what their phone shows at rest."""

from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import Error

from tests.phone import match_screens
from tests.phone.waiting import NotYetError

LOOK = Path(match_screens.__file__).with_suffix(".js").read_text("utf-8")
WATCH = Path(__file__).with_name("watch.js").read_text("utf-8")
AT_REST = "return location.protocol === 'http:' ? atRest(arguments[0]) : null"
ERROR_PAGE = {"view": "elsewhere", "heading": "the browser's error page", "rows": []}


class Player:
    def __init__(self, name, phone, server, links):
        self.name, self.phone, self.server, self.links = name, phone, server, links
        self.connection = "online"
        self.delivered = set()
        phone.page.add_init_script(f"(() => {{ {LOOK} {WATCH} }})()")
        phone.page.on("dialog", lambda dialog: dialog.accept())
        phone.open_match(links)
        if "127.0.0.1" in phone.origin:
            phone.wait_for("html[data-kept]")
        self.look()

    def look(self):
        """Waits until the page has done all that it can, through any number of page loads."""
        seen = self.phone.eventually(lambda: self.phone.run(AT_REST, self.connection)) or ERROR_PAGE
        assert "restless" not in seen, f"The page does not come to rest: {seen}"
        self.screen = SimpleNamespace(**seen)
        self.taps_at_look = self.phone.taps
        return self.screen

    def glance(self):
        """Looking is slow, and within a step only a tap changes the page."""
        return self.screen if self.taps_at_look == self.phone.taps else self.look()

    def pick_up(self):
        """A screen that wakes asks for news. Otherwise they would come in the middle of a step."""
        with suppress(NotYetError):
            self.phone.run("document.dispatchEvent(new Event('visibilitychange'))")
        return self.look()

    def connect(self, connection):
        """`lossy` lets a slip reach the server, and loses the reply."""
        was = self.connection
        if was != "offline":
            self.phone.go_offline()
            self.connection = "offline"
            self.look()
        if was == "lossy":
            self.phone.get_replies_again()
        if connection == "lossy":
            # Once only, or the retries would change the match at moments that no seed decides.
            self.phone.lose_replies(self.server, self.delivered)
        if connection != "offline":
            self.phone.go_online()
        self.connection = connection

    def browser_back(self):
        self._may_fail(self.phone.back)

    def reload(self):
        self._may_fail(self.phone.reload)

    def reopen(self):
        self._may_fail(lambda: self.phone.open_match(self.links))

    def _may_fail(self, go):
        """The browser's own buttons can end on its error page, which no site can prevent."""
        try:
            go()
        except Error as error:
            if "net::ERR_" not in error.message and "interrupted" not in error.message:
                raise
            if "ERR_ABORTED" not in error.message and "interrupted" not in error.message:
                self.phone.page.wait_for_function("location.protocol !== 'http:'")
