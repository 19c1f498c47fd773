"""No process outlives the one that started it, however that one ends."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from typing import Any, TypeVar

T = TypeVar("T")

GRACE_SECONDS = 5
"""For requests under way when the server is told to stop."""


def end_with_parent() -> None:
    if (parent := parent_process()) is None:
        return

    def watch() -> None:
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS + 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _give_way() -> None:
    """Only a little, as it will hold the write lock now and then."""
    end_with_parent()
    # Ctrl+C goes to every process of the terminal, and a request under way may still finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)


async def in_own_process(job: Callable[..., T], *arguments: Any) -> T:
    """The process ends with the job, which gives its memory back."""
    pool = ProcessPoolExecutor(1, get_context("spawn"), _give_way)
    try:
        return await asyncio.wrap_future(pool.submit(job, *arguments))
    finally:
        pool.shutdown(wait=False)
