"""Which columns of names are one side, and which total is whose."""

from collections.abc import Hashable, Sequence
from itertools import groupby

from scoring.sheets.results.headings import Word
from scoring.sheets.results.profiles import Profile

Side = list[Profile]


def sides_of_columns(
    names: Sequence[Profile], points: Sequence[Profile], count: int
) -> tuple[list[Side], bool]:
    """With whether that is sure. `count` is the number of totals in a row, or 0 for none."""
    by_heading = _by_headings(names)
    if _are_even(by_heading) and len(by_heading[0]) == 2:
        return by_heading, True
    between_points = _between(names, points)
    if _are_even(between_points) and len(between_points[0]) == 2 and len(between_points) == count:
        # Two columns that share no name may be a first name and a surname.
        is_headed = all(one.heading.is_known for one in names)
        return between_points, is_headed or all(a.names & b.names for a, b in between_points)
    if count and len(names) == 2 * count and all(one.values for one in names):
        return [list(names[n : n + 2]) for n in range(0, len(names), 2)], False
    is_plain = len(names) == count or (not count and len(names) != 4 and len(names) != 6)
    has_partners = any(one.says(Word.PARTNER) for one in names)
    return [[one] for one in names], is_plain and not has_partners


def in_order_of_sides(totals: Sequence[Profile], sides: Sequence[Side]) -> list[Profile]:
    """By their headings where those tell, as when "Score 2" comes before "Score 1"."""
    by_label = {_label(total): total for total in totals}
    labels = [_label(side[0]) for side in sides]
    if len(set(labels)) == len(totals) == len(labels) and set(labels) == by_label.keys():
        return [by_label[label] for label in labels]
    if sides and sides[0][0].says(Word.WINNER) and len(sides) == len(totals) == 2:
        return list(totals if sides[0][0].place < sides[1][0].place else reversed(totals))
    return list(totals)


def _by_headings(names: Sequence[Profile]) -> list[Side]:
    has_partners = any(one.says(Word.PARTNER) for one in names)
    is_us_and_them = len(names) == 4 and any(one.says(Word.OPPONENT) for one in names)
    sides: dict[Hashable, Side] = {}
    side: Hashable = None
    for one in names:
        marks_side = has_partners or len(one.heading.marks) > 1 or one.says(Word.TEAM)
        joins_the_last = one.says(Word.PARTNER) or (one.heading.words and not one.title)
        if is_us_and_them:
            side = one.says(Word.OPPONENT)
        elif one.heading.marks and marks_side:
            side = _side_mark(one)
        elif not joins_the_last:
            side = one
        sides.setdefault(side, []).append(one)
    return list(sides.values())


def _side_mark(column: Profile) -> int | None:
    """The 2 of "Team 2, player 1" and of "Player 1 of team 2"."""
    words, marks = column.heading.words, column.heading.marks
    if not marks:
        return None
    return marks[-1] if words[:1] == (Word.PLAYER,) and Word.TEAM in words else marks[0]


def _label(column: Profile) -> Hashable:
    for word in (Word.WINNER, Word.LOSER, Word.OPPONENT):
        if column.says(word):
            return word
    return _side_mark(column)


def _between(names: Sequence[Profile], points: Sequence[Profile]) -> list[Side]:
    def points_before(column: Profile) -> int:
        return sum(one.place < column.place for one in points)

    return [list(run) for _, run in groupby(names, points_before)]


def _are_even(sides: Sequence[Side]) -> bool:
    return len(sides) > 1 and len({len(side) for side in sides}) == 1
