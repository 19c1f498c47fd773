"""Django's SQLite engine, with our checkpoints in the place of SQLite's own. See `web.journal`."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from scoring.web.journal import checkpoint

JOURNAL_BYTES = 4 * 1024 * 1024
"""About the size at which SQLite would make a checkpoint."""


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        database: sqlite3.Connection = super().get_new_connection(conn_params)
        database.execute("PRAGMA wal_autocheckpoint = 0")
        # The file is cut back when the journal starts again, so a larger one is due a checkpoint.
        database.execute(f"PRAGMA journal_size_limit = {JOURNAL_BYTES}")
        return database

    def commit(self) -> None:
        """A write outside a transaction leaves this to the next one, or to housekeeping."""
        super().commit()
        # The transaction is safe in the journal, so a full disk here must not make it look failed.
        with suppress(OSError, sqlite3.Error):
            if Path(f"{self.settings_dict['NAME']}-wal").stat().st_size > JOURNAL_BYTES:
                checkpoint(self.connection, "PASSIVE")
