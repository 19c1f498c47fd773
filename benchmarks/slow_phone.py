"""A stand-in for an old phone: a browser on one core, which it must share. Linux only."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


def shared_core() -> int:
    return max(os.sched_getaffinity(0))


def on_one_core() -> list[str]:
    """Goes before a command."""
    return ["taskset", "--cpu-list", str(shared_core())]


@contextmanager
def sharing_the_core(loops: int) -> Iterator[None]:
    """With loops that never rest."""
    command = [*on_one_core(), sys.executable, "-c", "while True: pass"]
    with ExitStack() as running:
        for _ in range(loops):
            # Linux may share a core out by session, so each needs its own to get a whole share.
            loop = running.enter_context(subprocess.Popen(command, start_new_session=True))
            running.callback(loop.kill)
        yield
