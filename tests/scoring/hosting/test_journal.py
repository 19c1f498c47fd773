"""SQLite's journal stays small, and no checkpoint meets the WAL-reset bug."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings
from django.db import ConnectionHandler

from scoring.hosting.sqlite import base
from scoring.web import journal
from tests import marks
from tests.servers import environment

pytestmark = pytest.mark.sqlite

ROOT = Path(__file__).parents[3]
ROW_BYTES = 100_000


@marks.linux
@pytest.mark.parametrize("checkpoint", ["erasing", "PASSIVE", "TRUNCATE"])
def test_a_write_in_the_middle_of_a_checkpoint_loses_no_deal(tmp_path, checkpoint):
    command = [sys.executable, "-m", "tests.scoring.hosting.wal_race", checkpoint]
    done = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1\n", "")


def test_only_one_file_asks_for_checkpoints():
    sources = (ROOT / "scoring").rglob("*.py")
    asking = [path.name for path in sources if "wal_checkpoint" in path.read_text("utf-8")]
    assert asking == ["journal.py"]


@pytest.fixture
def database(tmp_path, django_db_blocker):
    """A connection with the site's settings, to a file."""
    own = settings.DATABASES["default"] | {"NAME": tmp_path / "site"}
    with django_db_blocker.unblock(), closing(ConnectionHandler({"default": own})["default"]) as db:
        db.cursor().execute("CREATE TABLE rows (content)")
        yield db


def write(database, content=b"x" * ROW_BYTES):
    """Returns the size of the journal afterwards."""
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
    database.cursor().execute("INSERT INTO rows VALUES (%s)", [content])
    database.commit()
    return Path(f"{database.settings_dict['NAME']}-wal").stat().st_size


def test_sqlite_makes_no_checkpoint_of_its_own(database):
    assert database.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)


def test_the_journal_stays_small_and_shrinks_after_a_long_read(database, tmp_path):
    rows = base.JOURNAL_BYTES // ROW_BYTES
    assert max(write(database) for _ in range(3 * rows)) < base.JOURNAL_BYTES + 2 * ROW_BYTES
    with closing(sqlite3.connect(tmp_path / "site")) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM rows")
        assert max(write(database) for _ in range(2 * rows)) > 1.9 * base.JOURNAL_BYTES
    write(database)
    assert write(database) == base.JOURNAL_BYTES


def test_a_checkpoint_that_fails_does_not_fail_the_write(database, monkeypatch):
    failures = []

    def fail(*_):
        failures.append(sqlite3.OperationalError("database or disk is full"))
        raise failures[-1]

    monkeypatch.setattr(base, "checkpoint", fail)
    write(database, b"x" * base.JOURNAL_BYTES)
    assert len(failures) == 1
    assert database.cursor().execute("SELECT count(*) FROM rows").fetchone() == (1,)


def test_emptying_it_gives_way_to_a_reader_and_succeeds_later(database, tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "connection", database)
    monkeypatch.setattr(journal, "PAUSE_SECONDS", 0)
    write(database)
    with closing(sqlite3.connect(tmp_path / "site")) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM rows")
        journal.empty_the_journal()
        assert (tmp_path / "site-wal").stat().st_size > 0
    journal.empty_the_journal()
    assert (tmp_path / "site-wal").stat().st_size == 0
    assert database.cursor().execute("PRAGMA busy_timeout").fetchone() == (20_000,)
