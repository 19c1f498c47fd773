"""Chromium, through Playwright."""

from contextlib import contextmanager, suppress

from playwright.sync_api import Error

from tests.phone.thumb import AIM, THUMB, check_aim
from tests.phone.waiting import NotYetError

# Playwright's own tap waits for several frames, and takes ten times as long.
QUICK_TAP = f"""{THUMB}
const spot = aim(arguments[0]);
if (typeof spot === "string") return spot;
const control = spot.closest("a, button, input, select, summary, textarea");
(control ?? spot.closest("label")?.control)?.focus({{ preventScroll: true }});
spot.dispatchEvent(new MouseEvent("click", {{ bubbles: true, cancelable: true, view: window }}));
"""
NEXT_TASK = "return new Promise((resolve) => setTimeout(resolve))"


def as_function(script):
    return f"(given) => (function () {{ {script} }})(...given)"


@contextmanager
def page_may_change():
    try:
        yield
    except Error as error:
        if "navigat" not in error.message and "not attached" not in error.message:
            raise
        raise NotYetError(error.message) from error


class PlaywrightEngine:
    name = "chromium"

    def __init__(self, page, scripts=True):
        self.page = page
        self.scripts = scripts

    @property
    def url(self):
        return self.page.url

    @property
    def size(self):
        return self.page.viewport_size["width"], self.page.viewport_size["height"]

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def open(self, address):
        self.page.goto(address)

    def reload(self):
        self.page.reload()

    def back(self):
        self.page.go_back()

    def new_tab(self):
        self.page = self.page.context.new_page()

    @property
    def tab(self):
        return self.page

    def switch_to(self, tab):
        self.page = tab

    def run(self, script, *arguments):
        with page_may_change():
            return self.page.evaluate(as_function(script), list(arguments))

    def tap(self, target):
        if not self.scripts:  # such a page runs no timer, which the quick tap waits for
            with page_may_change():
                self._element(target).tap()
            return
        check_aim(target, self.run(QUICK_TAP, target))
        # A form is sent one task later. From then on, Chromium holds back
        # our scripts until the next page has come, so none can act on the old one.
        with suppress(NotYetError):
            self.run(NEXT_TASK)

    def type(self, target, text):
        with page_may_change():
            element = self._element(target)
            if element.get_attribute("type") == "file":
                element.set_input_files(text)
            else:
                element.fill(text)

    def _element(self, target):
        found = self.page.evaluate_handle(as_function(AIM), [target])
        element = found.as_element()
        check_aim(target, element or found.json_value())
        return element

    def set_offline(self, offline):
        self.page.context.set_offline(offline)

    def intercept(self, addresses, deliver):
        """A script's request is handed to `deliver`, and the script gets no reply."""

        def handle(route):
            request = route.request
            if request.is_navigation_request():
                route.continue_()
            else:
                deliver(request.url, request.post_data, request.all_headers())
                route.abort()

        self.page.route(addresses, handle)

    def stop_intercepting(self):
        self.page.unroute_all(behavior="wait")  # or a request that is being delivered gets through

    def devtools(self, command, **parameters):
        return self.page.context.new_cdp_session(self.page).send(command, parameters)

    def screenshot(self, path):
        self.page.screenshot(path=path)
