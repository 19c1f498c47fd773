"""Put a backup in the place of the SQLite database, keeping a copy of what was there."""

import argparse
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError

from scoring.hosting import backups
from scoring.hosting.commands.site import load_site
from scoring.hosting.upgrades import check_not_newer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(arguments: argparse.Namespace) -> None:
    load_site()
    live, given = backups.database_file(), arguments.file
    if not backups.is_sqlite(given):
        raise CommandError(f"{given} is not a backup of Kasino Referee. Nothing was changed.")
    if live.exists() and given.samefile(live):
        raise CommandError(f"{given} is the database itself. Nothing was changed.")
    from scoring.hosting.restoring.preparing import prepare  # models can be imported only now

    (drafts := backups.backups_folder()).mkdir(exist_ok=True)
    with (
        backups.in_use(alone=True),
        tempfile.TemporaryDirectory(prefix=backups.DRAFT, dir=drafts) as folder,
    ):
        # All is done on a copy, so that a crash cannot leave an old link or name in the database.
        draft = backups.copy_files(given, Path(folder))
        _check(draft, given)
        prepare(draft)
        if live.exists():
            print(f"What was there is kept as {_keep_present()}")
        backups.pour(draft, live)
    print(f"Restored {given}.")


def _check(path: Path, given: Path) -> None:
    if not backups.is_sound(path):
        raise CommandError(f"{given} is damaged. Nothing was changed.")
    if not backups.is_ours(path):
        raise CommandError(f"{given} is not a backup of Kasino Referee. Nothing was changed.")
    with closing(sqlite3.connect(path)) as backup:
        check_not_newer(backup.execute("SELECT app, name FROM django_migrations"), str(given))


def _keep_present() -> Path:
    try:
        return backups.keep_present("before-restore")
    except sqlite3.OperationalError:
        raise  # a full disk or a lock, and no reason to give the data up
    except sqlite3.DatabaseError:
        return backups.move_damaged_away()
