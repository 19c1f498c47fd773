"""Times with a zone, such as `2026-12-24T18:05:00Z`."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from zoneinfo import available_timezones

from referee.fault_codes import Code
from referee.formats.reading import Node

YEARS = range(1900, 3000)  # far enough from the ends of the calendar for any change of zone


def time_at(node: Node) -> datetime | None:
    if not node.given:
        return None
    if isinstance(node.value, str):
        with suppress(ValueError):
            time = datetime.fromisoformat(node.value.upper())
            if time.tzinfo and time.year in YEARS:
                return time
    node.refuse(Code.BAD_TIME)
    return None


def date_at(node: Node, years: range = range(1, 10_000)) -> date | None:
    if not node.given:
        return None
    if isinstance(node.value, str):
        with suppress(ValueError):
            if (day := date.fromisoformat(node.value)).year in years:
                return day
    node.refuse(Code.BAD_DATE)
    return None


@cache
def time_zones() -> frozenset[str]:
    """Their IANA names. `localtime` would mean another zone on each machine."""
    return frozenset(available_timezones() - {"localtime", "Factory"})


def time_zone_at(node: Node) -> str:
    if not node.given:
        return ""
    if isinstance(node.value, str) and node.value in time_zones():
        return node.value
    node.refuse(Code.BAD_TIME_ZONE)
    return ""


def write_time(time: datetime | None) -> str | None:
    return re.sub(r"\+00:00$", "Z", time.isoformat()) if time else None
