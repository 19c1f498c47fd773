"""Which rows hold results, and which of them the user must be asked about."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext_lazy as _

from scoring.sheets.choices import HIDDEN_ROW, NOTHING, RowGuess
from scoring.sheets.results import roles
from scoring.sheets.results.cells import Kind, is_blank, kind_of, total_of
from scoring.sheets.results.layouts import filled, has_sum_label, layout_of, values_in
from scoring.sheets.results.outcomes import are_outcomes
from scoring.sheets.rows import Row, Sheet
from scoring.wording.sentences import Sentence

_MAY_BE_SUMS = _("May be the sums of the rows above")
_ABOVE_HEADINGS = _("Above the headings")


def guess_rows(sheet: Sheet, chosen: Sequence[str]) -> RowGuess:
    rows, layout = sheet.rows, layout_of(sheet)
    used = [n for n, role in enumerate(chosen) if role not in (NOTHING, roles.DATE, roles.GAME)]
    persons = roles.having(chosen, roles.PERSON)
    ticked = set()
    for place in layout.body:
        row = rows[place]
        is_unused = bool(used) and all(is_blank(row.cells[n]) for n in used)
        if not (is_unused or has_sum_label(row) or names_persons(row, persons)):
            ticked.add(place)
    ticked.update(_lone_scores(rows, chosen, after=min(ticked, default=len(rows))))

    odd: dict[int, Sentence] = {}
    for place in list(_sums(rows, layout.body, ticked, chosen)):
        ticked.remove(place)
        if persons and not any(kind_of(cell) is Kind.TEXT for cell in filled(rows[place])):
            odd[place] = _MAY_BE_SUMS
    odd |= {place: HIDDEN_ROW for place in ticked if rows[place].hidden}
    for place, row in enumerate(rows[: max(0, layout.header)]):
        if values_in(row) > 1 and used and all(row.cells[n] for n in used[:2]):
            odd[place] = _ABOVE_HEADINGS
    return RowGuess(ticked - odd.keys(), odd)


def names_persons(row: Row, persons: Sequence[int]) -> bool:
    """Whether it is a row of headings, in a sheet with a column for each person."""
    cells = [row.cells[n] for n in persons if row.cells[n]]
    if len(cells) < 2 or len(set(cells)) < len(cells):
        return False
    return all(kind_of(cell) is Kind.TEXT for cell in cells) and not are_outcomes(cells)


def _lone_scores(rows: Sequence[Row], chosen: Sequence[str], after: int) -> Iterator[int]:
    """A score on a line of its own is no title, but a match whose players were not repeated."""
    for column in roles.having(chosen, roles.SCORE):
        for place in range(after + 1, len(rows)):
            cell = rows[place].cells[column]
            if kind_of(cell) is Kind.SCORE and len(filled(rows[place])) == 1:
                yield place


def _sums(
    rows: Sequence[Row], body: Sequence[int], ticked: set[int], chosen: Sequence[str]
) -> Iterator[int]:
    """Rows with no names that add up all the results above, or those since the last such row."""
    columns = roles.having(chosen, roles.PERSON, *roles.TOTALS)
    names = roles.having(chosen, roles.MATCH, roles.LOSER, *roles.SIDES)
    overall, lately = dict.fromkeys(columns, 0), dict.fromkeys(columns, 0)
    count = 0
    for place in body:
        cells = rows[place].cells
        totals = {n: total for n in columns if cells[n] and (total := total_of(cells[n]))}
        may_be_sums = count > 1 and len(totals) > 1 and sum(bool(cells[n]) for n in names) < 2
        is_sums = may_be_sums and any(
            totals == {n: total for n, total in sums.items() if total} for sums in (overall, lately)
        )
        if is_sums and place in ticked:
            yield place
        if is_sums or place not in ticked:
            lately = dict.fromkeys(columns, 0)
            continue
        count += 1
        for n, total in totals.items():
            overall[n] += total
            lately[n] += total
