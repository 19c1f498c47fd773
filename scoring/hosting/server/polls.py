"""Answering "nothing has changed" without the site, as that is most of what a hall asks.

Polls that arrive together share one query. Any other answer, and any failure, is left to the site.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, connection
from uvicorn._types import HTTPScope

from scoring.keys import KEY_PATTERN
from scoring.matches.pulses import pulses
from scoring.web.static_files import static_version

MOST_AT_ONCE = 200
_PATH, _SEEN = re.compile(f"/m/({KEY_PATTERN})/pulse/"), re.compile(rb"seen=([0-9]{1,9})&")


class Polls:
    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1)
        self.waiting: list[tuple[str, asyncio.Future[int | None]]] = []
        self.asking: asyncio.Task[None] | None = None

    async def unchanged(self, scope: HTTPScope) -> bool:
        path, seen = _PATH.fullmatch(scope["path"]), _SEEN.match(scope["query_string"])
        if not (path and seen and scope["method"] == "GET"):
            return False
        if f"&v={static_version()}&".encode() not in scope["query_string"]:
            return False  # the site tells a page from before an upgrade to load again
        self.waiting.append((path[1], pulse := asyncio.Future[int | None]()))
        if self.asking is None or self.asking.done():
            self.asking = asyncio.create_task(self._ask())
        return await pulse == int(seen[1])

    async def _ask(self) -> None:
        while batch := self.waiting[:MOST_AT_ONCE]:
            del self.waiting[:MOST_AT_ONCE]
            keys = {key for key, _ in batch}
            found = await asyncio.get_running_loop().run_in_executor(self.thread, _read, keys)
            for key, pulse in batch:
                if not pulse.done():
                    pulse.set_result(found.get(key))


def _read(keys: set[str]) -> dict[str, int]:
    try:
        return pulses(keys)
    except Error:
        connection.close()
        return {}
