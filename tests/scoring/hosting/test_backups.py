import sqlite3
from contextlib import closing

import pytest

from tests.postgres import free_port
from tests.records import TEN_NIL, record
from tests.scoring.hosting.released import install
from tests.scoring.hosting.test_releases import RELEASES
from tests.servers import run, serving

# Slow, because each test starts several processes, and a server among them.
pytestmark = [pytest.mark.sqlite, pytest.mark.slow]


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def count_matches(path):
    return execute(path, "SELECT count(*) FROM matches_match")[0][0]


@pytest.fixture
def backup(tmp_path):
    """Of one match, while the database has gone on to hold two."""
    with serving(tmp_path) as server:
        server.new_match(record())
        assert run(tmp_path, "backup", tmp_path / "one.bak").returncode == 0
        server.new_match(record())
    return tmp_path / "one.bak"


def test_backup_works_while_serving_and_restore_keeps_what_it_replaces(tmp_path):
    with serving(tmp_path) as server:
        key = server.new_match(record(deals=[TEN_NIL]))["key"]
        run(tmp_path, "backup", tmp_path / "one.bak")
        server.api("PUT", f"matches/{key}/deals/2", TEN_NIL)
        server.new_match(record())
        assert "Stop it first" in run(tmp_path, "restore", tmp_path / "one.bak").stderr
    assert run(tmp_path, "restore", tmp_path / "one.bak").returncode == 0
    with serving(tmp_path) as server:
        assert server.state(key)["score"]["totals"] == [10, 0]
    [kept] = (tmp_path / "backups").glob("*-before-restore.sqlite3")
    assert count_matches(kept) == 2


def test_restore_checks_the_file_first(tmp_path, backup):
    content = backup.read_bytes()
    (tmp_path / "cut").write_bytes(content[: len(content) // 2])
    (tmp_path / "text").write_text("not a database")
    execute(tmp_path / "foreign", "CREATE TABLE other (n)")
    execute(backup, "INSERT INTO django_migrations VALUES (999, 'matches', '0999_x', '2030-01-01')")
    said = {
        "cut": "damaged",
        "text": "not a backup",
        "foreign": "not a backup",
        "absent": "No such",
    }
    for name, cause in (said | {"one.bak": "newer", "kasino.sqlite3": "itself"}).items():
        result = run(tmp_path, "restore", tmp_path / name)
        [line] = result.stderr.splitlines()
        assert (result.returncode, cause in line) == (1, True), line
    assert count_matches(tmp_path / "kasino.sqlite3") == 2


def test_restore_keeps_even_a_damaged_database(tmp_path, backup):
    for journal in tmp_path.glob("kasino.sqlite3-*"):
        journal.unlink()
    (tmp_path / "kasino.sqlite3").write_bytes(b"ruined" * 1000)
    assert run(tmp_path, "restore", backup).returncode == 0
    assert count_matches(tmp_path / "kasino.sqlite3") == 1
    [kept] = (tmp_path / "backups").glob("*-damaged.sqlite3")
    assert kept.read_bytes() == b"ruined" * 1000


def test_backup_overwrites_only_an_earlier_backup(tmp_path, backup):
    (tmp_path / "notes.txt").write_text("mine")
    statuses = [
        run(tmp_path, "backup", tmp_path / name).returncode
        for name in ("notes.txt", "kasino.sqlite3", "one.bak")
    ]
    assert (statuses, (tmp_path / "notes.txt").read_text(), count_matches(backup)) == (
        [1, 1, 0],
        "mine",
        2,
    )


def test_serve_backs_up_before_it_migrates(tmp_path):
    install(RELEASES[0] / "kasino.sqlite3.gz", tmp_path)
    stored = count_matches(tmp_path / "kasino.sqlite3")
    with serving(tmp_path) as server:
        server.new_match(record())
    [kept] = (tmp_path / "backups").glob("*-before-upgrade.sqlite3")
    assert count_matches(kept) == stored > 0
    assert not execute(kept, "SELECT 1 FROM django_migrations WHERE app = 'people'")


def test_serve_refuses_a_database_from_a_newer_version(tmp_path, backup):
    newer = "INSERT INTO django_migrations VALUES (999, 'matches', '0999_x', '2030-01-01')"
    execute(tmp_path / "kasino.sqlite3", newer)
    result = run(tmp_path, "serve", "--port", free_port())
    assert (result.returncode, "from a newer Kasino Referee" in result.stderr) == (1, True)


def test_a_damaged_database_does_not_replace_a_good_backup(tmp_path, backup):
    execute(
        tmp_path / "kasino.sqlite3",
        "INSERT INTO matches_result VALUES (999, '[]', 0, 'deals', 'open')",
    )
    assert "damaged" in run(tmp_path, "backup", backup).stderr
    assert count_matches(backup) == 1


def ruin_matches(path):
    execute(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = execute(path, "SELECT rootpage FROM sqlite_master WHERE name = 'matches_match'")
    [(size,)] = execute(path, "PRAGMA page_size")
    with path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.mark.parametrize("fault", ["empty", "damaged"])
def test_an_unusable_database_stops_the_server_and_names_the_way_back(tmp_path, backup, fault):
    live = tmp_path / "kasino.sqlite3"
    ruin_matches(live)
    if fault == "empty":
        live.write_bytes(b"")
    result = run(tmp_path, "serve", "--port", free_port())
    [line] = result.stderr.splitlines()
    assert (result.returncode, f"is {fault}" in line, "restore FILE" in line) == (1, True, True)
    assert run(tmp_path, "restore", backup).returncode == 0
    assert count_matches(live) == 1


def test_healthz_notices_a_database_that_is_damaged_while_serving(tmp_path):
    with serving(tmp_path, KASINO_WORKERS="1") as server:
        server.new_match(record())
        # A write from outside makes the server's connections drop the pages that they hold.
        execute(tmp_path / "kasino.sqlite3", "DELETE FROM scoring_creation")
        ruin_matches(tmp_path / "kasino.sqlite3")
        assert server.request("GET", "/healthz")[0] == 503


def test_an_empty_secret_key_stops_the_server_and_names_the_way_back(tmp_path):
    (tmp_path / "secret-key").touch()
    result = run(tmp_path, "serve", "--port", free_port())
    [line] = result.stderr.splitlines()
    assert (result.returncode, "Delete that file" in line) == (1, True)
