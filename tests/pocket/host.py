"""A static host on loopback, which browsers trust as they do https."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from tests.postgres import free_port
from tests.servers import run

PATH = "kortos žaidimai/pocket"
"""Deep, and with what an address has to escape."""


def build(folder, **env):
    done = run(folder.parent, "pocket", folder, **env)
    assert done.returncode == 0, done.stderr
    return folder


class _Files(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # so that only the worker can keep a file
        super().end_headers()

    def copyfile(self, source, output):
        content = source.read()
        self.server.sent.append((self.path.split("?")[0], content))
        output.write(content)

    def log_message(self, *_):
        pass


class Host:
    def __init__(self, root, edition, port=None):
        self.root, self.port, self.server = root, port or free_port(), None
        self.folder = root / PATH
        self.url = f"http://127.0.0.1:{self.port}/{quote(PATH)}/"
        self.sent = []
        self.publish(edition)

    def publish(self, edition):
        self.edition = edition
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(edition, self.folder, copy_function=shutil.copyfile)

    @contextmanager
    def serving(self):
        handler = partial(_Files, directory=self.root)
        with ThreadingHTTPServer(("127.0.0.1", self.port), handler) as server:
            server.sent = self.sent
            threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
            try:
                yield
            finally:
                server.shutdown()
