"""The day of each row. An empty date repeats the one above."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.fault_codes import Code
from scoring.sheets.choices import Choice
from scoring.sheets.questions import Inquiry, Question
from scoring.sheets.results import roles
from scoring.sheets.results.date_orders import days_meant
from scoring.sheets.results.dates import Day, Written, is_weekday, written
from scoring.sheets.results.headings import is_sum_label
from scoring.sheets.rows import Row, Sheet
from scoring.wording.sentences import Sentence

_DITTO = re.compile(r"""[-–—"“”„″〃'’,\s]*|-?(?:ii|11|//)-|ditto|same|sama|ta pati""", re.I)
_OF_PRINTING = re.compile(r"print|updat|tulostettu|päivitetty|atnaujin|spausdin|uppdater", re.I)
_YEARS_OFFERED = 50
_OUT_OF_ORDER = timedelta(days=45)
"""A date may step back this far, as a late entry does, and still be in the same year."""

_FROM_A_TITLE = gettext_lazy("Its date is taken from a line of text above")
_YEAR_GUESSED = gettext_lazy("Its year is a guess")


class _Source(NamedTuple):
    """A cell that gives its date to the rows from its own on."""

    place: int
    cell: str
    is_title: bool = False
    """The date stands among other words, as in "Evening of 2.3.2024"."""


@dataclass
class Days:
    """By the places of ticked rows."""

    found: dict[int, date] = field(default_factory=dict)
    unfit: dict[int, tuple[Code, str]] = field(default_factory=dict)
    odd: dict[int, Sentence] = field(default_factory=dict)
    inquiry: Inquiry | None = None


def days_of(sheet: Sheet, choice: Choice, today: date) -> Days:
    sources = _sources(sheet, choice)
    dates: dict[str, Written] = {}
    for source in dict.fromkeys(sources.values()):
        if one := written(source.cell, source.is_title):
            dates[source.cell] = one
    meant, inquiry = days_meant(dates, choice.answers)
    readable = {source: meant[source.cell] for source in sources.values() if source.cell in meant}

    years = [str(year) for year in range(today.year, today.year - _YEARS_OFFERED, -1)]
    answer = choice.answers.get("year", "")
    first = next(iter(readable), None)
    if first and not readable[first].year and answer not in years:
        heading = _("In which year was %(date)s?") % {"date": first.cell}
        question = Question("year", {year: year for year in years}, _("Year"), is_menu=True)
        inquiry = inquiry or Inquiry(heading, [question])
    whole, guessed = _with_years(readable, int(answer) if answer in years else None)

    days = Days(inquiry=inquiry)
    seen = set()  # only the first row that takes a doubtful date is asked about
    for place, source in sources.items():
        if source not in whole:
            days.unfit[place] = Code.ROW_BAD_DATE, source.cell
        elif (day := whole[source]) and day > today:
            days.unfit[place] = Code.ROW_FUTURE_DATE, source.cell
        elif day:
            days.found[place] = day
            if source not in seen and (source.is_title or source in guessed):
                days.odd[place] = _FROM_A_TITLE if source.is_title else _YEAR_GUESSED
            seen.add(source)
    return days


def _sources(sheet: Sheet, choice: Choice) -> dict[int, _Source]:
    """For each ticked row that has a date, or one above it."""
    columns = roles.having(choice.roles, roles.DATE)
    first_ticked = min(choice.ticked, default=0)
    last_ticked = max(choice.ticked, default=0)
    titles = {place: title for place, row in enumerate(sheet.rows) if (title := _title(place, row))}
    titles_head_parts = any(first_ticked < place < last_ticked for place in titles)
    if columns and not titles_head_parts:
        # The rows have dates of their own, so one in the title may be the day of printing.
        titles = {place: title for place, title in titles.items() if not title.is_title}

    sources, source = {}, None
    parts = [""] * len(columns)  # a year, a month and a day may have a column each
    for place, row in enumerate(sheet.rows):
        cells = ["" if _repeats(row.cells[n]) else row.cells[n] for n in columns]
        if place in titles:
            source = titles[place]
        elif any(cells) and (place in choice.ticked or _is_date(cells, place > first_ticked)):
            parts = [cell or above for cell, above in zip(cells, parts, strict=True)]
            source = _Source(place, " ".join(filter(None, parts)))
        if source and place in choice.ticked:
            sources[place] = source
    return sources


def _title(place: int, row: Row) -> _Source | None:
    """A date on a line of its own, in any column."""
    if len(row.cells) - row.cells.count("") != 1:
        return None
    cell = row.text()
    if cell.isdecimal() or _OF_PRINTING.search(cell):
        return None
    if (alone := written(cell)) and (alone.has_year or not re.fullmatch(r"\d+ ?- ?\d+", cell)):
        return _Source(place, cell)
    in_title = written(cell, among_words=True)
    return _Source(place, cell, is_title=True) if in_title and in_title.has_year else None


def _repeats(cell: str) -> bool:
    return not cell or bool(_DITTO.fullmatch(cell))


def _is_date(cells: Sequence[str], is_among_results: bool) -> bool:
    """In a row that is left out, April 2024 ends the date above. A heading or a sum does not."""
    cell = " ".join(cells)
    has_numbers = bool(re.search(r"\d\D+\d|\d{4}", cell))
    is_meant_so = is_weekday(cell) or (has_numbers and not is_sum_label(cell))
    return bool(written(cell)) or (is_among_results and is_meant_so)


def _with_years(
    days: Mapping[_Source, Day], first_year: int | None
) -> tuple[dict[_Source, date | None], set[_Source]]:
    """A date with no year goes on from the one above. Also returns those that are in doubt."""
    step = -1 if _runs_backwards(list(days.values())) else 1
    whole: dict[_Source, date | None] = {}
    guessed = set()
    above: date | None = None
    for source, (year, month, day) in days.items():
        year = year or (above.year if above else first_year)
        if year is None:
            whole[source] = None
            continue
        with suppress(ValueError):  # 29 February, in a year that has none
            found = date(year, month, day)
            if above and not days[source].year and (above - found) * step > _OUT_OF_ORDER:
                found = date(year + step, month, day)
                guessed.add(source)
            whole[source] = above = found
    return whole, guessed


def _runs_backwards(days: Sequence[Day]) -> bool:
    """Whether the newest is at the top: most steps are then a short way back round the year."""
    month, year = 31, 12 * 31  # rough lengths in days, which are enough to tell the direction
    back = forward = 0
    for above, below in pairwise(days):
        days_on = ((below.month - above.month) * month + below.day - above.day) % year
        if days_on > year - 2 * month:
            back += 1
        elif days_on:
            forward += 1
    return back > forward
