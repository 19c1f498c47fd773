"""The steps between a backup's file and the database that takes the present one's place."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.models import Max

from scoring.clubs.models import Club
from scoring.hosting import backups
from scoring.hosting.restoring import erased_names, replaced_links
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from scoring.your_links.models import Handover


def prepare(draft: Path) -> None:
    """Changes `draft`, which is a copy of the backup, and no other file."""
    with _working_on(draft):
        _migrate()
        Handover.objects.all().delete()  # a code may have been used since
        last_change = _last_change()
    for witness in _witnesses(last_change):
        _learn_from(witness, draft)
    with _working_on(draft):
        # Its free space may hold names that an earlier version erased.
        connection.cursor().execute("VACUUM")


def _last_change() -> datetime | None:
    models = (Match, Tournament, Club)
    times = [model._base_manager.aggregate(at=Max("changed_at"))["at"] for model in models]
    return max(filter(None, times), default=None)


def _witnesses(since: datetime | None) -> list[Path]:
    """The newest first. A copy may know what a damaged database cannot tell, or has deleted."""
    if since is None:
        return []
    later = [copy.path for copy in reversed(backups.kept_copies()) if copy.made_at > since]
    return [path for path in [backups.database_file(), *later] if path.exists()]


def _learn_from(witness: Path, draft: Path) -> None:
    with tempfile.TemporaryDirectory(dir=draft.parent) as folder:
        try:
            copy = backups.copy_files(witness, Path(folder))
            backups.check_readable(copy)
            with _working_on(copy):
                _migrate()
                links, erasures = replaced_links.read(), erased_names.read()
        except (CommandError, DatabaseError, sqlite3.DatabaseError):
            print(
                f"{witness} cannot be read. If only it knew of a replaced link or an erased name, "
                "replace or erase that again."
            )
            return
    with _working_on(draft):
        replaced_links.replace_again(links)
        erased_names.erase_again(erasures)


def _migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def _working_on(path: Path) -> Iterator[None]:
    """Migrations and services use the default database, so that is pointed at another file."""
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = path
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual
