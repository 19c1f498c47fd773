"""Which rows hold names, and which of them the user must be asked about."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from referee.seating import Side
from scoring.sheets.choices import HIDDEN_ROW, MAY_BE_HEADING, NOTHING, Choice, RowGuess
from scoring.sheets.names.first_rows import suspected_header
from scoring.sheets.names.headings import asks_who_comes, may_be_title, says_no
from scoring.sheets.names.layouts import DIGITS, WORDY, Layout, full_names, layout_of
from scoring.sheets.names.readings import NUMBERING, partners_in, reading_of
from scoring.sheets.rows import Row, Sheet
from scoring.wording.sentences import Sentence

_NAME = re.compile(r"(?=.*[^\W\d_])(?:[^\W_]|[-.'’\"()]|,? )+")


def guess_rows(sheet: Sheet, roles: Sequence[str], pairs: bool) -> RowGuess:
    rows, layout = sheet.rows, layout_of(sheet)
    used = [n for n, role in enumerate(roles) if role != NOTHING]
    ticked = set(layout.visible)
    reading = reading_of(sheet, Choice(list(roles), ticked), pairs)
    sides = reading.found
    headers = set() if layout.header_is_sure else {layout.header}
    is_headed = layout.header >= 0
    if not _has_headings(layout) and (suspicion := suspected_header(rows, reading, used)):
        headers.add(suspicion.place)
        if suspicion.is_strong:
            is_headed = True
            ticked.remove(suspicion.place)
            sides.pop(suspicion.place, None)

    odd = _odd_names(sides) | _out_of_line(rows, sides, is_headed) | _not_coming(rows, layout)
    odd |= layout.titles & set(range(min(ticked, default=0), max(ticked, default=0)))
    odd |= _odd_pairs(sides, len(used)) if pairs else set()
    above = set(range(layout.header)) - layout.titles  # titles, or the list was sorted
    odd |= {place for place in above if used and _may_be_entrant(rows[place], layout, used)}
    oddities: dict[int, Sentence] = dict.fromkeys(odd, "")
    oddities |= dict.fromkeys(headers, MAY_BE_HEADING)
    oddities |= {place: HIDDEN_ROW for place in layout.entries if rows[place].hidden}
    return RowGuess(ticked, oddities)


def _has_headings(layout: Layout) -> bool:
    """A lone word above a table of several columns may be only its title."""
    filled = sum(map(bool, layout.headings))
    return layout.header >= 0 and (filled > 1 or len(layout.wordy) == 1)


def _not_coming(rows: Sequence[Row], layout: Layout) -> set[int]:
    asking = [n for n, heading in enumerate(layout.headings) if asks_who_comes(heading)]
    return {place for place in layout.visible for n in asking if says_no(rows[place].cells[n])}


def _may_be_entrant(row: Row, layout: Layout, used: list[int]) -> bool:
    """A title gives itself away by a year, or by a date where the entrants have words."""
    of_words = (n for n, cells in layout.wordy.items() if all(map(WORDY.match, cells)))
    if any(row.cells[n][:1].isdigit() and not WORDY.match(row.cells[n]) for n in of_words):
        return False
    return all(_NAME.fullmatch(row.cells[n]) and not row.cells[n][-1].isdigit() for n in used)


def _odd_names(entrants: dict[int, Side]) -> set[int]:
    """Those that may be a title, a note or two people."""

    def stem(name: str) -> str:
        return DIGITS.sub("", name).strip(" ()")

    stems = Counter(stem(name) for side in entrants.values() for name in side)
    capitals = 2 * sum(side[0].istitle() for side in entrants.values()) >= len(entrants)
    commas = 2 * sum("," in side[0] for side in entrants.values()) >= len(entrants)

    def is_odd(name: str) -> bool:
        words = name.split()
        # A number is at home in a name where it tells namesakes apart.
        lone = stems[stem(name)] == 1 and (re.search(r"\d|\(", name) or may_be_title(name))
        has_small_word = any(word.islower() and len(word) > 3 for word in words[1:])
        prose = len(words) > 3 or (capitals and has_small_word)
        aside = (capitals and len(words) > 1 and name.islower()) or ("," in name and not commas)
        strange = len(partners_in(name)) > 1 or not _NAME.fullmatch(name)
        return bool(lone or prose or aside or strange)

    return {place for place, side in entrants.items() if any(map(is_odd, side))}


def _odd_pairs(entrants: dict[int, Side], columns: int) -> set[int]:
    """Where both partners have signed up, or one cell joins full names to what may be towns."""
    ones, others = (full_names([side[n] for side in entrants.values()]) for n in (0, 1))
    if columns == 1 and len(entrants) > 1 and (ones, others) == ({True}, {False}):
        return set(entrants)
    seen = Counter(map(frozenset, entrants.values()))
    return {place for place, side in entrants.items() if seen[frozenset(side)] > 1}


def _out_of_line(rows: Sequence[Row], entrants: dict[int, Side], is_headed: bool) -> set[int]:
    """Rows that are laid out unlike the rest."""
    places = list(entrants)
    unnumbered = {place for place in places if not NUMBERING.match(rows[place].text())}
    odd = unnumbered if len(unnumbered) < len(places) else set()
    filled = [tuple(map(bool, rows[place].cells)) for place in places]
    if not is_headed and filled[1:] and filled[0] not in filled[1:]:
        odd.add(places[0])
    if len(places) < 3:
        return odd
    gaps = [rows[b].line - rows[a].line - (b - a) for a, b in pairwise(places)]
    if min(gaps) < 0:  # all stood on one line
        odd.add(places[0])
    if not any(gaps[1:-1]) and bool(gaps[0]) != bool(gaps[-1]):  # set apart by empty rows
        end = 0 if gaps[0] else -1
        if not is_headed or sum(filled[end]) == 1:
            odd.add(places[end])
    openers = {place for place, gap in zip(places, [not is_headed, *gaps], strict=True) if gap}
    return odd | _unlike_the_rest(openers, entrants)


def _unlike_the_rest(openers: set[int], entrants: dict[int, Side]) -> set[int]:
    """A row that opens a block may be its title, unless it has two words as most names do."""
    words = {place: min(len(side[0].split()), 3) for place, side in entrants.items()}
    usual = {count for place, count in words.items() if place not in openers}
    return {place for place in openers if usual and words[place] not in {2, *usual}}
