"""Commits a write at the instant of a checkpoint that sets off SQLite's WAL-reset bug.

A checkpoint unmaps the database file just after it has read the journal's header. SQLite lets a
program stand in for that system call, and so act at exactly that point.

Usage: python -m tests.scoring.hosting.wal_race erasing|PASSIVE|TRUNCATE
"""

import _sqlite3
import ctypes
import sqlite3
import sys
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_size_t, c_void_p

import django
from django.db import connection

from scoring.web import journal

Unmap = CFUNCTYPE(c_int, c_void_p, c_size_t)
LATER_WRITES = 100


class Vfs(ctypes.Structure):
    """The beginning of `sqlite3_vfs`."""

    _fields_ = [
        ("numbers", c_int * 3),
        ("pointers", c_void_p * 16),
        ("set_system_call", CFUNCTYPE(c_int, c_void_p, c_char_p, Unmap)),
    ]


def before_unmapping(act):
    """The caller must keep what this returns."""

    def unmap(address, length):
        act()
        return Unmap(("munmap", ctypes.CDLL(None)))(address, length)

    find = ctypes.CDLL(getattr(_sqlite3, "__file__", None)).sqlite3_vfs_find
    find.restype = POINTER(Vfs)
    vfs, stand_in = find(None), Unmap(unmap)
    assert vfs.contents.set_system_call(vfs, b"munmap", stand_in) == 0
    return stand_in


def race(checkpoint):
    """Returns how many deals are stored in the end, of the one that is saved after the race."""
    ours = connection.cursor()
    ours.execute("PRAGMA mmap_size=1000000")
    other = sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)
    other.executescript("PRAGMA synchronous=OFF; CREATE TABLE deals (n); CREATE TABLE noise (n)")
    other.execute("PRAGMA wal_checkpoint")
    ours.execute("SELECT * FROM deals").fetchall()  # maps the file
    for _ in range(LATER_WRITES // 2):
        other.execute("INSERT INTO noise VALUES (1)")
    other.execute("PRAGMA wal_checkpoint")  # so that the next write starts the journal again

    other.execute("BEGIN IMMEDIATE")
    other.execute("INSERT INTO noise VALUES (1)")
    _kept = before_unmapping(other.commit)
    checkpoint()
    assert not other.in_transaction, "The write was not made during the checkpoint."

    other.execute("INSERT INTO deals VALUES (1)")
    for _ in range(LATER_WRITES):
        other.execute("INSERT INTO noise VALUES (1)")
    other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    [count] = ours.execute("SELECT count(*) FROM deals").fetchone()
    connection.close()
    return count


if __name__ == "__main__":
    django.setup()
    if sys.argv[1] == "erasing":
        print(race(journal.empty_the_journal))
    else:
        print(race(lambda: journal.checkpoint(connection.connection, sys.argv[1])))
