"""Starting the Chromium that is installed, with a phone's screen."""

import os
import shutil

# The shell is quicker: the whole browser builds a window with an address bar for every phone.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
PLAIN_HOST = "kitchen.test"
"""Unlike localhost this is no secure context, just as on a real local network."""

PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(chromium, host=PLAIN_HOST, env=None):
    rules = f"MAP {host} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return chromium.launch(
        executable_path=find_chromium(), args=[f"--host-resolver-rules={rules}"], env=env
    )
