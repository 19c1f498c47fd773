"""What a server does by itself, in the process that answers no requests."""

import logging
import threading
import time

from django.conf import settings
from django.db import connection

from scoring.clubs.models import Club
from scoring.clubs.services import deleting as deleting_clubs
from scoring.hosting import daily_backups
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from scoring.tournaments.services import deleting
from scoring.web import rate_limits
from scoring.web.journal import empty_the_journal

PAUSE_SECONDS = 10 * 60
"""Short, because a laptop's timers stop while it sleeps."""


def start() -> None:
    threading.Thread(target=_keep_house, daemon=True).start()


def _keep_house() -> None:
    while True:
        leftovers = deleting.HIDDEN.clear_abandoned, deleting_clubs.HIDDEN.clear_abandoned
        for chore in (_back_up, *leftovers, rate_limits.forget_past_hours, empty_the_journal):
            try:
                chore()
            except Exception as error:  # a full disk today is no reason to stop for good
                logging.getLogger(__name__).error("%s failed: %s", chore.__name__.strip("_"), error)
            finally:
                connection.close()
        time.sleep(PAUSE_SECONDS)


def _back_up() -> None:
    if not settings.POSTGRES and any(kind.objects.exists() for kind in (Match, Tournament, Club)):
        daily_backups.make()
