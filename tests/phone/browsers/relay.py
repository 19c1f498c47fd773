"""The phone's only way out: a proxy on loopback that leads to one server, and can be cut.

It also gives that server a name that is no secure context, just as on a real local network.
"""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.phone.browsers.chromium import PLAIN_HOST

ORIGIN = f"http://{PLAIN_HOST}"
HOP_BY_HOP = {"connection", "keep-alive", "proxy-connection", "transfer-encoding"}


def end_to_end(headers):
    return [(name, value) for name, value in headers.items() if name.lower() not in HOP_BY_HOP]


class Relay(ThreadingHTTPServer):
    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Forwarder)
        self.site = site
        self.cut = False
        self.refused = []


class Forwarder(BaseHTTPRequestHandler):
    def forward(self):
        relay = self.server
        if not self.path.startswith(f"{ORIGIN}/"):
            relay.refused.append(self.path)
            return
        if relay.cut:
            return  # hangs up, because an error page would be an answer
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        response, content = relay.site.exchange(
            self.command, self.path.removeprefix(ORIGIN), body, dict(end_to_end(self.headers))
        )
        self.send_response_only(response.status)
        for name, value in end_to_end(response.headers):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_CONNECT = do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = forward

    def handle(self):
        with suppress(ConnectionError):  # a browser drops the requests of a page that it leaves
            super().handle()


@contextmanager
def relaying(site):
    with Relay(site) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield relay
        finally:
            relay.shutdown()
