"""When a guess is not safe, so that the organiser must be asked."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from referee.seating import Side
from scoring.tournaments.lists.guesses import DIGITS, WORDY, Guess, full_names, guess
from scoring.tournaments.lists.headings import (
    Heading,
    asks_who_comes,
    heading_of,
    may_be_title,
    says_no,
)
from scoring.tournaments.lists.readings import (
    NUMBERING,
    Choice,
    Reading,
    Role,
    partners_in,
    reading_of,
)
from scoring.tournaments.lists.sheets import Row, Sheet

_NAME = re.compile(r"(?=.*[^\W\d_])(?:[^\W_]|[-.'’\"()]|,? )+")
_MISREAD = re.compile(r"\w[ŠŽŒŸ][a-z]|[ðþÐÞ]")  # Windows-1252 shows Baltic š and ž as ð and þ


class Doubt(StrEnum):
    SHEET = auto()
    LETTERS = auto()
    COLUMNS = auto()
    ROWS = auto()


class Verdict(NamedTuple):
    choice: Choice
    reading: Reading
    doubts: set[Doubt]
    odd_rows: set[int]


def likeliest(sheets: Sequence[Sheet], pairs: bool) -> tuple[int, Verdict]:
    """With the place of its sheet."""
    verdicts = [weighed(sheet, pairs) for sheet in sheets]
    found = [list(verdict.reading.entrants.values()) for verdict in verdicts]
    if sheets[0].encoding:
        # Nobody is asked to choose between their names and nonsense.
        sensible = [entrants for entrants in found if not _MISREAD.search(str(entrants))]
        if not sensible or any(entrants != found[0] for entrants in sensible):
            verdicts[0].doubts.add(Doubt.LETTERS)
        return 0, verdicts[0]
    best = found.index(max(found, key=len))
    for other, verdict in enumerate(verdicts):
        if other != best and len(found[other]) > bool(verdict.doubts):  # more than a note
            verdicts[best].doubts.add(Doubt.SHEET)
    return best, verdicts[best]


def weighed(sheet: Sheet, pairs: bool) -> Verdict:
    rows, guessed = sheet.rows, guess(sheet, pairs)
    reading, ticked = reading_of(sheet, guessed.choice, pairs), guessed.choice.ticked
    odd = {*reading.unfit, *_odd_names(reading.entrants), *_out_of_line(rows, reading, guessed)}
    odd |= guessed.titles & set(range(min(ticked, default=0), max(ticked, default=0)))
    used = [n for n, role in enumerate(guessed.choice.roles) if role is not Role.NOTHING]
    for column, heading in enumerate(rows[guessed.header].cells if guessed.header >= 0 else ()):
        if asks_who_comes(heading):
            odd |= {place for place in ticked if says_no(rows[place].cells[column])}
    odd |= _odd_pairs(reading.entrants) if pairs else set()
    above = set(range(guessed.header)) - guessed.titles  # titles, or the list was sorted
    odd |= {place for place in above if _may_be_entrant(rows[place], guessed, used)}
    doubts = {Doubt.ROWS} if odd or reading.faults() else set()
    if used and not _columns_are_safe(rows, guessed, used):
        doubts.add(Doubt.COLUMNS)
    return Verdict(guessed.choice, reading, doubts, odd)


def _may_be_entrant(row: Row, guessed: Guess, used: list[int]) -> bool:
    """A title gives itself away by a year, or by a date where the entrants have words."""
    of_words = (n for n, cells in guessed.wordy.items() if all(map(WORDY.match, cells)))
    if any(row.cells[n][:1].isdigit() and not WORDY.match(row.cells[n]) for n in of_words):
        return False
    return all(_NAME.fullmatch(row.cells[n]) and not row.cells[n][-1].isdigit() for n in used)


def _columns_are_safe(rows: Sequence[Row], guessed: Guess, used: list[int]) -> bool:
    wordy, spare = guessed.wordy, guessed.wordy.keys() - used
    full = {n: full_names(wordy[n]) for n in wordy}
    whole = Role.SURNAME in guessed.choice.roles or all(full[n] == {True} for n in used)
    if guessed.header < 0:
        if not used[1:]:
            return not spare
        # Clubs and towns repeat, and seldom have two words.
        one, other = used
        unique = all(len(set(wordy[n])) == len(wordy[n]) for n in used)
        players = unique and full[one] & full[other] and not partners_in(wordy[other][0])[1:]
        return bool(players) and all(whole and n > other and True not in full[n] for n in spare)
    header = rows[guessed.header].cells
    kinds = {n: heading_of(header[n]) for n in wordy}
    taken = {kinds[n] for n in used}
    if taken & {None, Heading.OTHER}:
        return False
    # "Pari" may head the partners, or what the pairs are called.
    if used[1:] and any(kinds[n] is Heading.PAIR and full[n] != {True} for n in used):
        return False
    # A column without a known heading may hold the surnames, or the players of a team.
    unknown = whole and not taken <= {Heading.TEAM, Heading.PAIR}
    harmless = (Heading.OTHER, Heading.TEAM, Heading.PAIR, *[None] * unknown)
    return all(header[n] and kinds[n] in harmless for n in spare)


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
        prose = words[3:] or (capitals and any(word.islower() and word[3:] for word in words[1:]))
        aside = (capitals and words[1:] and name.islower()) or ("," in name and not commas)
        strange = partners_in(name)[1:] or not _NAME.fullmatch(name)
        return bool(lone or prose or aside or strange)

    return {place for place, side in entrants.items() if any(map(is_odd, side))}


def _odd_pairs(entrants: dict[int, Side]) -> set[int]:
    """Where both partners have signed up, or full names go with what may be towns."""
    ones, others = (full_names([side[n] for side in entrants.values()]) for n in (0, 1))
    if len(entrants) > 1 and (ones, others) == ({True}, {False}):
        return set(entrants)
    seen = Counter(map(frozenset, entrants.values()))
    return {place for place, side in entrants.items() if seen[frozenset(side)] > 1}


def _out_of_line(rows: Sequence[Row], reading: Reading, guessed: Guess) -> set[int]:
    """Rows that are laid out unlike the rest."""
    places = list(reading.entrants)
    unnumbered = {place for place in places if not NUMBERING.match(rows[place].text())}
    odd = unnumbered if len(unnumbered) < len(places) else set()
    filled = [tuple(map(bool, rows[place].cells)) for place in places]
    if guessed.header < 0 and filled[1:] and filled[0] not in filled[1:]:
        odd.add(places[0])
    if len(places) < 3:
        return odd
    gaps = [rows[b].line - rows[a].line - (b - a) for a, b in pairwise(places)]
    if min(gaps) < 0:  # all stood on one line
        odd.add(places[0])
    if not any(gaps[1:-1]) and bool(gaps[0]) != bool(gaps[-1]):  # set apart by empty rows
        end = 0 if gaps[0] else -1
        if guessed.header < 0 or sum(filled[end]) == 1:
            odd.add(places[end])
    openers = {place for place, gap in zip(places, [guessed.header < 0, *gaps], strict=True) if gap}
    return odd | _unlike_the_rest(openers, reading.entrants)


def _unlike_the_rest(openers: set[int], entrants: dict[int, Side]) -> set[int]:
    """A row that opens a block may be its title, unless it has two words as most names do."""
    words = {place: min(len(side[0].split()), 3) for place, side in entrants.items()}
    usual = {count for place, count in words.items() if place not in openers}
    return {place for place in openers if usual and words[place] not in {2, *usual}}
