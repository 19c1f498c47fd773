"""A sheet with a column for each person, where any heading that is not known may be a name."""

import re
from collections.abc import Sequence

from referee.seating import MOST_PLAYERS
from scoring.sheets.results.cells import Kind, total_of
from scoring.sheets.results.outcomes import are_outcomes
from scoring.sheets.results.profiles import LOW_TOTAL, Profile

_SAMPLED = 50
_LONG_RUN = 8
"""Rows. In a big club, nobody plays so many matches without a rest."""


def person_columns(columns: Sequence[Profile]) -> list[Profile]:
    numbers = [one for one in columns if one.kind in (Kind.NUMBER, Kind.EMPTY)]
    named = [one for one in numbers if _may_be_a_name(one)]
    return [one for one in named if not (one.fullness == 1 and one.is_counter)]


def outcome_columns(columns: Sequence[Profile]) -> list[Profile]:
    """Those of persons who have W or L in place of totals."""
    return [one for one in columns if _may_be_a_name(one) and are_outcomes(one.values)]


def are_sure(persons: Sequence[Profile], others: Sequence[Profile]) -> bool:
    """Whether each of `persons` is one, and none of the `others` is."""
    is_any_missed = any(map(_may_be_a_person, others))
    if all(one.fullness > 0.9 for one in persons):  # as two totals beside two names are
        is_any_missed |= any(_may_be_a_name(one) and one.kind is Kind.TEXT for one in others)
    may_be_places = all(one.is_low for one in persons)
    may_be_running_sums = all(one.only_grows for one in persons)
    return not (
        is_any_missed
        or may_be_places
        or may_be_running_sums
        or any(_may_be_no_person(one, persons) for one in persons)
        or any(_names_a_loser(one, persons) for one in others if not one.heading.is_known)
    )


def _names_a_loser(column: Profile, persons: Sequence[Profile]) -> bool:
    """It may be the winner under an unknown heading, or the side of a table of all against all."""
    by_name = {one.title.casefold(): one for one in persons}
    for row, cell in enumerate(column.cells[:_SAMPLED]):
        if named := by_name.get(cell.casefold()):
            highest = max(total_of(one.cells[row]) or 0 for one in persons)
            if total_of(named.cells[row]) != highest:
                return True
    return False


def _may_be_a_name(column: Profile) -> bool:
    return bool(column.title) and not column.heading.is_known


def _may_be_a_person(column: Profile) -> bool:
    has_numbers = any(total_of(cell) is not None for cell in column.values)
    if not column.heading.is_known:
        return has_numbers and not column.is_serial
    # A heading's word can also be somebody's name.
    has_totals = column.kind is Kind.NUMBER and column.largest > LOW_TOTAL
    return has_totals and column.fullness < 0.9 and not column.is_counter


def _may_be_no_person(column: Profile, persons: Sequence[Profile]) -> bool:
    """One that is filled on every row may hold the table's number, or a sum."""
    others = [one for one in persons if one is not column]
    if column.fullness < 1:
        return False
    if column.heading.words or re.search(r"\d", column.title):
        return True
    rows = range(min(len(column.cells), _SAMPLED))
    beside = [[total_of(one.cells[row]) for one in others] for row in rows]
    totals = [[total for total in row if total is not None] for row in beside]
    if sum(len(row) > 1 for row in totals) < 0.9 * len(rows):
        return False  # without it, there would be nobody to play against
    if all(total_of(column.cells[row]) == sum(totals[row]) for row in rows):
        return True
    stands_apart = all(abs(one.place - column.place) > 1 for one in others)
    others_rest = any(one.fullness < 1 for one in others)
    never_rests = len(rows) > _LONG_RUN and len(persons) > MOST_PLAYERS
    is_like_table = column.is_low and column in (persons[0], persons[-1])
    return stands_apart or (others_rest and (never_rests or is_like_table))
