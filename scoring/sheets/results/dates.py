"""One date as people write it, in English, Finnish, Lithuanian or Swedish.

The libraries for this choose between 3 February and 2 March by themselves, a cell at a time.
Here a cell gives all that it can mean, so that the whole sheet or the user can decide.
"""

import re
from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from scoring.wording.name_order import plain

FIRST_YEAR = 1900
DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "dmy", "mdy", "ymd"

_MONTHS = [
    re.compile(pattern)
    for pattern in (
        r"jan(uar[yi])?|tammi(k\w*)?|sau(s|si[os])?|i",
        r"feb(ruar[yi])?|helmi(k\w*)?|vas(ari[os])?|ii",
        r"mar(ch|s)?|maalis(k\w*)?|kov(o|as)?|iii",
        r"apr(il)?|huhti(k\w*)?|bal(andzio|andis)?|iv",
        r"ma[yj]|touko(k\w*)?|geg(uzes?)?|v",
        r"jun[ei]?|kesa(k\w*)?|bir(z|zeli[os])?|vi",
        r"jul[yi]?|heina(k\w*)?|lie(p|pos|pa)?|vii",
        r"aug(usti?)?|elo(k\w*)?|rugp(jucio|jutis)?|rgp|viii",
        r"sep(t|tember)?|syys(k\w*)?|rugs(ejo|ejis)?|rgs|ix",
        r"o[ck]t(ober)?|loka(k\w*)?|spa(l|li[os])?|x",
        r"nov(ember)?|marras(k\w*)?|lap(kr|kricio|kritis)?|xi",
        r"dec(ember)?|joulu(k\w*)?|gru(od|odzio|odis)?|grd|xii",
    )
]
_WEEKDAY = re.compile(
    r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"
    r"|ma|ti|ke|to|pe|la|su|(maanan|tiis|tors|perjan|lauan|sunnun)tai(na)?|keskiviikko(na)?"
    r"|pr|an|tr|kt|pn|st|sk|(pirm|antr|trec|ketv|penkt|sest|sekm)((a|ia|irta)dieni[os]?)?"
    r"|(man|tis|ons|tors|fre|lor|son)(dag(en)?)?"
)
_FILLERS = {"st", "nd", "rd", "th", "of", "the", "m", "d", "men", "p", "pna", "paivana", "den"}
_TIME = re.compile(
    r"(?:,? (?:at |klo?\.? )?|t)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m| val\.?)?"
    r"(?: ?(?:z|utc|gmt|ees?t)?(?:[+-]\d\d?(?::?\d\d)?)?)$"
    r"|,? klo?\.? \d\d?(?:\.\d\d){0,2}$|(?<=\d{4}) \d\d?(?:\.\d\d){1,2}$|,? (?:at )?\d\d? ?[ap]m$"
)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SERIALS = range(20_000, 70_000)  # from 1954 to 2091
LEAP_YEAR = 2000
"""It stands in for a missing year, as it has every day that any year has."""
_LAST_CENTURY = 60
"""A year of two digits is in the last century from this on."""


class Style(StrEnum):
    CLEAR = auto()
    """It can mean only one day: 2024-03-02, or 2 March 2024."""
    DOTTED = auto()
    """2.3.2024, where nearly everyone puts the day first."""
    LOOSE = auto()
    """3/2/2024 or 03-02-24."""


class Day(NamedTuple):
    year: int | None
    month: int
    day: int


class Written(NamedTuple):
    style: Style
    days: dict[str, Day]
    """What it means in each order that gives a real day."""

    @property
    def has_year(self) -> bool:
        return all(day.year for day in self.days.values())


@lru_cache(maxsize=8192)
def written(cell: str, among_words: bool = False) -> Written | None:
    """`among_words` lets it be part of a title, such as "Evening of 2.3.2024"."""
    if len(cell) > 80 or not re.search(r"[0-9]", cell):
        return None
    text = _TIME.sub("", plain(cell))
    numbers = re.findall(r"[0-9]+", text)
    words = [word for word in re.findall(r"[^\W\d_]+", text) if not _says_nothing(word)]
    months = [month for month in map(_month_of, words) if month]
    if len(months) > 1 or (len(words) > len(months) and not among_words):
        return None
    found = _with_month(numbers, months[0]) if months else _in_numbers(numbers, text)
    real = {order: day for order, day in found.days.items() if _is_real(day)}
    return Written(found.style, real) if real else None


def is_weekday(cell: str) -> bool:
    return bool(_WEEKDAY.fullmatch(plain(cell[:20]).rstrip(".")))


@lru_cache(maxsize=1024)
def _says_nothing(word: str) -> bool:
    return word in _FILLERS or is_weekday(word)


@lru_cache(maxsize=1024)
def _month_of(word: str) -> int | None:
    return next((n for n, month in enumerate(_MONTHS, 1) if month.fullmatch(word)), None)


def _with_month(numbers: list[str], month: int) -> Written:
    if len(numbers) == 1:
        return _clear(Day(None, month, int(numbers[0])))
    if len(numbers) != 2:
        return Written(Style.CLEAR, {})
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _clear(Day(_year(year), month, int(day)))


def _in_numbers(numbers: list[str], text: str) -> Written:
    lengths = [len(number) for number in numbers]
    if lengths == [5] and int(numbers[0]) in _SERIALS:  # a date whose cell has lost its format
        day = _SPREADSHEET_EPOCH + timedelta(days=int(numbers[0]))
        return _clear(Day(day.year, day.month, day.day))
    if lengths in ([6], [8]):  # 240302 or 20240302
        digits = numbers[0]
        return _in_numbers([digits[:-4], digits[-4:-2], digits[-2:]], text)
    if len(numbers) not in (2, 3) or (re.search(r"\d ?[:–] ?\d+$", text) and len(numbers) == 2):
        return Written(Style.CLEAR, {})
    first, second = int(numbers[0]), int(numbers[1])
    if len(numbers) == 3 and lengths[0] == 4:
        return _clear(Day(first, second, int(numbers[2])))

    year = _year(numbers[2]) if len(numbers) == 3 else None
    days = {DAY_FIRST: Day(year, second, first), MONTH_FIRST: Day(year, first, second)}
    if lengths == [2, 2, 2]:
        days[YEAR_FIRST] = Day(_year(numbers[0]), second, int(numbers[2]))
    return Written(Style.DOTTED if re.search(r"\d\. ?\d", text) else Style.LOOSE, days)


def _clear(day: Day) -> Written:
    return Written(Style.CLEAR, {YEAR_FIRST: day})


def _year(digits: str) -> int:
    year = int(digits)
    if len(digits) != 2:
        return year
    return year + (1900 if year >= _LAST_CENTURY else 2000)


def _is_real(day: Day) -> bool:
    year = LEAP_YEAR if day.year is None else day.year
    with suppress(ValueError, OverflowError):
        return date(year, day.month, day.day).year >= FIRST_YEAR
    return False
