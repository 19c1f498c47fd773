"""The requests of a championship hall."""

import asyncio
import gzip
import html
import itertools
import re
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from random import Random
from typing import NamedTuple

from benchmarks.browser import Browser, Door
from referee.games import GAMES

JOINS_PER_SECOND, RULINGS_PER_SECOND = 2, 1
READERS, ASKERS = 50, 8
SECONDS, WARM_UP = 60, 8
CHANGE_SECONDS = 10
"""How often the organiser changes something, so that the standings must be worked out anew."""

_POLL = re.compile(r'hx-get="([^"]+)" hx-trigger="poll"[^>]*data-live="([0-9.]+)"')
_OUTBOX = "X-Outbox: 1\r\n"
_POINT_CARDS = ["AS", "AH", "AD", "AC", "2S", "10D"]


class Scene(NamedTuple):
    keys: list[str]
    phones: int
    deals_per_second: float
    desk: str
    public: str
    pages: dict[str, str]
    """Each table's scoreboard by its key, the desk and the projector, as first drawn."""


class Crowd:
    def __init__(self, door: Door, scene: Scene) -> None:
        self.door, self.scene, self.random = door, scene, Random(1)
        self.times: defaultdict[str, list[float]] = defaultdict(list)
        self.errors: Counter[str] = Counter()
        self.saved: Counter[str] = Counter()
        self.unanswered: set[str] = set()
        """Tables whose Save got no reply, and may or may not have been stored."""

    async def play(self, *meanwhile: Callable[[], object]) -> None:
        """Each of `meanwhile` runs in a thread."""
        keys, phones, _, desk, public, pages = self.scene
        warning = {"action": "penalty", "points": 0, "reason": "Test"}
        self.began = time.perf_counter()
        await asyncio.gather(
            *(self.polling(pages[keys[n % len(keys)]], "a table's poll") for n in range(phones)),
            *map(self.scoring, keys),
            *(self.every(ASKERS / JOINS_PER_SECOND, self.join) for _ in range(ASKERS)),
            *(self.asking() for _ in range(ASKERS)),
            *(self.sending("standings", 15, public + "standings/") for _ in range(READERS)),
            self.polling(pages["projector"], "projector"),
            self.polling(pages["desk"], "desk"),
            self.sending("the organiser's change", CHANGE_SECONDS, desk + "entrants/1/", warning),
            *map(asyncio.to_thread, meanwhile),
        )

    async def every(self, seconds: float, act: Callable[[Browser], Awaitable[str]]) -> None:
        """Timed from when each request was due, so that a slow server cannot thin out its load."""
        browser, due = Browser(self.door), self.began + self.random.random() * seconds
        while due < self.began + WARM_UP + SECONDS:
            await asyncio.sleep(due - time.perf_counter())
            start = min(due, time.perf_counter())  # a timer may be a little early
            try:
                async with asyncio.timeout(30):
                    kind = await act(browser)
                if due > self.began + WARM_UP:
                    self.times[kind].append((time.perf_counter() - start) * 1000)
            except (OSError, EOFError, RuntimeError) as error:
                self.errors[repr(error)] += 1
                browser.close()
            due += seconds

    def polling(self, page: str, kind: str) -> Awaitable[None]:
        """At the address and the pace that the page itself gives."""
        address, seconds = _POLL.search(page).groups()
        address = html.unescape(address)

        async def poll(browser: Browser) -> str:
            nonlocal address
            if not (body := await browser.send(address)):
                return f"{kind}, unchanged"
            address = html.unescape(_POLL.search(gzip.decompress(body).decode())[1])
            return f"{kind}, redrawn"

        return self.every(float(seconds), poll)

    def scoring(self, key: str) -> Awaitable[None]:
        """The pad, six taps and Save. A request that fails is sent again."""
        taps = self._taps()
        step = self.random.randrange(steps := len(taps) + 2)

        async def tap(browser: Browser) -> str:
            nonlocal step, taps
            number = self.saved[key] + 1
            slip = {"token": f"{key}{number}", "seen": number, "kind": "piles", "side": 0}
            path = f"/m/{key}/deals/{number}/"
            if step == 0:
                kind, _ = "the pad", await browser.send(path + "enter/")
            elif step <= len(taps):
                kind, _ = "a preview", await browser.send(path + "preview/", slip | taps[step - 1])
            else:
                self.unanswered.add(key)
                await browser.send(path + "enter/", {**slip, **taps[-1], "version": 1}, _OUTBOX)
                self.unanswered.remove(key)
                self.saved[key], step, taps = number, 0, self._taps()
                return "saving a deal"
            step += 1
            return kind

        return self.every(len(self.scene.keys) / self.scene.deals_per_second / steps, tap)

    def _taps(self) -> list[dict]:
        cards = self.random.sample(_POINT_CARDS, 4)
        taps = [{"pile0-points": cards[:count]} for count in range(1, 5)]
        taps.append(taps[-1] | {"pile0-cards": self.random.randrange(20, 33)})
        return [*taps, taps[-1] | {"pile0-spades": self.random.randrange(4, 10)}]

    async def join(self, _: Browser) -> str:
        newcomer = Browser(self.door, new=True)
        try:
            await newcomer.send(f"/m/{self.random.choice(self.scene.keys)}/")
        finally:
            newcomer.close()
        return "a phone joins"

    def asking(self) -> Awaitable[None]:
        """The referee's page, and then a verdict after each of three taps."""
        pack, steps = GAMES["kasino"].rules({}, 2).pack, itertools.count(self.random.randrange(4))

        async def ask(browser: Browser) -> str:
            if not (step := next(steps) % 4):
                await browser.send("/ask/?game=kasino")
                return "the referee's page"
            play, *take = self.random.sample(list(pack), step + 1)
            path = f"/ask/?game=kasino&play={play}&take={','.join(take[1:])}&tap=card:{take[0]}"
            await browser.send(path, more_headers="HX-Request: true\r\n")
            return "a ruling"

        return self.every(ASKERS / RULINGS_PER_SECOND / 4, ask)

    def sending(
        self, kind: str, seconds: float, path: str, form: dict | None = None
    ) -> Awaitable[None]:
        async def send(browser: Browser) -> str:
            await browser.send(path, form)
            return kind

        return self.every(seconds, send)

    def all_times(self) -> list[float]:
        return [time for times in self.times.values() for time in times]
