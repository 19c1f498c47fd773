"""From rows of cells to entrants: which rows are headings, and which columns are names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.fault_codes import Code
from referee.faults import Fault, Refused, refuse_any
from referee.formats.reading import Node
from referee.score.matches import MAX_NAME_LENGTH
from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS
from scoring.tournaments.lists.files import Rows
from scoring.wording.name_order import plain

Layout = tuple[tuple[int, ...], ...]
"""For each player, the columns that make up the name."""

# English, Lithuanian and Finnish, without accents.
_FIRST = {"first", "firstname", "given", "forename", "vardas", "etunimi"}
_LAST = {"last", "lastname", "surname", "family", "pavarde", "sukunimi"}
_PLAYER = {
    *("name", "names", "player", "players", "entrant", "entrants", "participant", "participants"),
    *("partner", "vardai", "zaidejas", "zaidejo", "zaidejai", "dalyvis", "dalyvio", "dalyviai"),
    *("partneris", "nimi", "nimet", "pelaaja", "pelaajan", "pelaajat", "osallistuja"),
    *("osallistujan", "osallistujat", "kumppani"),
}
_PAIR = {"pair", "pairs", "team", "pora", "poros", "komanda", "pari", "parit", "joukkue"}
_FILLER = {
    "your",
    "jusu",
    "tavo",
    "oma",
    "full",
    "second",
    "and",
    "ir",
    "ja",
    "koko",
    "pirmas",
    "antras",
    "one",
    "two",
    "a",
    "b",
}
_NAME_WORDS = _FIRST | _LAST | _PLAYER | _PAIR
_TITLE = re.compile(
    r"\b(19|20)\d\d\b|:$|^#|tourna|turnyr|turnau|champion|cempionat|mestaruu|\bcup\b|\btaure\b"
    r"|kasino|karusele|entrants|participants|dalyvi|osallistuj|\blist\b|sarasas|\blista\b"
    r"|^(total|is viso|yhteensa)\b"
)
_NUMBERING = re.compile(r"^(\d{1,4}[.)]|[-•*])\s+")
_BETWEEN_PARTNERS = re.compile(r"\s*[&/+]\s*|\s+(?:and|ir|ja|[-–—])\s+")
_MOST_HEADINGS = 6
_MOST_FAULTS = 10


class Listing(NamedTuple):
    readings: list[list[Side]]
    """More than one where the columns can be understood in several ways."""
    left_out: list[str]


def entrants_in(rows: Rows, pairs: bool) -> Listing:
    lines = [(number, row) for number, row in enumerate(rows, 1) if any(row)]
    width = max((len(row) for _, row in lines), default=0)
    lines = [(number, row + [""] * (width - len(row))) for number, row in lines]
    start, header = _headings(lines)
    body = [
        (number, row) for number, row in lines[start:] if row != header and _says_something(row)
    ]
    if len(body) > 1 and re.match(
        r"(total|is viso|yhteensa)\b", plain(" ".join(body[-1][1]).strip())
    ):
        body.pop()
    if len(body) == 1 and not header and sum(map(bool, body[0][1])) > 2:  # all on one line
        body, width = [(body[0][0], [cell]) for cell in body[0][1] if cell], 1
    kept = {number for number, _ in body}
    left_out = [" ".join(filter(None, row)) for number, row in lines if number not in kept]
    if not body:
        raise Refused([Fault(Code.NO_NAMES)])
    if len(body) > MAX_ENTRANTS:
        raise Refused([Fault(Code.TOO_MANY_ENTRANTS, (), {"limit": MAX_ENTRANTS})])

    columns = [n for n in range(width) if any(_is_name(row[n]) for _, row in body)]
    columns = columns or [n for n in range(width) if any(row[n] for _, row in body)]
    both = [
        n for n in columns if pairs and all(_BETWEEN_PARTNERS.search(row[n]) for _, row in body)
    ]
    layouts: list[Layout] = [((n,),) for n in both]
    layouts = layouts or _headed(header, columns, pairs) or _guessed(columns, pairs)
    tried = [_read(body, layout, pairs) for layout in layouts]
    readings = [entrants for entrants, faults in tried if not faults]
    if not readings:
        refuse_any(tried[0][1][:_MOST_FAULTS] if tried else [Fault(Code.NO_NAMES)])
    return Listing([r for n, r in enumerate(readings) if r not in readings[:n]], left_out)


def _words(cell: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", plain(cell)))


def _says_something(row: list[str]) -> bool:
    """Unlike a ruled line."""
    return not re.fullmatch(r"[-–—_=*`~|.#+ ]*", "".join(row))


def _is_heading(cell: str) -> bool:
    return bool(_words(cell) & _NAME_WORDS) and _words(cell) <= _NAME_WORDS | _FILLER


def _is_name(cell: str) -> bool:
    return bool(_words(cell)) and not re.match(r"\S+@\S+\.\S+$|\d+[-./]\d+[-./]\d+", cell)


def _headings(lines: Sequence[tuple[int, list[str]]]) -> tuple[int, list[str]]:
    """How many lines come before the names, and the header among them."""
    top = [row for _, row in lines[:_MOST_HEADINGS]]
    shapes = [[re.sub(r"\d+|\b\w\b", "", cell) for cell in row] for row in top]
    # "Player 1" heads a column, unless "Player 2" stands under it.
    headers = [
        n
        for n, row in enumerate(top)
        if any(map(_is_heading, row)) and (shapes.count(shapes[n]) == 1 or top.count(row) > 1)
    ]
    for index in reversed(headers):
        titles = (sum(map(bool, r)) == 1 or _TITLE.search(plain(" ".join(r))) for r in top[:index])
        if all(titles) and top[index] not in top[:index]:
            return index + 1, top[index]
    start = 0
    while start < len(top) and start + 1 < len(lines) and _is_title(lines, start):
        start += 1
    return start, []


def _is_title(lines: Sequence[tuple[int, list[str]]], index: int) -> bool:
    cells, rest = [cell for cell in lines[index][1] if cell], lines[index + 1 :]
    if len(cells) > 1:
        return False
    if _TITLE.search(plain(cells[0])):
        return not all(_TITLE.search(plain(" ".join(row))) for _, row in rest)
    set_apart = rest[0][0] > lines[index][0] + 1 and rest[-1][0] - rest[0][0] == len(rest) - 1
    return index == 0 and len(rest) > 2 and set_apart and len(cells[0].split()) > 2


def _headed(header: list[str], columns: list[int], pairs: bool) -> list[Layout]:
    if header and not all(header[n] for n in columns):
        return []  # such as "Aho, Aino" under "Name"
    words = {n: _words(header[n]) for n in columns if header and _is_heading(header[n])}
    lasts = [n for n in words if words[n] & _LAST and not words[n] & _FIRST]
    others = [n for n in words if n not in lasts]
    if len(others) > max(1 + pairs, len(lasts)):  # a team's name beside those of its players
        others = [n for n in others if not words[n] & _PAIR] or others
    if lasts and len(lasts) == len(others) == 1 + pairs:
        return [tuple(zip(others, lasts, strict=True))]
    if not lasts and 0 < len(others) <= 1 + pairs:
        return [tuple((n,) for n in others)]
    return _guessed([n for n in words if n in lasts or n in others], pairs)


def _guessed(columns: list[int], pairs: bool) -> list[Layout]:
    singly: Layout = tuple((n,) for n in columns)
    if len(columns) <= 1 + pairs:
        return [singly] if columns else []
    if not pairs:
        return [singly[:1], (tuple(columns[:2]),), singly[1:2]]
    joined = [(tuple(columns[:2]), tuple(columns[2:4]))] if len(columns) > 3 else []
    return [singly[:2], singly[1:3], *joined]


def _read(
    body: Sequence[tuple[int, list[str]]], layout: Layout, pairs: bool
) -> tuple[list[Side], list[Fault]]:
    entrants, faults = [], []
    for line, row in body:
        names = [" ".join(filter(None, (row[n] for n in columns))) for columns in layout]
        names = [_NUMBERING.sub("", name) for name in names if name]
        if pairs and len(names) == 1:
            parts = names[0].split("&") if "&" in names[0] else _BETWEEN_PARTNERS.split(names[0])
            names = [name.strip() for name in parts if name.strip()]
        if len(names) != 1 + pairs:
            values = {"line": line, "value": " ".join(filter(None, row))}
            faults.append(Fault(Code.NOT_A_PAIR if pairs else Code.NO_NAME_ON_LINE, (), values))
        found: list[Fault] = []
        entrants.append(tuple(Node(name, (), found).name(MAX_NAME_LENGTH) for name in names))
        for fault in found:
            values = {"line": line, "value": fault.values["value"], "limit": MAX_NAME_LENGTH}
            code = Code.NAME_TOO_LONG if fault.code == Code.TEXT_TOO_LONG else Code.NAME_UNFIT
            faults.append(Fault(code, (), values))
    return entrants, faults
