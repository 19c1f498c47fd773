import os
import signal
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError

from scoring.hosting import automatic_backups, backups
from scoring.hosting.automatic_backups import AutomaticBackups
from scoring.hosting.server.housekeeping import PAUSE_SECONDS
from scoring.hosting.thinning import days_to_keep, expired
from tests import marks
from tests.records import record
from tests.scoring.hosting.test_backups import count_matches, execute
from tests.servers import COMMAND, run, serving, until

pytestmark = pytest.mark.sqlite


def matches_in_copies(data_dir):
    return [count_matches(path) for path in sorted(data_dir.glob("backups/*-automatic.sqlite3"))]


def test_three_years_of_serving_leave_days_then_weeks_then_months():
    kept = set()
    for days in range(3 * 365):
        today = date(2024, 1, 1) + timedelta(days)
        kept = days_to_keep({*kept, today}, today)
        assert len(kept) <= 7 + 5 + 12
    assert today == date(2026, 12, 30)
    assert kept == {
        *(date(2026, month, 1) for month in range(1, 13)),
        *(date(2026, 11, 30), date(2026, 12, 7), date(2026, 12, 14), date(2026, 12, 21)),
        *(date(2026, 12, day) for day in range(24, 31)),
    }


def test_a_laptop_that_seldom_serves_keeps_its_latest_seven():
    years = [date(year, 12, 24) for year in range(2017, 2027)]
    assert days_to_keep(years, years[-1]) == {*years[-7:]}


def test_hourly_copies_last_a_day_and_leave_the_last_of_each_day():
    kept = set()
    for hours in range(3 * 24):
        now = datetime(2026, 12, 1, tzinfo=UTC) + timedelta(hours=hours)
        kept.add(backups.Copy(now, backups.AUTOMATIC, Path()))
        kept -= expired(kept, now)
    times = {(copy.made_at.day, copy.made_at.hour) for copy in kept}
    assert times == {(1, 23), (2, 23), *((3, hour) for hour in range(24))}


class Site:
    """A database with one table, and a clock that moves when it is told to."""

    def __init__(self, folder):
        self.file, self.now = folder / "kasino.sqlite3", datetime(2026, 12, 1, 18, tzinfo=UTC)
        self.backups = AutomaticBackups()
        execute(self.file, "PRAGMA journal_mode=WAL")
        execute(self.file, "CREATE TABLE matches_match (id INTEGER PRIMARY KEY AUTOINCREMENT)")

    def play(self):
        execute(self.file, "INSERT INTO matches_match DEFAULT VALUES")

    def serve(self, hours, meanwhile=lambda: None):
        for _ in range(hours * 3600 // PAUSE_SECONDS):
            meanwhile()
            self.backups.back_up_if_due()
            self.now += timedelta(seconds=PAUSE_SECONDS)

    def put(self, *names):
        backups.backups_folder().mkdir(exist_ok=True)
        for name in names:
            (backups.backups_folder() / name).touch()
        return set(names)

    def names(self):
        return {path.name for path in backups.backups_folder().glob("*")}


@pytest.fixture
def site(tmp_path, monkeypatch):
    site = Site(tmp_path)

    class Clock(datetime):
        now = staticmethod(lambda _: site.now)

    monkeypatch.setattr(backups, "database_file", lambda: site.file)
    for module in (backups, automatic_backups):
        monkeypatch.setattr(module, "datetime", Clock)
    return site


def test_a_copy_is_made_within_every_hour_of_play_and_daily_otherwise(site, tmp_path):
    site.serve(3, site.play)
    assert matches_in_copies(tmp_path) == [1, 6, 11, 16]
    site.serve(3)
    assert matches_in_copies(tmp_path) == [1, 6, 11, 16, 18]
    site.serve(3)  # past midnight
    assert matches_in_copies(tmp_path) == [1, 6, 11, 16, 18, 18]


def test_a_clock_that_is_put_back_does_not_stop_the_copies(site, tmp_path):
    site.serve(1, site.play)
    site.now -= timedelta(days=800)
    site.serve(1, site.play)
    assert sorted(matches_in_copies(tmp_path)) == [1, 6, 7, 12]


def test_copies_from_before_an_upgrade_or_a_restore_last_a_year(site):
    kinds = ["before-upgrade.sqlite3", "before-restore.sqlite3", "damaged.sqlite3"]
    site.put(*(f"20251130-000000-000000-{kind}" for kind in [*kinds, "damaged.sqlite3-wal"]))
    younger = site.put(*(f"20251203-000000-000000-{kind}" for kind in kinds))
    not_ours = site.put("20200101-000000-000000-mine.sqlite3", "2020-daily.sqlite3", "notes.txt")
    site.play()
    new = site.backups.back_up()
    assert site.names() == {*younger, *not_ours, new.name}


def test_a_new_site_pushes_no_copy_out_but_one_that_was_emptied_does(site):
    old = site.put("20200101-000000-000000-before-upgrade.sqlite3")
    assert (site.backups.back_up(), site.names()) == (None, old)
    site.play()
    execute(site.file, "DELETE FROM matches_match")
    assert {site.backups.back_up().name} == site.names()


def test_a_damaged_database_pushes_no_copy_out(site):
    old = site.put("20200101-000000-000000-before-upgrade.sqlite3")
    site.play()
    execute(site.file, "CREATE TABLE deals (match REFERENCES matches_match)")
    execute(site.file, "INSERT INTO deals VALUES (99)")
    with pytest.raises(CommandError, match="damaged"):
        site.backups.back_up()
    assert site.names() == old


@marks.posix
@pytest.mark.slow
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_server_that_is_stopped_backs_the_evening_up(tmp_path, stop):
    default = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL); "
    with serving(tmp_path, [*COMMAND[:2], default + COMMAND[2]], KASINO_WORKERS="1") as server:
        for _ in range(21):
            server.new_match(record())
        os.killpg(server.process.pid, getattr(signal, stop))
        assert server.process.wait(30) == 0
    assert matches_in_copies(tmp_path)[-1] == 21
    assert "Everything is backed up in" in server.log.read_text()


@marks.posix
@pytest.mark.slow
def test_after_a_crash_the_next_start_makes_the_copy_and_thins_the_old_ones(tmp_path):
    with serving(tmp_path, KASINO_WORKERS="1") as server:
        server.new_match(record())
        os.killpg(server.process.pid, signal.SIGKILL)
    (folder := tmp_path / "backups").mkdir(exist_ok=True)
    daily = [folder / f"200101{day}-000000-000000-daily.sqlite3" for day in range(10, 20)]
    for path in daily:
        path.touch()
    with serving(tmp_path, KASINO_WORKERS="1"):
        assert until(lambda: not any(path.exists() for path in daily[:4]))
        [new] = set(folder.iterdir()) - {*daily[4:]}
    assert all(path.exists() for path in daily[4:])
    assert (count_matches(new), new.name[:6]) == (1, f"{datetime.now(UTC):%Y%m}")
    assert run(tmp_path, "restore", new).returncode == 0
