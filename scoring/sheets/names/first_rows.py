"""Whether the first row of names is really a row of headings, in words that nobody here knows.

Only how the words look can tell. "Spelare" above "Aino" and "Eero" looks like a third player.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from referee.seating import Side
from scoring.sheets.choices import Reading
from scoring.sheets.names.headings import has_heading_word
from scoring.sheets.names.layouts import WORDY
from scoring.sheets.names.readings import NUMBERING
from scoring.sheets.rows import Row

_LETTERING = re.compile(r"(?:^| )(?:[A-Z]|II)(?: |$)")


class _Look(Enum):
    CODED = auto()
    """As "Spieler 1" or "first_player"."""
    CAPITALS = auto()
    SMALL = auto()
    """As "joueur" or "Nom complet"."""
    ONE_WORD = auto()
    FULL_NAME = auto()


class Suspicion(NamedTuple):
    place: int
    is_strong: bool
    """Whether the row is better left out until the user says otherwise."""


def suspected_header(
    rows: Sequence[Row], reading: Reading[Side], columns: Sequence[int]
) -> Suspicion | None:
    """`columns` are those that the reading came from."""
    if not reading.found:
        return None
    places = sorted([*reading.found, *reading.unfit])
    last = rows[max(reading.found)]
    place = next(place for place in places if not _is_title(rows[place], last, columns))
    if place in reading.unfit:
        if _is_all_words(rows[place]):
            return Suspicion(place, True)
        place = min(found for found in reading.found if found > place)
    if any(cell[:1].isdigit() and not WORDY.match(cell) for cell in rows[place].cells):
        return None  # it has a number or a date, as entries do
    if NUMBERING.match(rows[place].text()):
        return None
    first = reading.found[place]
    rest = [side for below, side in reading.found.items() if below > place]
    if _is_written_otherwise(first, rest):
        # In a plain list of players, it may as well be somebody who goes by one name.
        return Suspicion(place, len(rows[place].cells) > 1 or len(first) > 1)
    if _has_words_of_headings(first, rest) or _shows_no_person(rows[place], first, columns):
        return Suspicion(place, False)
    return None


def _is_written_otherwise(first: Side, rest: Sequence[Side]) -> bool:
    looks = set(map(_look, first))
    below = [_look(name) for side in rest for name in side]
    if len(below) < 2 or _Look.FULL_NAME in looks:
        return False
    if looks.isdisjoint(below):
        return True
    # Many lists mix first names and full names, but less often in both halves of one pair.
    share = below.count(_Look.FULL_NAME) / len(below)
    return share > (1 / 2 if len(first) > 1 else 2 / 3)


def _has_words_of_headings(first: Side, rest: Sequence[Side]) -> bool:
    """Each sign counts only if no other row has it: partners also share a surname."""

    def begin_alike(side: Side) -> bool:  # "Spieler Eins & Spieler Zwei"
        return len({name.split()[0] for name in side}) < len(side)

    def end_alike(side: Side) -> bool:  # "Erster Spieler & Zweiter Spieler"
        return len({name.split()[-1] for name in side}) < len(side)

    def are_lettered(side: Side) -> bool:  # "I Spieler & II Spieler"
        return len(side) > 1 and all(_LETTERING.search(name) for name in side)

    def has_known_word(side: Side) -> bool:  # "Competitor Name"
        return any(map(has_heading_word, side))

    signs = (begin_alike, end_alike, are_lettered, has_known_word)
    return bool(rest) and any(sign(first) and not any(map(sign, rest)) for sign in signs)


def _is_title(row: Row, last: Row, columns: Sequence[int]) -> bool:
    """It lacks words where the last row has names, or it stands alone above a wider table."""
    lacks_words = any(WORDY.match(last.cells[n]) and not WORDY.match(row.cells[n]) for n in columns)
    return lacks_words or (_is_all_words(last) and not _is_all_words(row))


def _shows_no_person(row: Row, first: Side, columns: Sequence[int]) -> bool:
    """A sheet of several columns mostly has headings. A full name or a pair says otherwise."""
    cells = [row.cells[n] for n in columns if row.cells[n]]
    is_joined_pair = len(first) > len(cells)
    return _is_all_words(row) and not is_joined_pair and _Look.FULL_NAME not in map(_look, cells)


def _is_all_words(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell]
    return len(cells) > 1 and all(map(WORDY.match, cells))


def _look(name: str) -> _Look:
    words = name.split()
    if "_" in name or any(map(str.isdigit, name)):
        return _Look.CODED
    if name.isupper():
        return _Look.CAPITALS
    if words[-1].islower():
        return _Look.SMALL
    return _Look.FULL_NAME if len(words) > 1 else _Look.ONE_WORD
