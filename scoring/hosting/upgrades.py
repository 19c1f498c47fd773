"""Bringing the database up to this version."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from scoring.hosting import backups

MIGRATION_LOCK = 0x4B4153494E4F


def check_not_newer(applied: Iterable[tuple[str, str]], what: str) -> None:
    if set(applied) - MigrationLoader(None).disk_migrations.keys():
        raise CommandError(f"{what} is from a newer Kasino Referee. Upgrade this one to open it.")


def upgrade() -> None:
    with _alone():
        if connection.vendor == "sqlite":
            backups.check_readable(backups.database_file())
        executor = MigrationExecutor(connection)
        applied = executor.loader.applied_migrations
        check_not_newer(applied, "The database")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                kept = backups.keep_present("before-upgrade")
                print(f"Upgrading the database. The old one is kept as {kept}")
            call_command("migrate", verbosity=0, skip_checks=True)
            if applied and connection.vendor == "sqlite":
                # Its free space may hold names that an earlier version erased.
                connection.cursor().execute("VACUUM")


@contextmanager
def _alone() -> Iterator[None]:
    """Servers may start together. Closing frees the lock, and leaves workers nothing to inherit."""
    with ExitStack() as held:
        if connection.vendor == "sqlite":
            lock = backups.database_file().with_name("upgrade.lock")
            locks.lock(held.enter_context(lock.open("ab")), locks.LOCK_EX)
        else:
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        held.callback(connection.close)
        yield
