"""Firefox, headless. Debian has no geckodriver, so Selenium speaks Marionette to it directly."""

import json
import socket
from contextlib import contextmanager

from selenium.webdriver import FirefoxOptions, Remote
from selenium.webdriver.remote.command import Command

from tests.phone.browsers.programs import find, listening
from tests.postgres import free_port

# Marionette has every WebDriver command, under a name of its own. Add those that a test needs.
COMMANDS = {
    Command.NEW_SESSION: "NewSession",
    Command.QUIT: "DeleteSession",
    Command.GET: "Navigate",
    Command.GET_CURRENT_URL: "GetCurrentURL",
    Command.GO_BACK: "Back",
    Command.REFRESH: "Refresh",
    Command.FIND_ELEMENT: "FindElement",
    Command.FIND_ELEMENTS: "FindElements",
    Command.SET_TIMEOUTS: "SetTimeouts",
    Command.CLEAR_ELEMENT: "ElementClear",
    Command.CLICK_ELEMENT: "ElementClick",
    Command.SEND_KEYS_TO_ELEMENT: "ElementSendKeys",
    Command.GET_ELEMENT_TEXT: "GetElementText",
    Command.IS_ELEMENT_ENABLED: "IsElementEnabled",
    Command.IS_ELEMENT_SELECTED: "IsElementSelected",
    Command.W3C_ACCEPT_ALERT: "AcceptAlert",
    Command.W3C_EXECUTE_SCRIPT: "ExecuteScript",
    Command.GET_WINDOW_RECT: "GetWindowRect",
    Command.SET_WINDOW_RECT: "SetWindowRect",
    Command.SCREENSHOT: "TakeScreenshot",
}

# Marionette switches off most of Firefox's own traffic, but only once it has started.
QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.startup.page": 0,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "dom.security.https_first": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.server": "",
}

# The toolbars would keep the window wider than a phone.
BARE_WINDOW = ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"


class Marionette:
    """Stands in for Selenium's connection to a driver. A message is its length, `:` and JSON."""

    def __init__(self, port):
        with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()  # its greeting

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            if not byte:
                raise ConnectionError("Firefox has gone.")
            length += byte
        return json.loads(self.stream.read(int(length)))

    def execute(self, command, parameters):
        if command == Command.NEW_SESSION or not parameters:
            parameters = {}
        if command == Command.SCREENSHOT:
            parameters = {"full": False}
        parameters.pop("sessionId", None)  # the connection is the session
        message = json.dumps([0, 1, f"WebDriver:{COMMANDS[command]}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            return {"status": 500, "value": json.dumps({"value": error})}
        return result if isinstance(result, dict) and "value" in result else {"value": result}

    def close(self):
        self.stream.close()


@contextmanager
def firefox(folder, proxy_port):
    program, port = find("firefox-esr", "firefox-esr", "firefox"), free_port()
    preferences = QUIET | {
        "intl.accept_languages": "en",
        "marionette.port": port,
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": proxy_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": proxy_port,
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
        "ui.useOverlayScrollbars": 1,
    }
    profile = folder / "profile"
    (profile / "chrome").mkdir(parents=True)
    (profile / "chrome/userChrome.css").write_text(BARE_WINDOW)
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    # A released Firefox ignores `services.settings.server` without the first of these.
    env = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    with listening(command, port, folder, **env) as process:
        yield Remote(Marionette(port), options=FirefoxOptions()), process
