"""Consistent copies of the SQLite database, and putting one back."""

import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError

HEADER = b"SQLite format 3\0"
BUSY_SECONDS = 20
DRAFT = ".kasino-draft-"
PARTS = ("", "-wal", "-shm")
"""A database in use is three files, whose names end in these."""
AUTOMATIC = "automatic"

_TIME = "%Y%m%d-%H%M%S-%f"
_AUTOMATIC_REASONS = (AUTOMATIC, "daily")  # earlier versions made one a day
_REASONS = "|".join([*_AUTOMATIC_REASONS, "before-upgrade", "before-restore", "damaged"])
_COPY_NAME = re.compile(rf"([0-9-]+)-({_REASONS})\.sqlite3")


class Copy(NamedTuple):
    """A file that we have put in the data folder's `backups`."""

    made_at: datetime
    reason: str
    path: Path

    @property
    def is_automatic(self) -> bool:
        return self.reason in _AUTOMATIC_REASONS

    def delete(self) -> None:
        for ending in reversed(PARTS):
            Path(f"{self.path}{ending}").unlink(missing_ok=True)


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
    with draft_of(source, target.parent) as draft:
        if must_be_sound:
            check_sound(draft, target)
        put_in_place(draft, target)


@contextmanager
def draft_of(source: Path, folder: Path) -> Iterator[Path]:
    """A copy somewhere in `folder`, which is deleted unless it is put in place."""
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=folder) as drafts:
        draft = Path(drafts) / "copy"
        draft.touch(mode=0o600)  # it holds every secret link
        pour(source, draft)
        with closing(sqlite3.connect(draft)) as copied:
            copied.execute("PRAGMA journal_mode=DELETE")  # one file, with nothing beside it
        yield draft


def check_sound(draft: Path, target: Path) -> None:
    if not is_sound(draft):
        raise CommandError(f"The database is damaged, so {target} was not written.")


def put_in_place(draft: Path, target: Path) -> None:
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


def copy_files(source: Path, folder: Path) -> Path:
    """Of a database that nobody is writing. It is not opened, so it may be on a read-only disk."""
    target = folder / "copy"
    for ending in ("", "-wal"):
        if (part := Path(f"{source}{ending}")).exists():
            shutil.copyfile(part, f"{target}{ending}")
    return target


def keep_present(reason: str) -> Path:
    """Copies the database into the data folder's `backups`."""
    target = new_copy_path(reason)
    copy(database_file(), target)
    return target


def move_damaged_away() -> Path:
    """A database that cannot be read is moved as it is, with its journal."""
    target, live = new_copy_path("damaged"), database_file()
    for ending in PARTS:
        if (part := Path(f"{live}{ending}")).exists():
            shutil.move(part, f"{target}{ending}")
    return target


def backups_folder() -> Path:
    return database_file().parent / "backups"


def new_copy_path(reason: str) -> Path:
    (folder := backups_folder()).mkdir(exist_ok=True)
    return folder / f"{datetime.now(UTC):{_TIME}}-{reason}.sqlite3"


def kept_copies() -> list[Copy]:
    """The oldest first. A file that somebody has renamed is theirs, and is left out."""
    copies = []
    for path in backups_folder().glob("*"):
        if named := _COPY_NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC)
                copies.append(Copy(made_at, named[2], path))
    return sorted(copies)
