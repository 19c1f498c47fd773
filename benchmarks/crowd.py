"""The requests of a championship hall."""

import asyncio
import gzip
import html
import itertools
import re
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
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

Act = Callable[[Browser], AsyncIterator[str]]
"""Sends requests one after the other, and yields the kind of each once it is answered."""


class Scene(NamedTuple):
    keys: list[str]
    phones: int
    deals_per_second: float
    desk: str
    public: str
    pages: dict[str, str]
    """Each table's scoreboard by its key, the desk and the projector, as first drawn."""


class OpenPage:
    """It polls at the address and the pace that its latest drawing gives."""

    def __init__(self, page: str) -> None:
        self.show(page)

    def show(self, page: str) -> None:
        address, seconds = _POLL.search(page).groups()
        self.address, self.seconds = html.unescape(address), float(seconds)

    def receive(self, body: bytes) -> None:
        if body:
            self.show(gzip.decompress(body).decode())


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
        penalty, warning = desk + "entrants/1/penalty/", {"points": 0, "reason": "Test"}
        boards = [OpenPage(pages[keys[n % len(keys)]]) for n in range(phones)]
        self.began = time.perf_counter()
        await asyncio.gather(
            *(self.polling(board, "a table's poll") for board in boards),
            *map(self.scoring, keys, boards),  # the first phone at each table keeps the score
            *(self.every(ASKERS / JOINS_PER_SECOND, self.join) for _ in range(ASKERS)),
            *(self.asking() for _ in range(ASKERS)),
            *(self.sending("standings", 15, public + "standings/") for _ in range(READERS)),
            self.polling(OpenPage(pages["projector"]), "projector"),
            self.polling(OpenPage(pages["desk"]), "desk"),
            self.sending("the organiser's change", CHANGE_SECONDS, penalty, warning),
            *map(asyncio.to_thread, meanwhile),
        )

    async def every(self, seconds: float, act: Act) -> None:
        """Timed from when each request was due, so that a slow server cannot thin out its load."""
        browser, due = Browser(self.door), self.began + self.random.random() * seconds
        while due < self.began + WARM_UP + SECONDS:
            await asyncio.sleep(due - time.perf_counter())
            start = min(due, time.perf_counter())  # a timer may be a little early
            try:
                async with asyncio.timeout(30):
                    async for kind in act(browser):
                        answered = time.perf_counter()
                        if due > self.began + WARM_UP:
                            self.times[kind].append((answered - start) * 1000)
                        start = answered
            except (OSError, EOFError, RuntimeError) as error:
                self.errors[repr(error)] += 1
                browser.close()
            due += seconds

    def polling(self, page: OpenPage, kind: str) -> Awaitable[None]:
        async def poll(browser: Browser) -> AsyncIterator[str]:
            body = await browser.send(page.address)
            page.receive(body)
            yield f"{kind}, redrawn" if body else f"{kind}, unchanged"

        return self.every(page.seconds, poll)

    def scoring(self, key: str, board: OpenPage) -> Awaitable[None]:
        """By turns: the pad, and Save with the scoreboard after it. What fails is sent again."""
        pad_is_open = self.random.random() < 0.5
        pile = self._pile()

        async def score(browser: Browser) -> AsyncIterator[str]:
            nonlocal pad_is_open, pile
            number = self.saved[key] + 1
            path = f"/m/{key}/deals/{number}/"
            if not pad_is_open:
                await browser.send(path + "enter/")
                pad_is_open = True
                yield "the pad"
                return

            slip = {"token": f"{key}{number}", "version": 1, "seen": number}
            self.unanswered.add(key)
            await browser.send(path + "save/", slip | pile, _OUTBOX)
            self.unanswered.remove(key)
            self.saved[key] = number
            pad_is_open, pile = False, self._pile()
            yield "saving a deal"

            board.receive(await browser.send(f"/m/{key}/"))
            yield "the scoreboard after a deal"

        seconds_a_deal = len(self.scene.keys) / self.scene.deals_per_second
        return self.every(seconds_a_deal / 2, score)

    def _pile(self) -> dict:
        return {
            "kind": "piles",
            "side": 0,
            "pile0-given": "tokens",
            "pile0-points": self.random.sample(_POINT_CARDS, 4),
            "most-cards": self.random.randrange(2),
            "most-spades": self.random.randrange(2),
            "sweeps-0": self.random.randrange(2),
            "sweeps-1": 0,
        }

    async def join(self, _: Browser) -> AsyncIterator[str]:
        newcomer = Browser(self.door, new=True)
        try:
            await newcomer.send(f"/m/{self.random.choice(self.scene.keys)}/")
        finally:
            newcomer.close()
        yield "a phone joins"

    def asking(self) -> Awaitable[None]:
        """The referee's page, and then a verdict after each of three taps."""
        pack, steps = GAMES["kasino"].rules({}, 2).pack, itertools.count(self.random.randrange(4))

        async def ask(browser: Browser) -> AsyncIterator[str]:
            if not (step := next(steps) % 4):
                await browser.send("/ask/?game=kasino")
                yield "the referee's page"
                return
            play, *take = self.random.sample(list(pack), step + 1)
            path = f"/ask/?game=kasino&play={play}&take={','.join(take[1:])}&tap=card:{take[0]}"
            await browser.send(path, more_headers="HX-Request: true\r\n")
            yield "a ruling"

        return self.every(ASKERS / RULINGS_PER_SECOND / 4, ask)

    def sending(
        self, kind: str, seconds: float, path: str, form: dict | None = None
    ) -> Awaitable[None]:
        async def send(browser: Browser) -> AsyncIterator[str]:
            await browser.send(path, form)
            yield kind

        return self.every(seconds, send)

    def all_times(self) -> list[float]:
        return [time for times in self.times.values() for time in times]
