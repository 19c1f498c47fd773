"""Guessing what each column is. Whatever could be read in another way makes the guess unsafe."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from referee.seating import MOST_PLAYERS
from scoring.sheets.choices import NOTHING, ColumnGuess
from scoring.sheets.results import roles
from scoring.sheets.results.cells import Kind, kind_of, score_of, sides_in, sides_in_match, total_of
from scoring.sheets.results.headings import Word, heading_of
from scoring.sheets.results.layouts import Layout, layout_of
from scoring.sheets.results.name_columns import NameColumns, name_columns
from scoring.sheets.results.outcomes import all_answer_won, are_outcomes, has_won
from scoring.sheets.results.person_columns import are_sure, outcome_columns, person_columns
from scoring.sheets.results.profiles import Profile, profiles_of
from scoring.sheets.results.side_columns import in_order_of_sides, sides_of_columns
from scoring.sheets.rows import Sheet

_CLOCK = re.compile(r"([01]?\d|2[0-3])[:.][0-5]\d([:.][0-5]\d)?")
_BESIDE_THE_POINT = (Word.OTHER, Word.TIME, Word.YEAR)


def guess_columns(sheet: Sheet) -> ColumnGuess:
    layout = layout_of(sheet)
    guess = _Guess(profiles_of(sheet, layout))
    guess.find_date()
    guess.find_game()
    guess.find_players(has_headings=layout.header >= 0)
    guess.doubt(roles.DATE not in guess.roles and any(map(_may_hold_dates, guess.free())))
    guess.doubt(_headings_change(sheet, layout, guess.roles))
    guess.doubt(_has_table_beside(sheet, guess.roles))
    return ColumnGuess(guess.roles, guess.is_safe)


class _Guess:
    """Gives the columns their roles, one kind at a time. A column without one is free."""

    def __init__(self, columns: Sequence[Profile]) -> None:
        self.columns = columns
        self.roles = [NOTHING] * len(columns)
        self.is_safe = True

    def free(self) -> list[Profile]:
        return [column for column in self.columns if self.roles[column.place] == NOTHING]

    def give(self, role: str, columns: Iterable[Profile]) -> None:
        for column in columns:
            self.roles[column.place] = role
            self.doubt(column.hidden)

    def doubt(self, reason: object = True) -> None:
        """If `reason` is true, the user will be asked to check the columns."""
        if reason:
            self.is_safe = False

    def find_date(self) -> None:
        headed = [one for one in self.columns if one.says(Word.DATE) and one.heading.is_known]
        dated = [one for one in headed if one.has_dates] or [
            one for one in self.columns if one.kind is Kind.DATE and not one.says(Word.TOTAL)
        ]
        if dated:
            # One with times may tell only when a form was sent.
            dated.sort(key=lambda one: any(":" in cell for cell in one.values))
            self.give(roles.DATE, dated[:1])
            self.doubt(any(one.cells != dated[0].cells for one in dated))
            return
        in_parts = [one for one in self.columns if one.says(Word.DATE, Word.YEAR)]
        in_parts = [one for one in in_parts if any(re.search(r"\d", cell) for cell in one.values)]
        if any(one.says(Word.DATE) for one in in_parts):
            self.give(roles.DATE, in_parts)
            self.doubt()

    def find_game(self) -> None:
        self.give(roles.GAME, [one for one in self.free() if one.has_games][:1])

    def find_players(self, has_headings: bool) -> None:
        """Either the rows name them, or each person has a column."""
        with_outcomes = outcome_columns(self.free())
        self._find_outcomes_of_sides()
        names = name_columns(self.free())
        if len(with_outcomes) > 1 and not names.players and roles.WINNER not in self.roles:
            self._give_persons_with_outcomes(with_outcomes)
            return
        persons = person_columns(self.free()) if has_headings else []
        are_totals_of_names = len(names.unheaded) > 1 and all(one.fullness > 0.9 for one in persons)
        if len(persons) < 2 or names.players or names.winners or are_totals_of_names:
            self._find_sides(names)
            return
        self.give(roles.PERSON, persons)
        self.give(roles.WINNER, names.telling_winner[:1])
        self.doubt(len(names.unheaded) > 1 or names.has_too_many)
        self.doubt(not are_sure(persons, self.free()))

    def _give_persons_with_outcomes(self, persons: Sequence[Profile]) -> None:
        self.give(roles.PERSON, persons)
        # A person whose column has other marks too must not be left out unseen.
        unread = [one for one in self.free() if one.values and not one.heading.is_known]
        self.doubt(not all(one.is_serial for one in unread))

    def _find_outcomes_of_sides(self) -> None:
        """Columns that say won or lost of a side that other columns name."""
        outcomes = [one for one in self.free() if _has_outcomes_of_side(one)]
        if not outcomes:
            return
        sides = name_columns([one for one in self.free() if one not in outcomes]).sides
        are_names = any(one.names & side.names for one in outcomes for side in sides)  # Voitto
        if len(sides) < 2 or are_names:
            return
        self.give(roles.WINNER, outcomes)
        # A lone column is read as the first side's, which is sure only if the rest are opponents.
        is_us_and_them = sides[-1].says(Word.OPPONENT) and not sides[0].says(Word.OPPONENT)
        self.doubt(len(outcomes) != len(sides) and not (len(outcomes) == 1 and is_us_and_them))

    def _find_sides(self, names: NameColumns) -> None:
        self.doubt(names.is_doubtful)
        self.give(roles.WINNER, names.telling_winner)
        totals, score = self._find_points()
        count = len(totals) or (_sides_in_score(score) if score else 0)
        self.doubt(names.may_miss_a_player(count))
        points = [*totals, score] if score else totals
        if names.losers:
            self.give(roles.WINNER, names.winners)
            self.give(roles.LOSER, names.losers)
            size = len(names.winners)
            losers = [names.losers[n : n + size] for n in range(0, len(names.losers), size)]
            sides = [names.winners, *losers]
        elif len(names.sides) == 1 and _has_both_sides(names.sides[0], sides_in_match):
            self.give(roles.MATCH, names.sides)
            # A comma or a bare hyphen may also be part of one name.
            self.doubt(not _has_both_sides(names.sides[0], sides_in))
            sides = [names.sides] * max(2, count)
        else:
            likeliest = names.likeliest_sides(count)
            sides, is_sure = sides_of_columns(likeliest, points, count)
            self.doubt(likeliest != names.sides)
            self.doubt(not is_sure or not 2 <= len(sides) <= MOST_PLAYERS)
            for role, side in zip(roles.SIDES, sides, strict=False):
                self.give(role, side)
        self.doubt(not points and roles.WINNER not in self.roles)

        self.give(roles.SCORE, [score] if score else [])
        self.doubt(totals and len(totals) != len(sides))
        totals = in_order_of_sides(_largest(totals, len(sides)), sides)
        for role, total in zip(roles.TOTALS, totals, strict=False):
            self.give(role, [total])

    def _find_points(self) -> tuple[list[Profile], Profile | None]:
        """The columns of one total each, or else the one that has them all."""
        free = [one for one in self.free() if not one.says(*_BESIDE_THE_POINT)]
        headed = [one for one in free if one.says(Word.TOTAL)]
        totals = [one for one in headed if one.kind in (Kind.NUMBER, Kind.EMPTY)]
        marked = [one for one in totals if one.heading.marks or one.says(Word.WINNER, Word.LOSER)]
        totals = marked if len(marked) > 1 else totals
        scores = [one for one in headed if one.kind is Kind.DATE or _has_scores(one)]
        self.doubt(any(one.kind is Kind.TEXT and one not in scores for one in headed))
        # Beside a score, small numbers are the points of a league, such as 2 for a win.
        are_league_points = bool(scores) and all(one.is_low for one in totals)
        if len(totals) > 1 and not are_league_points:
            return totals, None
        if scores:
            self.doubt(len(scores) > 1)
            return [], scores[0]

        numbers = [one for one in free if one.kind is Kind.NUMBER and not one.is_counter]
        numbers = [one for one in numbers if not one.says(Word.NUMBER, Word.GAME, Word.DATE)]
        numbers = [one for one in numbers if not _tells_winner_by_number(one)]
        scores = [one for one in free if one.kind is Kind.SCORE and not one.says(Word.DATE)]
        if len(numbers) > 1:
            self.doubt(not all(map(_has_clock_times, scores)))
            self.doubt(all(one.is_low for one in numbers))
            return numbers, None
        scores.sort(key=_has_clock_times)
        self.doubt(len(scores) > 1 or (not scores and any(one.values for one in headed)))
        self.doubt(scores and _may_be_times_of_day(scores[0]))
        return [], scores[0] if scores else None


def _headings_change(sheet: Sheet, layout: Layout, guessed: Sequence[str]) -> bool:
    """Further down, the columns may come in another order. Persons may change as they like."""
    for place in layout.later_headers:
        for role, first, later in zip(
            guessed, layout.headings, sheet.rows[place].cells, strict=True
        ):
            if role == roles.PERSON and heading_of(later).is_known:
                return True
            if role not in (NOTHING, roles.PERSON) and heading_of(first) != heading_of(later):
                return True
    return False


def _has_table_beside(sheet: Sheet, guessed: Sequence[str]) -> bool:
    """Whether players are also read across an empty column from whole results.

    Standings are often kept beside the results, and must not become one more side.
    """
    blocks = defaultdict[int, list[str]](list)
    for place, (column, role) in enumerate(zip(sheet.columns, guessed, strict=True)):
        empty_columns_before = column.number - 1 - place
        blocks[empty_columns_before].append(role)
    of_players = (*roles.SIDES, roles.LOSER)
    with_players = [block for block in blocks.values() if roles.having(block, *of_players)]
    return len(with_players) > 1 and any(map(_has_whole_results, with_players))


def _has_whole_results(block: Sequence[str]) -> bool:
    if roles.WINNER in block and roles.LOSER in block:
        return True
    sides, totals = roles.having(block, *roles.SIDES), roles.having(block, *roles.TOTALS)
    return len(sides) > 1 and len(totals) > 1


def _largest(numbers: Sequence[Profile], count: int) -> list[Profile]:
    """Where there are more numbers than sides, the small ones are tables or sweeps."""

    def size(column: Profile) -> int:
        return sum((total_of(cell) or 0) * times for cell, times in column.values.items())

    largest = sorted(numbers, key=size, reverse=True)[:count]
    return [column for column in numbers if column in largest]


def _sides_in_score(score: Profile) -> int:
    return max([2, *(len(score_of(cell) or ()) for cell in score.values if cell.count(":") < 2)])


def _has_scores(column: Profile) -> bool:
    return any(kind_of(cell) is Kind.SCORE for cell in column.values)


def _has_both_sides(column: Profile, split: Callable[[str], list[str]]) -> bool:
    return sum(len(split(cell)) > 1 for cell in column.values) * 2 > len(column.values)


def _has_outcomes_of_side(column: Profile) -> bool:
    if column.says(Word.WINNER):
        return all_answer_won(column.values)
    is_headed_so = column.says(Word.TOTAL) or are_outcomes(column.title.split("/"))
    # L alone proves nothing, as it stands for winning in Lithuanian.
    return is_headed_so and are_outcomes(column.values) and any(map(has_won, column.values))


def _tells_winner_by_number(column: Profile) -> bool:
    return column.says(Word.WINNER) and all(total_of(cell) in range(7) for cell in column.values)


def _has_clock_times(column: Profile) -> bool:
    return all(_CLOCK.fullmatch(cell) for cell in column.values)


def _may_be_times_of_day(column: Profile) -> bool:
    """Scores do not keep to fives, as the times of matches do."""
    return _has_clock_times(column) and all(
        re.fullmatch(r"\d\d.*[05]", cell) for cell in column.values
    )


def _may_hold_dates(column: Profile) -> bool:
    """A sheet is taken to have no dates only if nothing in it looks like them."""
    if column.says(*_BESIDE_THE_POINT) or column.kind in (Kind.EMPTY, Kind.DATE):
        return False
    if column.kind is Kind.NUMBER:
        return column.has_dates
    with_year = sum(bool(re.search(r"\b(19|20)\d\d\b", cell)) for cell in column.values)
    return column.has_dates or with_year * 2 > len(column.values)
