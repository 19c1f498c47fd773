"""Consistent copies of the SQLite database, and putting one back."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError

HEADER = b"SQLite format 3\0"
BUSY_SECONDS = 20
DRAFT = ".kasino-draft-"


def database_file() -> Path:
    if settings.POSTGRES:
        raise CommandError("DATABASE_URL is set. Use pg_dump and pg_restore for PostgreSQL.")
    return Path(str(settings.DATABASES["default"]["NAME"]))


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(HEADER)) == HEADER


def is_ours(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    return tables >= {"django_migrations", "matches_match"}


def is_sound(path: Path) -> bool:
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as database:
        whole = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return whole and not database.execute("PRAGMA foreign_key_check").fetchone()
    return False


def check_readable(path: Path) -> None:
    """Before Django opens it, because SQLite takes an empty file for a new database."""
    if not path.exists():
        return
    fault = "is damaged" if path.stat().st_size else "is empty"
    try:
        if path.stat().st_size:
            with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as database:
                if database.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]:
                    return
    except sqlite3.OperationalError:
        raise  # a lock or a full disk, which a restore would not mend
    except sqlite3.DatabaseError:
        pass
    raise CommandError(
        f"The database {path} {fault}. Put a backup back with `kasino-referee restore FILE` "
        f"(look in {path.parent / 'backups'}), or move the file away to start a new site."
    )


@contextmanager
def in_use(alone: bool, database: Path | None = None) -> Iterator[None]:
    """Any number of servers may share the database, but none with a restore or a move."""
    with (database or database_file()).with_name("in-use.lock").open("ab") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB if alone else locks.LOCK_SH):
            raise CommandError(
                "A server is using the database. Stop it first. Nothing was changed."
            )
        yield


def copy(source: Path, target: Path, must_be_sound: bool = False) -> None:
    """Safe while `source` is being written. `target` appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=target.parent) as folder:
        draft = Path(folder) / "copy"
        draft.touch(mode=0o600)  # it holds every secret link
        pour(source, draft)
        with closing(sqlite3.connect(draft)) as copied:
            copied.execute("PRAGMA journal_mode=DELETE")  # one file, with nothing beside it
        if must_be_sound and not is_sound(draft):
            raise CommandError(f"The database is damaged, so {target} was not written.")
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)


def pour(source: Path, target: Path) -> None:
    """In one transaction on each side."""
    with (
        closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as reading,
        closing(sqlite3.connect(target, timeout=BUSY_SECONDS)) as writing,
    ):
        reading.backup(writing)


def keep_present(reason: str, must_be_sound: bool = False) -> Path:
    """Copies the database into the data folder's `backups`."""
    target = _backup_path(reason)
    copy(database_file(), target, must_be_sound)
    return target


def move_damaged_away() -> Path:
    """A database that cannot be read is moved as it is, with its journal."""
    target, live = _backup_path("damaged"), database_file()
    for suffix in ("", "-wal", "-shm"):
        if (part := live.with_name(live.name + suffix)).exists():
            shutil.move(part, target.with_name(target.name + suffix))
    return target


def backups_folder() -> Path:
    return database_file().parent / "backups"


def _backup_path(reason: str) -> Path:
    (folder := backups_folder()).mkdir(exist_ok=True)
    return folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{reason}.sqlite3"
