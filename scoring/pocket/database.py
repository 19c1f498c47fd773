"""The phone's SQLite file: opening it, and bringing it up to this version."""

from functools import cache

from django.core.cache import cache as fragments
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from scoring.keys import KEY_LENGTH
from scoring.web.queries import rows

PHONE = "p" * KEY_LENGTH
"""Every match here is this phone's, so its name need not be a secret or be kept."""
APPLICATION_ID = 0x4B415350
"""In the file's header, where it tells a pocket's backup from a server's."""


class Newer(Exception):
    """A later version has changed the database, and this one might damage it."""


@cache
def known_migrations() -> frozenset[tuple[str, str]]:
    return frozenset(MigrationLoader(None).disk_migrations)


def is_pocket() -> bool:
    return rows("PRAGMA application_id") == [(APPLICATION_ID,)]


def open_pocket() -> None:
    connection.close()
    fragments.clear()
    migrate()


def migrate() -> None:
    """In memory. The worker stores the result in one step, or not at all."""
    applied = set(rows("SELECT app, name FROM django_migrations") if is_pocket() else ())
    if applied - known_migrations():
        raise Newer
    if applied != known_migrations():
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
        rows(f"PRAGMA application_id = {APPLICATION_ID}")
