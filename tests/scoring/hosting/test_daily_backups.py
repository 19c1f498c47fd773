from datetime import UTC, date, datetime, timedelta

import pytest

from scoring.hosting.daily_backups import days_to_keep
from tests.records import record
from tests.scoring.hosting.test_backups import count_matches
from tests.servers import run, serving, until

pytestmark = pytest.mark.sqlite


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


@pytest.mark.slow
def test_a_server_makes_the_days_copy_and_thins_only_daily_ones(tmp_path):
    with serving(tmp_path) as server:
        server.new_match(record())
    (folder := tmp_path / "backups").mkdir(exist_ok=True)
    daily = [folder / f"200101{day}-000000-000000-daily.sqlite3" for day in range(10, 20)]
    others = [folder / f"20000101-000000-000000-before-{w}.sqlite3" for w in ("upgrade", "restore")]
    for path in daily + others:
        path.touch()
    with serving(tmp_path):
        assert until(lambda: not any(path.exists() for path in daily[:4]))
    [new] = set(folder.iterdir()) - {*daily[4:], *others}
    assert all(path.exists() for path in daily[4:] + others)
    assert (count_matches(new), new.name[:6]) == (1, f"{datetime.now(UTC):%Y%m}")
    assert run(tmp_path, "restore", new).returncode == 0
