"""What a server does by itself, in the process that answers no requests."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import connection

from scoring.clubs.services import deleting as deleting_clubs
from scoring.hosting.automatic_backups import AutomaticBackups
from scoring.tournaments.services import deleting
from scoring.web import rate_limits
from scoring.web.journal import empty_the_journal
from scoring.your_links.services import forget_expired_codes

Chore = Callable[[], object]

PAUSE_SECONDS = 10 * 60
"""Short, because a laptop's timers stop while it sleeps."""
CHORES: list[Chore] = [
    deleting.HIDDEN.clear_abandoned,
    deleting_clubs.HIDDEN.clear_abandoned,
    rate_limits.forget_past_hours,
    forget_expired_codes,
    empty_the_journal,
]


@contextmanager
def keeping_house() -> Iterator[None]:
    """Around serving. On SQLite it ends with a backup, however the server stops."""
    if settings.POSTGRES:
        _start(CHORES)
        yield
        return
    backups = AutomaticBackups()
    _start([backups.back_up_if_due, *CHORES])
    try:
        yield
    finally:
        if copy := backups.back_up():
            with suppress(OSError):  # the terminal may be gone
                print(f"Stopped. Everything is backed up in {copy}")


def _start(chores: Sequence[Chore]) -> None:
    threading.Thread(target=_repeat, args=[chores], daemon=True).start()


def _repeat(chores: Sequence[Chore]) -> None:
    while True:
        for chore in chores:
            try:
                chore()
            except Exception as error:  # a full disk today is no reason to stop for good
                logging.getLogger(__name__).error("%s failed: %s", chore.__name__, error)
            finally:
                connection.close()
        time.sleep(PAUSE_SECONDS)
