"""Which of the copies in the data folder's `backups` have had their time."""

from collections.abc import Callable, Collection
from datetime import date, datetime, timedelta

from scoring.hosting.backups import Copy

LATEST_COPIES, RECENT = 24, timedelta(days=1)
LATEST_DAYS = 7
WEEKLY, MONTHLY = timedelta(weeks=5), timedelta(days=365)


def expired(copies: Collection[Copy], now: datetime) -> set[Copy]:
    """A copy from before an upgrade or a restore lasts as long as a monthly one can."""
    automatic = sorted(copy for copy in copies if copy.is_automatic)
    last_of_day = {copy.made_at.date(): copy for copy in automatic}
    kept = {last_of_day[day] for day in days_to_keep(last_of_day, now.date())}
    kept.update(copy for copy in automatic[-LATEST_COPIES:] if now - copy.made_at <= RECENT)
    kept.update(copy for copy in copies if not copy.is_automatic and now - copy.made_at <= MONTHLY)
    return set(copies) - kept


def days_to_keep(days: Collection[date], today: date) -> set[date]:
    """The latest few whatever their age, and the first of each recent week and month."""
    past = sorted({day for day in days if day <= today}, reverse=True)

    def firsts(age: timedelta, period: Callable[[date], object]) -> set[date]:
        return {*{period(day): day for day in past if today - day <= age}.values()}

    to_come = {day for day in days if day > today}  # the clock may have been wrong
    return (
        {*past[:LATEST_DAYS], *to_come}
        | firsts(WEEKLY, lambda day: day.isocalendar()[:2])
        | firsts(MONTHLY, lambda day: (day.year, day.month))
    )
