"""WebKitGTK on a virtual screen: the nearest thing to an iPhone that runs on Linux.

The driver's own browser always opens a private window. `webkit_window.py` is one that remembers.
"""

import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from selenium.webdriver import WebKitGTKOptions

from tests.phone.browsers.programs import find, listening, remote
from tests.postgres import free_port

# The toolbar's buttons would keep the window wider than a phone.
SLIM_TOOLBAR = "button, entry { min-width: 0; margin: 0; border: 0; padding: 0 }"
# A virtual screen has no graphics card, and imitating one is slower than doing without.
PLAIN_PAINTING = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
SYSTEM_PYTHON = "/usr/bin/python3"
BINDINGS = "import gi; gi.require_version('WebKit2', '4.1')"


def webkit(folder, proxy_port):
    (folder / ".config/gtk-3.0").mkdir(parents=True)
    (folder / ".config/gtk-3.0/gtk.css").write_text(SLIM_TOOLBAR)
    options = WebKitGTKOptions()
    proxy = f"127.0.0.1:{proxy_port}"
    options.set_capability("proxy", {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy})
    return _driven(folder, options)


def lasting_webkit(folder, launcher=(), light=False):
    """It finds in `folder` what it stored there before."""
    options = WebKitGTKOptions()
    options.binary_location = SYSTEM_PYTHON
    for argument in (Path(__file__).with_name("webkit_window.py"), folder):
        options.add_argument(str(argument))
    if not _has_bindings():
        pytest.skip("This test needs Debian's packages python3-gi and gir1.2-webkit2-4.1.")
    return _driven(folder, options, launcher, JSC_useOMGJIT=str(int(not light)))


@cache
def _has_bindings():
    return subprocess.run([SYSTEM_PYTHON, "-c", BINDINGS], capture_output=True).returncode == 0


@contextmanager
def _driven(folder, options, launcher=(), **env):
    port = free_port()
    driver = [find("webkit2gtk-driver", "WebKitWebDriver"), f"--port={port}", "--host=127.0.0.1"]
    find("xauth", "xauth")
    screen = [find("xvfb", "xvfb-run"), "--auto-servernum"]
    env |= {"GDK_BACKEND": "x11", "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1", **PLAIN_PAINTING}
    with listening([*screen, *launcher, *driver], port, folder, **env) as process:
        yield remote(port, options), process
