"""The threads of one worker. Python threads that compute together only slow each other.

So one does the work, deals first, and the others step in only while it is held up.
"""

import asyncio
import itertools
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, PriorityQueue
from typing import Any, TypeVar

T = TypeVar("T")

HELD_UP_SECONDS = 0.03


class Lane:
    def __init__(self, threads: int) -> None:
        self.main, self.spare = ThreadPoolExecutor(1), ThreadPoolExecutor(threads - 1)
        self.waiting = PriorityQueue[tuple[bool, int, Callable[[], Any], Future[Any]]]()
        self.tickets = itertools.count()
        self.busy_since: float | None = None
        self.watching = False

    async def run(self, job: Callable[[], T], first: bool = False) -> T:
        self.waiting.put((not first, next(self.tickets), job, outcome := Future[T]()))
        self.main.submit(self._work)
        if not self.watching:
            self._watch()
        return await asyncio.wrap_future(outcome)

    def _watch(self) -> None:
        self.watching = not self.waiting.empty()
        if self.watching:
            if self._held_up():
                self.spare.submit(self._step_in)
            asyncio.get_running_loop().call_later(HELD_UP_SECONDS / 2, self._watch)

    def _held_up(self) -> bool:
        since = self.busy_since
        return since is not None and time.monotonic() - since > HELD_UP_SECONDS

    def _work(self) -> None:
        self.busy_since = time.monotonic()
        self._do_next()
        self.busy_since = None

    def _step_in(self) -> None:
        while self._held_up() and not self.waiting.empty():
            self._do_next()

    def _do_next(self) -> None:
        with suppress(Empty):  # another thread has taken it
            *_, job, outcome = self.waiting.get_nowait()
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job())
                except BaseException as error:
                    outcome.set_exception(error)
