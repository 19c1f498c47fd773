"""The pocket edition has no server that a test could ask, so the phone asks its own worker."""

import json
from contextlib import contextmanager
from secrets import token_hex

from tests.phone.waiting import eventually

FETCH = """
const [address, method] = arguments;
return fetch(address, { method }).then(async (reply) => [reply.status, await reply.text()]);
"""
IMPORT = """
const [address, record, token] = arguments;
const body = new FormData();
body.set("file", new Blob([record]), "match.json");
body.set("token", token);
return fetch(address, { method: "POST", body }).then((reply) => reply.url);
"""


class PocketApp:
    """A part of `Phone`."""

    def install(self):
        self.open()
        self.wait_until_installed()

    def wait_until_installed(self):
        def ended():
            assert self.is_at_home() or self.shows("[role=alert]"), "It is still installing."

        eventually(ended, patience=120)
        assert self.is_at_home(), self.texts("body")

    def fetch(self, path, method="GET"):
        """Gives the status and the text."""
        return tuple(self.run(FETCH, self.origin + path, method))

    def record(self, key):
        status, text = self.fetch(f"/m/{key}/record.json")
        assert status == 200, text
        return json.loads(text)

    def import_match(self, record):
        """Gives the address of its scoreboard."""
        return self.run(IMPORT, f"{self.origin}/import/", json.dumps(record), token_hex(16))

    def new_match(self, record):
        """Imports it, opens its scoreboard, and gives its key."""
        self.open(self.import_match(record))
        return self.key

    def restore(self, file):
        self.open("/backups/")
        self.type("[type=file]", file)
        self.tap("main form button")
        self.wait_for("body.home, [aria-invalid], .notice--error")

    def stop_worker(self):
        """WebKit has no way to ask for that, so there the whole browser goes."""
        if self.engine.name == "webkit":
            self.kill()
        else:
            self.devtools("ServiceWorker.enable")
            self.devtools("ServiceWorker.stopAllWorkers")

    @contextmanager
    def disk_full(self):
        """Chromium reckons its room at the start. WebKitGTK's quota let IndexedDB write on."""
        self.restart()
        host = "/".join(self.origin.split("/")[:3])
        self.devtools("Storage.overrideQuotaForOrigin", origin=host, quotaSize=1)
        yield
        self.restart()
