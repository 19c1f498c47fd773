"""Checkpoints, which move what SQLite has written to its journal (the WAL) into the database.

SQLite up to 3.51.2 loses later writes if a writer starts the journal again from its beginning just
as a checkpoint begins: https://sqlite.org/wal.html#walresetbug. So `hosting.sqlite` turns its
own checkpoints off, and `checkpoint` makes them all. The only other one comes when the last
connection closes, and then there is no writer.
"""

import sqlite3
import time
from contextlib import closing
from typing import Literal

from django.db import connection

TRIES = 20
PAUSE_SECONDS = 0.01


def checkpoint(database: sqlite3.Connection, mode: Literal["PASSIVE", "TRUNCATE"]) -> bool:
    """Waits for nobody, and returns False if somebody was in the way.

    A second connection reads meanwhile, which rules the bug out. If that reader needs the journal,
    no writer may start it again. If it needs only the database, the checkpoint may copy nothing.
    Asking for a mode that locks writers out would not do: SQLite goes on without a lock it is
    refused.
    """
    *_, path = database.execute("PRAGMA database_list").fetchone()
    [usual_wait] = database.execute("PRAGMA busy_timeout").fetchone()
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("PRAGMA schema_version").fetchall()  # a transaction begins at its first read
        database.execute("PRAGMA busy_timeout = 0")
        try:
            [(was_blocked, _, _)] = database.execute(f"PRAGMA wal_checkpoint({mode})").fetchall()
        finally:
            database.execute(f"PRAGMA busy_timeout = {usual_wait}")
    return not was_blocked


def empty_the_journal() -> None:
    """The journal keeps old versions of pages, and so whatever has just been erased.

    It can be emptied only while nobody needs it, so this gives up soon. Housekeeping tries again.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    connection.ensure_connection()
    with connection.wrap_database_errors:
        for _ in range(TRIES):
            checkpoint(connection.connection, "PASSIVE")  # or our own reader would need the journal
            if checkpoint(connection.connection, "TRUNCATE"):
                return
            time.sleep(PAUSE_SECONDS)
