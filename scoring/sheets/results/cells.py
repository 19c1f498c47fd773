"""What one cell holds: a total, a score, names, a game."""

import re
from enum import Enum, auto
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation

from referee.games import GAMES
from referee.score.deals import TYPED_POINTS
from referee.score.matches import MAX_DEALS
from scoring.sheets.results.dates import Style, written
from scoring.wording.games import game_name
from scoring.wording.name_order import plain

_MOST_TOTAL = (MAX_DEALS + 1) * TYPED_POINTS[-1]
_UNIT = r" ?(?:p|pts?|pist|t|tsk|tšk)\.?"
_TOTAL = re.compile(rf"'?([-+−–]?) ?([0-9]{{1,9}})(?:[.,]0{{1,2}})?(?:{_UNIT}|\*)?")
"""16, −3, 16,0 or 16 p. Some put a star after the winner's."""
_BETWEEN_TOTALS = r"(?: ?[-–—−‑:/] ?|, | (?:to|vs?) )"
_SCORE = re.compile(rf"[-−]?[0-9]{{1,6}}(?:{_BETWEEN_TOTALS}[-−]?[0-9]{{1,6}}){{1,5}}")
_IN_SCORE = re.compile(rf"(?:^|{_BETWEEN_TOTALS})([-−]?[0-9]+)")
_TIME = re.compile(r"(?:(\d{1,2}) days?, )?(\d{1,3}):(\d\d):00|(\d\d?)\.(\d\d)\.00")
_NO_VALUE = {"", "-", "–", "—", "−", ".", "x", "X", "×"}
_BETWEEN_PARTNERS = re.compile(r"[&/+]| (?:and|ir|ja|su|och|und|[-–—]) ", re.I)
_BETWEEN_SIDES = re.compile(r" (?:vs?\.?|versus|vastaan|prieš|mot|[-–—:]) |[–—]", re.I)
_GUEST = re.compile(r" \((?:guest|vieras|svečias)\)$", re.I)


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    SCORE = auto()
    DATE = auto()
    TEXT = auto()


@lru_cache(maxsize=32_768)
def kind_of(cell: str) -> Kind:
    """By its looks alone. A heading can show that 3/2 is a date, or that 16-Sep was a score."""
    if is_blank(cell):
        return Kind.EMPTY
    if _TOTAL.fullmatch(cell):
        return Kind.NUMBER
    if "&" in cell or not re.search(r"[0-9]", cell):
        return Kind.TEXT
    day = written(cell)
    is_padded = re.search(r"(?<![0-9])0[0-9]", cell)
    if day and day.has_year and (day.style is Style.CLEAR or is_padded or "/" in cell):
        return Kind.DATE
    if _SCORE.fullmatch(cell) and not (day and re.search(r"[0-9]{4}", cell)):
        return Kind.SCORE
    if score_in_time(cell):
        return Kind.SCORE
    return Kind.DATE if day else Kind.TEXT


def is_blank(cell: str) -> bool:
    """A dash stands where somebody did not play."""
    return cell in _NO_VALUE


@lru_cache(maxsize=8192)
def total_of(cell: str) -> int | None:
    found = _TOTAL.fullmatch(cell)
    if not found or int(found[2]) > _MOST_TOTAL:
        return None
    return int(found[2]) if found[1] in ("", "+") else -int(found[2])


def score_of(cell: str) -> list[int] | None:
    cell = cell.removeprefix("'")  # how a spreadsheet is told to leave it as text
    if not _SCORE.fullmatch(cell):
        return None
    totals = [int(total.replace("−", "-")) for total in _IN_SCORE.findall(cell)]
    return totals if max(map(abs, totals)) <= _MOST_TOTAL else None


def score_in_time(cell: str) -> list[int] | None:
    """A spreadsheet takes 16:14 for a time of day, and 26:14 for a day and two hours."""
    found = _TIME.fullmatch(cell)
    if not found:
        return None
    days, hours, minutes = found[1] or 0, found[2] or found[4], found[3] or found[5]
    return [24 * int(days) + int(hours), int(minutes)]


def partners_in(cell: str, joiner: str = "") -> list[str]:
    """`joiner` is a further mark that stands between partners in this sheet, such as a comma."""
    parts = cell.split("&") if "&" in cell else _BETWEEN_PARTNERS.split(cell)
    if joiner and len(parts) == 1:
        parts = cell.split(joiner)
    return [part.strip() for part in parts if part.strip()]


def sides_in(cell: str) -> list[str]:
    return [part.strip() for part in _BETWEEN_SIDES.split(cell) if part.strip()]


def sides_in_match(cell: str) -> list[str]:
    """In a cell that is known to hold every side, even a comma or a bare hyphen parts them."""
    sides = sides_in(cell)
    if len(sides) != 1:
        return sides
    parts = cell.split("," if "," in cell else "-")
    return [part.strip() for part in parts if part.strip()]


def without_guest_mark(name: str) -> str:
    return _GUEST.sub("", name) if name.endswith(")") else name


@lru_cache(maxsize=256)
def game_of(cell: str) -> str | None:
    return _games_by_name().get(plain(cell)) if len(cell) < 24 else None


@cache
def _games_by_name() -> dict[str, str]:
    games = {game: game for game in GAMES}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            games |= {plain(game_name(game)): game for game in GAMES}
    return games
