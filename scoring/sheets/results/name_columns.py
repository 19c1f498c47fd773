"""Telling the columns of players from those of notes, places and winners."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from scoring.sheets.results.cells import Kind, partners_in, score_of, sides_in, total_of
from scoring.sheets.results.dates import is_weekday
from scoring.sheets.results.headings import Word, heading_of
from scoring.sheets.results.profiles import Profile

_OF_PLAYERS = (Word.PLAYER, Word.TEAM, Word.PARTNER, Word.OPPONENT)
_VERSUS = {"v", "vs", "vs.", "v.", ":", "beat", "voitti", "vastaan", "prieš", "mot"}
_SAMPLED = 200
_MOST_TEXTS = 30
"""So many columns of text are compared with each other. No sheet of results has more."""


@dataclass
class NameColumns:
    players: list[Profile] = field(default_factory=list)
    """Their headings say so."""
    unheaded: list[Profile] = field(default_factory=list)
    """They look like names, and no known heading says what they are."""
    constant: list[Profile] = field(default_factory=list)
    """They have the same text on every row: a place, or somebody who played every match."""
    winners: list[Profile] = field(default_factory=list)
    losers: list[Profile] = field(default_factory=list)
    telling_winner: list[Profile] = field(default_factory=list)
    """They point to a side that other columns name."""
    is_doubtful: bool = False
    has_too_many: bool = False

    @property
    def sides(self) -> list[Profile]:
        if len(self.players) > 1:
            return self.players
        return sorted(self.players + self.unheaded, key=lambda column: column.place)

    @property
    def apart(self) -> list[Profile]:
        """Of three or more unheaded columns, those whose names are in no other, like surnames."""
        if len(self.unheaded) < 3 or len(self.players) > 1:
            return []
        return [one for one in self.unheaded if not _shares_names(one, self.sides)]

    def may_miss_a_player(self, totals: int) -> bool:
        """Somebody who notes only their own matches is on every row, just as a place is."""
        if not self.constant or len(self.players) > 1 or self.losers:
            return False
        sides_mix = any(_shares_names(one, self.sides) for one in self.sides)
        return not (totals and sides_mix)

    def likeliest_sides(self, totals: int) -> list[Profile]:
        """`totals` is how many a row has, or 0 if the sheet has none."""
        with_constant = sorted(self.sides + self.constant, key=lambda column: column.place)
        are_too_few = len(self.sides) < max(2, totals)
        if len(self.players) < 2 and len(with_constant) == 2 * totals:
            return with_constant
        if len(self.players) < 2 and are_too_few:
            # A place is more often written before the players than after them.
            return with_constant[-totals:] if totals else with_constant
        if not totals or len(self.sides) in (totals, 2 * totals):
            return self.sides
        numbered = [one for one in self.sides if one.heading.marks]
        mixing = [one for one in self.sides if one not in self.apart]
        if len(numbered) == totals:  # a table of standings may stand beside the results
            return numbered
        return mixing if len(mixing) > 1 else self.sides


def name_columns(columns: Sequence[Profile]) -> NameColumns:
    columns = [one for one in columns if not one.says(Word.OTHER, Word.TIME, Word.DATE, Word.YEAR)]
    texts = [one for one in columns if one.kind is Kind.TEXT and not _is_filler(one)]
    if len(texts) > _MOST_TEXTS:
        return NameColumns(is_doubtful=True, has_too_many=True)
    possible = _may_hold_names(columns, texts)
    winners = [one for one in possible if one.says(Word.WINNER)]
    losers = [one for one in possible if one.says(Word.LOSER) and one not in winners]
    rest = [one for one in possible if one not in winners and one not in losers]
    players = [one for one in rest if _is_headed_as_player(one)]
    unknown = [one for one in rest if one in texts and one not in players]
    echoes = _echoes_among(unknown, texts)
    unknown = [one for one in unknown if one not in echoes]
    names = NameColumns(players)
    for one in unknown:
        if _shares_names(one, texts):
            names.unheaded.append(one)
        elif _looks_like_names(one):
            is_constant = len(one.values) == 1 and len(texts) > 2
            (names.constant if is_constant else names.unheaded).append(one)

    only_opponents = all(one.says(Word.OPPONENT) for one in players)
    has_standings_beside = bool(losers) and len(players) == 1 and not only_opponents
    if winners and (losers or players) and (only_opponents or has_standings_beside):
        names.winners, names.losers = winners, losers or players
        names.is_doubtful = len(winners) > 2 or has_standings_beside
        chosen = [*names.winners, *names.losers]
    elif len(winners) == len(names.sides) == 1 and not _is_named_in(winners[0], names.sides[0]):
        # The winner is not in the only other column of names, so that may hold the loser.
        names.winners, names.losers = winners, names.sides
        names.is_doubtful = True
        chosen = [*names.winners, *names.losers]
    else:
        chosen = names.sides
        by_number = [one for one in columns if one.says(Word.WINNER) and _has_small_numbers(one)]
        as_result = [one for one in texts if one.says(Word.TOTAL) and _echoes(one, chosen)]
        names.telling_winner = winners or by_number or as_result
        names.is_doubtful = bool(names.apart) or (bool(losers) and not winners)
        if not names.telling_winner:
            names.is_doubtful |= any(_may_overrule_totals(one, chosen, columns) for one in echoes)
    unread = [one for one in unknown if one not in chosen]
    names.is_doubtful |= any(_shares_names(one, chosen) for one in unread)
    return names


def _may_hold_names(columns: Sequence[Profile], texts: Sequence[Profile]) -> list[Profile]:
    has_partners = any(one.says(Word.PARTNER) for one in columns)
    possible = []
    for one in columns:
        # Where partners have columns, a player's holds names even if they look like numbers.
        is_surely_so = has_partners and one.says(Word.PLAYER, Word.PARTNER, Word.WINNER)
        is_numbering = one.says(Word.NUMBER) and not one.says(*_OF_PLAYERS)
        has_words = one in texts or one.kind is Kind.EMPTY
        if (has_words or is_surely_so) and not is_numbering and not one.says(Word.TOTAL):
            possible.append(one)
    return possible


def _echoes_among(unknown: Sequence[Profile], texts: Sequence[Profile]) -> list[Profile]:
    """Those that repeat a name from elsewhere in the row: a winner, a dealer or the like."""
    echoes: list[Profile] = []
    for one in reversed(unknown):
        if _echoes(one, [other for other in texts if other is not one and other not in echoes]):
            echoes.append(one)
    return echoes


def _is_headed_as_player(column: Profile) -> bool:
    return column.says(*_OF_PLAYERS) or (len(column.title) == 2 and len(column.heading.marks) == 2)


def _is_filler(column: Profile) -> bool:
    return all(cell.casefold() in _VERSUS or is_weekday(cell) for cell in column.values)


def _has_small_numbers(column: Profile) -> bool:
    is_small = all(total_of(cell) in range(7) for cell in column.values)
    return column.kind is Kind.NUMBER and is_small and not column.says(Word.TOTAL)


def _looks_like_names(column: Profile) -> bool:
    """Notes are few or long."""
    is_short = all(len(name.split()) <= 4 for cell in column.values for name in _people(cell))
    is_prose = all(" " in cell and cell.islower() for cell in column.values)
    is_stage = all(heading_of(cell).says(Word.OTHER, Word.GAME) for cell in column.values)
    return column.fullness > 0.7 and is_short and not (is_prose or is_stage)


def _shares_names(column: Profile, others: Sequence[Profile]) -> bool:
    """Whether a quarter of its names are in the others too, as players move between columns."""
    known = set().union(*(other.names for other in others if other is not column))
    return len(column.names & known) * 4 >= max(1, len(column.names))


def _people(cell: str) -> set[str]:
    return {name.casefold() for side in sides_in(cell) for name in partners_in(side)}


def _echoes(column: Profile, others: Sequence[Profile]) -> bool:
    """Whether most of its cells name somebody whom the others name on the same row."""
    repeated = seen = 0
    for row, cell in enumerate(column.cells[:_SAMPLED]):
        if cell:
            elsewhere = set().union(*(_people(other.cells[row]) for other in others))
            repeated += _people(cell) <= elsewhere
            seen += 1
    return len(others) > 0 and repeated > seen * 0.7


def _is_named_in(winner: Profile, other: Profile) -> bool:
    rows = zip(winner.cells[:_SAMPLED], other.cells, strict=False)
    return any(name and _words(name) <= _words(cell) for name, cell in rows)


def _words(cell: str) -> set[str]:
    return set(re.findall(r"\w+", cell.casefold()))


def _may_overrule_totals(
    echo: Profile, sides: Sequence[Profile], columns: Sequence[Profile]
) -> bool:
    """If it names the highest total every time, it does not matter whether it is the winner."""
    totals = [one for one in columns if one.kind is Kind.NUMBER and not one.is_counter]
    scores = [one for one in columns if one.kind is Kind.SCORE]
    for row, cell in enumerate(echo.cells):
        points = [total_of(one.cells[row]) or 0 for one in totals]
        if len(totals) < 2 and scores:
            points = score_of(scores[0].cells[row]) or []
        if not points or len(points) != len(sides):
            return True
        if cell and not _people(cell) <= _people(sides[points.index(max(points))].cells[row]):
            return True
    return False
