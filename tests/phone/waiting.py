"""A page gets there in its own time, so every look at it is repeated until it holds."""

import time


class NotYetError(AssertionError):
    """The page was loading or changing just then."""


def eventually(check, patience):
    """What `check` returns, once its assertions hold. After `patience` seconds it fails."""
    deadline, pause = time.monotonic() + patience, 0.01
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
        time.sleep(pause)
        pause = min(pause * 1.5, 0.1)  # asking takes the processor from the page
