"""The real Caddy with deploy/Caddyfile, on loopback, with https from its local authority."""

import os
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from tests.postgres import free_port
from tests.servers import Server

DEPLOY = Path(__file__).parents[1] / "deploy"
HOST = "cards.test"


@dataclass
class Proxy(Server):
    plain_port: int
    authority: Path
    source: str = "127.0.0.1"

    @property
    def url(self):
        return origin(self.port)

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.authority)

    def connect(self):
        trust, connection = self.trust, HTTPConnection(HOST, self.port)
        plain = socket.create_connection(("127.0.0.1", self.port), 60, (self.source, 0))
        connection.sock = trust.wrap_socket(plain, server_hostname=HOST)
        return connection

    def exchange(self, method, path, body=None, headers=None):
        return super().exchange(method, path, body, {"Origin": self.url, **(headers or {})})


def origin(port):
    return f"https://{HOST}:{port}"


@contextmanager
def caddy(folder, port, *server_ports):
    folder, plain_port = Path(folder), free_port()
    local = [
        *("admin off", "default_bind 127.0.0.1", "local_certs", "skip_install_trust"),
        *(f"http_port {plain_port}", f"https_port {port}"),
    ]
    (folder / "Caddyfile").write_text(
        (DEPLOY / "Caddyfile")
        .read_text()
        .replace("{", "\n".join(["{", *local]), 1)
        .replace("#health", "health" if server_ports[1:] else "#health")
        .replace("cards.example.org", HOST)
        .replace("127.0.0.1:8000", " ".join(f"127.0.0.1:{one}" for one in server_ports))
    )
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (log := folder / "caddy.log").open("w") as output:
        process = subprocess.Popen(
            ["caddy", "run"], cwd=folder, env=os.environ | homes, stdout=output, stderr=output
        )
    proxy = Proxy(port, process, log, plain_port, folder / "caddy/pki/authorities/local/root.crt")
    try:
        for _ in range(300):
            assert process.poll() is None, log.read_text()
            with suppress(OSError):
                proxy.connect().close()
                break
            time.sleep(0.1)
        yield proxy
    finally:
        process.kill()
        process.wait(30)
