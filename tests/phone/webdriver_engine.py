"""Any browser through Selenium. Playwright cannot steer Debian's Firefox or WebKitGTK."""

import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
from selenium.common import (
    ElementClickInterceptedException,
    JavascriptException,
    StaleElementReferenceException,
    WebDriverException,
)

from tests.phone.browsers import chromium
from tests.phone.browsers.programs import wait_until_ended
from tests.phone.thumb import AIM, check_aim
from tests.phone.waiting import NotYetError, eventually

DOUBLE_TAP = 0.5
"""The pad ignores a second tap that comes sooner, and no thumb is as quick as a test."""


@contextmanager
def page_may_change():
    try:
        yield
    except (
        ElementClickInterceptedException,
        JavascriptException,
        StaleElementReferenceException,
    ) as error:
        raise NotYetError(error.msg) from error
    except WebDriverException as error:
        if "navigat" not in str(error.msg).lower() and "context" not in str(error.msg):
            raise
        raise NotYetError(error.msg) from error


class WebDriverEngine:
    """`launch(folder)` starts the browser, which keeps its files in that folder.

    Only a browser that goes through a `relay` can be taken offline.
    """

    def __init__(self, name, launch, folder, relay=None):
        self.name, self.launch, self.folder, self.relay = name, launch, folder, relay
        self.downloads = folder / "downloads"
        self.downloads.mkdir(parents=True, exist_ok=True)
        self.running = ExitStack()
        self.tapped_at = {}

    def start(self):
        self.browser, self.driver = self.running.enter_context(self.launch(self.folder))
        self.browser.set_script_timeout(100)

    def stop(self):
        started = self._processes()
        with suppress(WebDriverException):
            self.browser.quit()
        self.running.close()
        wait_until_ended(started)

    def kill(self):
        for process in self._processes():
            with suppress(psutil.NoSuchProcess):
                if process.name() not in ("Xvfb", "WebKitWebDriver"):
                    process.kill()
        self.running.close()

    def _processes(self):
        return psutil.Process(self.driver.pid).children(recursive=True)

    @property
    def url(self):
        return self.browser.current_url

    @property
    def size(self):
        return tuple(self.run("return [innerWidth, innerHeight]"))

    def resize(self, width, height):
        """Sizes the page, and not the window around it."""

        def fit():
            page_width, page_height = self.size
            window = self.browser.get_window_rect()
            self.browser.set_window_rect(
                width=window["width"] + width - page_width,
                height=window["height"] + height - page_height,
            )
            time.sleep(0.2)
            assert self.size == (width, height), self.size

        eventually(fit, patience=20)

    def open(self, address):
        self.browser.get(address)

    def reload(self):
        self.browser.refresh()

    def back(self):
        self.browser.back()

    def new_tab(self):
        self.browser.switch_to.new_window("window")

    @property
    def tab(self):
        return self.browser.current_window_handle

    def switch_to(self, tab):
        self.browser.switch_to.window(tab)

    def run(self, script, *arguments):
        with page_may_change():
            return self.browser.execute_script(script, *arguments)

    def tap(self, target):
        with page_may_change():
            element = self._element(target)
            since = time.monotonic() - self.tapped_at.get(element.id, 0)
            time.sleep(max(0, DOUBLE_TAP - since))
            element.click()
            self.tapped_at[element.id] = time.monotonic()

    def type(self, target, text):
        with page_may_change():
            field = self._element(target)
            if self.run("return arguments[0].value", field):
                field.clear()
            field.send_keys(text)

    def _element(self, target):
        found = self.run(AIM, target)
        check_aim(target, found)
        return found

    def set_offline(self, offline):
        """As when the Wi-Fi is out of reach: requests fail, but `navigator.onLine` stays true."""
        self.relay.cut = offline

    def devtools(self, command, **parameters):
        return chromium.devtools(self.browser, command, parameters)

    def screenshot(self, path):
        time.sleep(0.5)  # WebKit gives the last frame that it painted
        self.browser.save_screenshot(path)
