"""Starting the Chromium that is installed, with a phone's screen."""

import os
import shutil
from contextlib import contextmanager

from selenium.webdriver import ChromeOptions

from tests.phone.browsers.programs import find, listening, remote
from tests.postgres import free_port

# The shell is quicker: the whole browser builds a window with an address bar for every phone.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
PLAIN_HOST = "kitchen.test"
"""Unlike localhost this is no secure context, just as on a real local network."""

PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}

# At each start, these would load pages of the browser's own for the address bar's suggestions.
UNUSED_FEATURES = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup")

# A test leaves a page so soon that optimising its scripts takes more time than it wins back.
NO_OPTIMISING = "--js-flags=--no-maglev --no-turbofan"


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(chromium, host=PLAIN_HOST, env=None, flags=()):
    """For Playwright."""
    rules = f"MAP {host} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return chromium.launch(
        executable_path=find_chromium(), args=[f"--host-resolver-rules={rules}", *flags], env=env
    )


@contextmanager
def lasting_chromium(folder, launcher=(), light=False):
    """For Selenium. It finds in `folder` what it stored there before."""
    port, options = free_port(), ChromeOptions()
    if light and (shell := shutil.which("chromium-headless-shell")):
        options.binary_location = shell
        options.set_capability("browserName", "chrome-headless-shell")
    else:
        options.binary_location = find("chromium", "chromium")
    flags = [
        *("--headless", f"--user-data-dir={folder}/profile", "--disable-component-update"),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        f"--disable-features={','.join(UNUSED_FEATURES)}",
        *["--no-sandbox"] * (os.geteuid() == 0),
        *["--js-flags=--liftoff-only"] * light,
    ]
    for flag in flags:
        options.add_argument(flag)
    screen = {"width": 390, "height": 664, "pixelRatio": 1, "touch": False}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": screen})
    driver = [*launcher, find("chromium-driver", "chromedriver"), f"--port={port}"]
    with listening(driver, port, folder, TMPDIR="/tmp") as process:  # a socket's path must be short
        browser = remote(port, options)
        # The headless shell has no preferences, in which the folder could be named.
        downloads = {"behavior": "allow", "downloadPath": f"{folder}/downloads"}
        devtools(browser, "Browser.setDownloadBehavior", downloads)
        yield browser, process


def devtools(browser, command, parameters):
    browser.command_executor.add_command("cdp", "POST", "/session/$sessionId/goog/cdp/execute")
    return browser.execute("cdp", {"cmd": command, "params": parameters})["value"]
