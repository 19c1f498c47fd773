"""Which rows and columns hold the names. The guess may be wrong; `doubts` says when to ask."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scoring.tournaments.lists.headings import Heading, heading_of, is_of_second_player, is_title
from scoring.tournaments.lists.readings import NUMBERING, Choice, Role, partners_in
from scoring.tournaments.lists.sheets import Row, Sheet

DIGITS = re.compile(r"\d+|\b\w\b")
WORDY = re.compile(r"(?!\S*@|\d+[-./]\d).*[^\W\d_]")  # with letters, but no address or time
_TOP = 10


class Guess(NamedTuple):
    choice: Choice
    header: int
    """Its place among the rows, or -1."""
    titles: set[int]
    wordy: dict[int, list[str]]
    """The ticked cells of each column that could hold names."""


def guess(sheet: Sheet, pairs: bool) -> Guess:
    rows, top = sheet.rows, _header(sheet.rows)
    header = rows[top].cells if top >= 0 else [""] * len(sheet.columns)
    titles = {place for place, row in enumerate(rows) if _is_title(row)}
    body = {
        place: row.cells
        for place, row in enumerate(rows)
        if place > top and place not in titles and row.cells != header and _is_entry(row)
    }
    columns = dict(enumerate(map(list, zip(*body.values(), strict=True))))
    wordy = {n: cells for n, cells in columns.items() if any(map(WORDY.match, cells))} or columns
    roles = _roles(header, wordy, pairs)
    choice = Choice([roles.get(n, Role.NOTHING) for n in range(len(header))], set(body))
    return Guess(choice, top, titles, wordy)


def full_names(cells: Sequence[str]) -> set[bool]:
    return {" " in NUMBERING.sub("", cell) for cell in cells if cell}


def _header(rows: Sequence[Row]) -> int:
    """A row such as "Player 1" is the header, unless "Player 2" stands under it."""
    shapes = {row.text(): DIGITS.sub("", row.text()) for row in rows[: _TOP + 1]}
    alike = Counter(shapes.values())
    ranks = {
        place: (headings, not _is_title(row))
        for place, row in enumerate(rows[:_TOP])
        if (headings := sum(bool(heading_of(cell)) for cell in row.cells))
        and alike[shapes[row.text()]] == 1
    }
    return max(ranks, key=ranks.__getitem__, default=-1)


def _is_title(row: Row) -> bool:
    parts = [part for cell in row.cells if WORDY.match(cell) for part in partners_in(cell)]
    return len(parts) == 1 and is_title(parts[0])


def _is_entry(row: Row) -> bool:
    """Unlike a ruled line, or a number that nobody has signed up for."""
    if len(row.cells) == 1:
        return any(map(str.isalnum, NUMBERING.sub("", row.cells[0])))
    return any(map(WORDY.match, row.cells))


def _roles(header: Sequence[str], wordy: dict[int, list[str]], pairs: bool) -> dict[int, Role]:
    def under(*headings: Heading) -> list[int]:
        columns = (n for n in wordy if heading_of(header[n]) in headings)
        return sorted(columns, key=lambda n: is_of_second_player(header[n]))

    def holds_pairs(n: int) -> bool:
        cells = [cell for cell in wordy[n] if n == names[0] or "&" in cell]
        return pairs and 2 * sum(len(partners_in(cell)) == 2 for cell in cells) > len(wordy[n])

    full = [n for n in wordy if full_names(wordy[n]) == {True}]
    names = under(Heading.NAME, Heading.FIRST_NAME) + under(Heading.PARTNER) + under(Heading.PAIR)
    names = names or under(Heading.TEAM) or (full if full[pairs:] else list(wordy))
    names = list(filter(holds_pairs, wordy))[:1] or names[: 1 + pairs]
    surnames = under(Heading.SURNAME)[: len(names)]
    first = Role.FIRST_NAME if surnames else Role.NAME
    return {
        **dict(zip(surnames, (Role.SURNAME, Role.PARTNERS_SURNAME), strict=False)),
        **dict(zip(names, (first, Role.PARTNER), strict=False)),
    }
