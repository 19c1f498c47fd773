"""Between the connections and the site. No thread ever waits for a phone.

A request is read whole before the site sees it, and its reply is sent after the site has let go.
"""

import asyncio
import logging
from collections import defaultdict
from contextlib import closing
from functools import partial
from typing import Any

from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope

from scoring.hosting.server import lifetime
from scoring.hosting.server.exchanges import Body, Reply, answer, environ_of
from scoring.hosting.server.lane import Lane
from scoring.hosting.server.polls import Polls
from scoring.web import body_limits, long_work
from scoring.web.errors import API_PREFIX

PIECE = 64 * 1024
_UNCHANGED = [(b"cache-control", b"private, no-cache")]


class Gateway:
    def __init__(self, threads: int) -> None:
        self.lane = Lane(threads)
        self.polls = Polls()
        self.long_jobs = defaultdict[str, asyncio.Lock](asyncio.Lock)
        """One of each kind runs at a time. The others queue here, where they hold nothing."""

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        if await self.polls.unchanged(scope):
            await _write(Reply(204, _UNCHANGED, Body()), send)
            return
        environ = environ_of(scope)
        with closing(Body()) as body:
            if not await _read(environ, receive, body):
                return
            job = partial(answer, {**environ, long_work.OFFERED: True}, body)
            is_deal = scope["method"] == "PUT" or "HTTP_X_OUTBOX" in environ
            reply = await self.lane.run(job, first=is_deal)
            if reply.status == long_work.STATUS:
                reply = await self._long_job(environ, body)
        with closing(reply.body):
            await _write(reply, send)

    async def _long_job(self, environ: dict[str, Any], body: Body) -> Reply:
        try:
            async with self.long_jobs[_kind_of(environ)]:
                return await lifetime.in_own_process(answer, environ, body)
        except Exception as error:  # its process was killed, or could not be started
            logging.getLogger(__name__).error("A long job failed: %r", error)
            return await self.lane.run(partial(answer, {**environ, long_work.FAILED: True}, body))


def _kind_of(environ: dict[str, Any]) -> str:
    """The organiser's draw waits neither for the public's downloads nor for an import."""
    if environ["REQUEST_METHOD"] != "POST":
        return "download"
    is_file = environ.get("CONTENT_TYPE", "").startswith("multipart/")
    is_call = environ["PATH_INFO"].startswith(f"/{API_PREFIX}")
    return "upload" if is_file or is_call else "change"


async def _read(environ: dict[str, Any], receive: ASGIReceiveCallable, body: Body) -> bool:
    """False if the phone has gone. Past the limit it stops, and the site refuses the length."""
    promised = int(environ.get("CONTENT_LENGTH", 0))
    if not body_limits.fits(environ["PATH_INFO"], promised):
        return True
    while (message := await receive())["type"] == "http.request":
        body.add(message["body"])
        if not (message["more_body"] and body_limits.fits(environ["PATH_INFO"], body.size)):
            environ["CONTENT_LENGTH"] = str(body.size)  # a chunked body comes without
            return True
    return False


async def _write(reply: Reply, send: ASGISendCallable) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    left = reply.body.size
    with reply.body.open() as file:
        while True:
            left -= len(piece := file.read(PIECE))
            await send({"type": "http.response.body", "body": piece, "more_body": left > 0})
            if not left:
                return
