"""Whether a sheet's dates put the day or the month first, which all of them together may show."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scoring.sheets.questions import Answers, Inquiry, Question
from scoring.sheets.results.dates import (
    DAY_FIRST,
    LEAP_YEAR,
    MONTH_FIRST,
    YEAR_FIRST,
    Day,
    Style,
    Written,
)

_SWAPPED = "ydm"
"""The order of a date whose day and month a spreadsheet has exchanged."""


def days_meant(
    dates: Mapping[str, Written], answers: Answers
) -> tuple[dict[str, Day], Inquiry | None]:
    """By the text of each cell. Until a question is answered, the likeliest order is taken."""
    meant: dict[str, Day] = {}
    inquiry = None
    for style, alike in _by_style(dates).items():
        orders = _possible_orders(style, alike)
        key = f"order-{style}"
        if answers.get(key) in orders:
            orders = [answers[key]]
        inquiry = inquiry or _inquiry(key, alike, orders)
        meant |= {cell: one.days[orders[0]] for cell, one in alike.items() if orders[0] in one.days}
    return meant, inquiry


def _by_style(dates: Mapping[str, Written]) -> dict[Style, dict[str, Written]]:
    styles: dict[Style, dict[str, Written]] = {}
    for cell, one in dates.items():
        styles.setdefault(one.style, {})[cell] = one
    if _may_be_half_converted(styles):
        for cell, one in styles[Style.CLEAR].items():
            year, month, day = one.days[YEAR_FIRST]
            swapped = one.days | {_SWAPPED: Day(year, day, month)}
            styles[Style.CLEAR][cell] = Written(Style.CLEAR, swapped)
    if _may_be_shortened_year_first(styles):
        styles[Style.LOOSE] = styles.get(Style.LOOSE, {}) | styles.pop(Style.DOTTED)
    return styles


def _may_be_shortened_year_first(styles: Mapping[Style, Mapping[str, Written]]) -> bool:
    """Below 2024.03.02, a Lithuanian writes 03.09 for 9 March. Then dots do not show the order."""
    if Style.CLEAR not in styles or Style.DOTTED not in styles:
        return False
    return all(re.fullmatch(r"\d\d\.\d\d\.?", cell) for cell in styles[Style.DOTTED])


def _may_be_half_converted(styles: Mapping[Style, Mapping[str, Written]]) -> bool:
    """A spreadsheet set to the other order turns 2/3 into a wrong date, and leaves 16/3 as text."""
    if Style.CLEAR not in styles or Style.LOOSE not in styles:
        return False
    converted = (one.days[YEAR_FIRST] for one in styles[Style.CLEAR].values())
    left_as_text = (one.days.keys() for one in styles[Style.LOOSE].values())
    return all(one.day <= 12 for one in converted) and not any(
        {DAY_FIRST, MONTH_FIRST} <= orders for orders in left_as_text
    )


def _possible_orders(style: Style, dates: Mapping[str, Written]) -> list[str]:
    """The likeliest comes first."""
    fitting = Counter(order for one in dates.values() for order in one.days)
    if style is not Style.CLEAR and len(fitting) > 1 and not _may_be_year_first(dates):
        del fitting[YEAR_FIRST]
    if style is Style.DOTTED:
        if fitting[DAY_FIRST] >= fitting[MONTH_FIRST]:
            del fitting[MONTH_FIRST]
        return [order for order, _count in fitting.most_common()]
    fit_all = [order for order, count in fitting.items() if count == len(dates)]
    return fit_all or [order for order, _count in fitting.most_common()]


def _may_be_year_first(dates: Mapping[str, Written]) -> bool:
    """In 24-03-02 and 24-03-09, the number that changes less is likely to be the year."""
    days = [one.days.get(YEAR_FIRST) for one in dates.values()]
    if None in days:
        return False
    years, days_of_month = {day.year for day in days if day}, {day.day for day in days if day}
    if any("." in cell or "/" in cell for cell in dates):
        return len(years) < len(days_of_month)
    return len(years) <= len(days_of_month)


def _inquiry(key: str, dates: Mapping[str, Written], orders: list[str]) -> Inquiry | None:
    """Asks about the date that shows the difference best."""

    def meanings(cell: str) -> int:
        return len({dates[cell].days[order] for order in orders if order in dates[cell].days})

    cell = max(dates, key=meanings)
    fit_all = all(order in one.days for one in dates.values() for order in orders)
    if len(orders) == 1 or (meanings(cell) == 1 and fit_all):
        return None
    heading = _("Which day is %(date)s?") % {"date": cell}
    options = {order: _in_words(dates[cell].days.get(order), order) for order in orders}
    return Inquiry(heading, [Question(key, options, note=_("The other dates are read alike."))])


def _in_words(day: Day | None, order: str) -> str:
    if day is None:
        return _("The month comes first") if order == MONTH_FIRST else _("The day comes first")
    shown = date(day.year or LEAP_YEAR, day.month, day.day)
    return date_format(shown, "DATE_FORMAT" if day.year else "MONTH_DAY_FORMAT")
