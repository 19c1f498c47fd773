"""The backups that a server makes by itself. No other copy is ever deleted."""

import shutil
from collections.abc import Callable, Collection
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from scoring.hosting import backups

LATEST = 7
WEEKLY, MONTHLY = timedelta(weeks=5), timedelta(days=365)


def make() -> None:
    """Today's, unless it has been made."""
    today, folder = datetime.now(UTC).date(), backups.backups_folder()
    if today in _copies(folder).values():
        return
    for draft in folder.glob(f"{backups.DRAFT}*"):  # a server was stopped in mid-copy
        if datetime.fromtimestamp(draft.stat().st_mtime, UTC).date() < today - timedelta(1):
            shutil.rmtree(draft)
    # Only a sound copy may push the older ones out.
    backups.keep_present("daily", must_be_sound=True)
    copies = _copies(folder)
    wanted = days_to_keep(copies.values(), today)
    for path, day in copies.items():
        if day not in wanted:
            path.unlink(missing_ok=True)


def days_to_keep(days: Collection[date], today: date) -> set[date]:
    """The latest few whatever their age, and the first of each recent week and month."""
    past = sorted({day for day in days if day <= today}, reverse=True)

    def firsts(age: timedelta, period: Callable[[date], object]) -> set[date]:
        return {*{period(day): day for day in past if today - day <= age}.values()}

    return (
        {*past[:LATEST], *(day for day in days if day > today)}  # the clock may have been wrong
        | firsts(WEEKLY, lambda day: day.isocalendar()[:2])
        | firsts(MONTHLY, lambda day: (day.year, day.month))
    )


def _copies(folder: Path) -> dict[Path, date]:
    found = folder.glob(f"{'[0-9]' * 8}-*-daily.sqlite3")
    return {path: date.fromisoformat(path.name[:8]) for path in found}
