"""A championship hall against the real `serve`. The load runs on the same cores as the server."""

import asyncio
import gzip
import html
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from benchmarks.site import running_site, stored_swiss
from benchmarks.timing import report, verdict
from tests.servers import FORM_HEADERS, Server, serving

TABLES, PHONES, READERS = 256, 1000, 50
DEALS_PER_SECOND = 20
SECONDS, WARM_UP = 60, 8
CHANGE_SECONDS = 10
"""How often the organiser changes something, so that the standings must be worked out anew."""

_HEADERS = "".join(f"{name}: {value}\r\n" for name, value in FORM_HEADERS.items())
_POLL = re.compile(r'hx-get="([^"]+)" hx-trigger="poll"[^>]*data-live="([0-9.]+)"')


class Hall:
    def __init__(self, port: int) -> None:
        self.port, self.random, self.began = port, Random(1), time.perf_counter()
        self.times: defaultdict[str, list[float]] = defaultdict(list)
        self.errors: Counter[str] = Counter()
        self.saved: Counter[str] = Counter()

    async def every(self, seconds: float, act: Callable[["Browser"], Awaitable[str]]) -> None:
        """Timed from when each request was due, so that a slow server cannot thin out its load."""
        browser, due = Browser(self.port), self.began + self.random.random() * seconds
        while due < self.began + WARM_UP + SECONDS:
            await asyncio.sleep(due - time.perf_counter())
            try:
                kind = await asyncio.wait_for(act(browser), 30)
                if due > self.began + WARM_UP:
                    self.times[kind].append((time.perf_counter() - due) * 1000)
            except (OSError, EOFError, RuntimeError) as error:
                self.errors[repr(error)] += 1
                browser = Browser(self.port)
            due += seconds

    def polling(self, page: str, kind: str) -> Awaitable[None]:
        """At the address and the pace that the page itself gives."""
        address, seconds = _POLL.search(page).groups()

        async def poll(browser: Browser) -> str:
            nonlocal address
            if not (body := await browser.send(html.unescape(address))):
                return f"{kind}, unchanged"
            address = _POLL.search(gzip.decompress(body).decode())[1]
            return f"{kind}, redrawn"

        return self.every(float(seconds), poll)

    def scoring(self, key: str) -> Awaitable[None]:
        async def save(browser: Browser) -> str:
            number = self.saved[key] + 1
            pile = {"pile0-cards": 20 + number % 9, "pile0-spades": 6, "pile0-points": "AS"}
            await browser.send(f"/m/{key}/deals/{number}/enter/", {"token": number, **pile})
            self.saved[key] = number
            return "saving a deal"

        return self.every(TABLES / DEALS_PER_SECOND, save)

    def sending(
        self, kind: str, seconds: float, path: str, form: dict | None = None
    ) -> Awaitable[None]:
        async def send(browser: Browser) -> str:
            await browser.send(path, form)
            return kind

        return self.every(seconds, send)


class Browser:
    """One kept-alive connection. Hand-made, because a client library would outweigh the server."""

    def __init__(self, port: int) -> None:
        self.port, self.streams = port, None

    async def send(self, path: str, form: dict | None = None) -> bytes:
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = urlencode(form or {})
        method = "GET" if form is None else "POST"
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{_HEADERS}Accept-Encoding: gzip\r\n"
            f"X-Outbox: 1\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head, re.IGNORECASE)
        if int(head[9:12]) >= 400:
            raise RuntimeError(head[9:12].decode())
        return await reader.readexactly(int(length[1])) if length and head[9:12] != b"204" else b""


def megabytes(server: Server) -> float:
    """The proportional set size of the server and its workers. Linux only."""
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (
                int((process / "stat").read_text().rpartition(")")[2].split()[3])
                == server.process.pid
            ):
                total += int(re.search(r"Pss: +(\d+)", (process / "smaps_rollup").read_text())[1])
    return total / 1000


async def run(
    server: Server, keys: list[str], pages: dict[str, str], desk: str, public: str
) -> Hall:
    hall = Hall(server.port)
    warning = {"action": "penalty", "points": 0, "reason": "Test"}
    await asyncio.gather(
        *(hall.polling(pages[keys[n % TABLES]], "a table's poll") for n in range(PHONES)),
        *map(hall.scoring, keys),
        *(hall.sending("standings", 15, public + "standings/") for _ in range(READERS)),
        hall.polling(pages["projector"], "projector"),
        hall.polling(pages["desk"], "desk"),
        hall.sending("the organiser's change", CHANGE_SECONDS, desk + "entrants/1/", warning),
    )
    return hall


def main() -> None:
    with running_site() as server:
        from django.db import connection

        tournament = stored_swiss(2 * TABLES, played=4)
        desk, public = f"/t/{tournament.key}/", f"/t/{tournament.public_key}/"
        server.post(desk + "rounds/5/draw/")
        server.post(desk + "rounds/5/publish/")
        keys = server.table_keys(desk, 5)
        pages = {key: server.page(f"/m/{key}/") for key in keys}
        pages |= {"projector": server.page(public + "projector/"), "desk": server.page(desk)}
        hall = asyncio.run(run(server, keys, pages, desk, public))
        print(f"On {connection.display_name}, {SECONDS} s:")
        summarise(hall)
        for kind, times in sorted(hall.times.items()):
            report(f"  {kind} ({len(times)})", times)
        stored = {key: len(server.state(key)["record"]["deals"]) for key in keys}
        print(f"  deals acknowledged: {hall.saved.total()}; stored once: {stored == hall.saved}")
        print(f"  memory afterwards: {megabytes(server):.0f} MB", verdict(megabytes(server), 400))

    bare = [sys.executable, "-m", "benchmarks.bare"]
    with tempfile.TemporaryDirectory() as folder, serving(folder, bare) as server:
        print("A bare view under the same requests:")
        summarise(asyncio.run(run(server, keys, pages, desk, public)))
        print(f"  memory afterwards: {megabytes(server):.0f} MB")


def summarise(hall: Hall) -> None:
    times = [time for times in hall.times.values() for time in times]
    report(f"  all {len(times) / SECONDS:.0f} requests a second", times, goal=150)
    print(f"  errors: {dict(hall.errors) or 'none'}")


if __name__ == "__main__":
    main()
