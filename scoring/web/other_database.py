"""Working on a SQLite file other than the site's own, such as a backup."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection


@contextmanager
def working_on(path: Path) -> Iterator[None]:
    """Migrations and models know only the default database, so that is pointed at the file.

    All threads share its settings, so this is only for a process with a single one.
    """
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = path
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual
