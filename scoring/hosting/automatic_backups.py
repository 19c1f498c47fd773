"""The backups that a server makes by itself: when it starts, every hour, and when it stops."""

import filecmp
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from scoring.hosting import backups, thinning

DUE_AFTER = timedelta(minutes=45)
"""Housekeeping asks every ten minutes, so this makes a copy within every hour."""
ABANDONED = timedelta(days=1)


class AutomaticBackups:
    def __init__(self) -> None:
        self.one_at_a_time = threading.Lock()
        self.checked_at: datetime | None = None

    def back_up_if_due(self) -> None:
        # The clock may have been put back.
        if self.checked_at is None or abs(datetime.now(UTC) - self.checked_at) >= DUE_AFTER:
            self.back_up()

    def back_up(self) -> Path | None:
        """Returns the copy that holds the database as it is now. A new site has none."""
        with self.one_at_a_time:
            if _is_new_site():  # its copies must not push out those of a database that was lost
                return None
            now = datetime.now(UTC)
            _clear_drafts(now)
            present = _copy_unless_unchanged(now)
            for copy in thinning.expired(backups.kept_copies(), datetime.now(UTC)):
                copy.delete()
            self.checked_at = now
            return present


def _copy_unless_unchanged(now: datetime) -> Path:
    """Each day gets a copy even so, because new copies are what pushes deleted things out."""
    automatic = [copy for copy in backups.kept_copies() if copy.is_automatic]
    todays = [copy.path for copy in automatic if copy.made_at.date() == now.date()]
    target = backups.new_copy_path(backups.AUTOMATIC)
    with backups.draft_of(backups.database_file(), target.parent) as draft:
        if todays and filecmp.cmp(draft, todays[-1], shallow=False):
            return todays[-1]
        backups.check_sound(draft, target)  # only a sound copy may push older ones out
        backups.put_in_place(draft, target)
    return target


def _is_new_site() -> bool:
    """Whether it has never held a match, a tournament or a club."""
    tables = "'matches_match', 'tournaments_tournament', 'clubs_club'"
    used = f"SELECT 1 FROM sqlite_sequence WHERE seq > 0 AND name IN ({tables})"
    address = f"{backups.database_file().as_uri()}?mode=rw"  # which creates no file
    with closing(sqlite3.connect(address, backups.BUSY_SECONDS, uri=True)) as database:
        return not database.execute(used).fetchall()


def _clear_drafts(now: datetime) -> None:
    """A server or a restore leaves one if it is killed."""
    for draft in backups.backups_folder().glob(f"{backups.DRAFT}*"):
        if now - datetime.fromtimestamp(draft.stat().st_mtime, UTC) > ABANDONED:
            shutil.rmtree(draft)
