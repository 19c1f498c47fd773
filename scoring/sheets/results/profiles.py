"""What each column holds, as its heading and its cells show."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from scoring.sheets.results.cells import Kind, game_of, is_blank, kind_of, partners_in, total_of
from scoring.sheets.results.dates import written
from scoring.sheets.results.headings import Heading, Word, heading_of
from scoring.sheets.results.layouts import Layout, has_sum_label
from scoring.sheets.rows import Sheet

LOW_TOTAL = 9
"""No game is won with so few points, but tables and rounds have such numbers."""


@dataclass(eq=False)
class Profile:
    """One column, without the rows of headings, titles and sums."""

    place: int
    title: str
    """Its heading as it is written."""
    heading: Heading
    """What the title means."""
    cells: list[str]
    hidden: bool

    @cached_property
    def values(self) -> Counter[str]:
        """How often each is there."""
        return Counter({cell: n for cell, n in Counter(self.cells).items() if not is_blank(cell)})

    @cached_property
    def kind(self) -> Kind:
        kinds = Counter[Kind]()
        for cell, count in self.values.items():
            kinds[kind_of(cell)] += count
        return kinds.most_common(1)[0][0] if kinds else Kind.EMPTY

    @property
    def fullness(self) -> float:
        """The share of its cells that have a value."""
        return self.values.total() / max(1, len(self.cells))

    @cached_property
    def names(self) -> set[str]:
        return {name.casefold() for cell in self.values for name in partners_in(cell)}

    @property
    def has_dates(self) -> bool:
        return sum(bool(written(cell)) for cell in self.values) * 2 >= max(1, len(self.values))

    @property
    def has_games(self) -> bool:
        games = sum(count for cell, count in self.values.items() if game_of(cell))
        return games > (0 if self.heading.says(Word.GAME) else self.values.total() / 2)

    @cached_property
    def _numbers(self) -> list[int]:
        return [number for cell in self.cells if cell and (number := total_of(cell)) is not None]

    @property
    def largest(self) -> int:
        return max(self._numbers, default=0)

    @property
    def is_low(self) -> bool:
        """Whether its numbers are too small to be totals. A sum at the bottom does not count."""
        *above, last = self._numbers or [0]
        is_sum = len(above) > 1 and last == sum(above)
        return (max(above) if is_sum else self.largest) <= LOW_TOTAL

    @property
    def is_serial(self) -> bool:
        """It numbers the rows."""
        steps = [after - before for before, after in pairwise(self._numbers)]
        return set(steps) == {1} and (len(steps) > 2 or self._numbers[0] == 1)

    @cached_property
    def is_counter(self) -> bool:
        """It numbers rows, tables or rounds, going up by one and starting again from 1."""
        steps = list(pairwise(self._numbers))
        counted = sum(after in (before, before + 1, 1) for before, after in steps)
        return self.is_serial or (self._numbers[:1] == [1] and counted >= 0.95 * len(steps))

    @property
    def only_grows(self) -> bool:
        """Like a running sum, it never falls, and it ends far above where it began."""
        numbers = self._numbers
        return len(numbers) > 2 and numbers == sorted(numbers) and numbers[-1] > 2 * numbers[0]

    def says(self, *words: Word) -> bool:
        return self.heading.says(*words)


def profiles_of(sheet: Sheet, layout: Layout) -> list[Profile]:
    rows = [sheet.rows[place] for place in layout.body]
    rows = [row for row in rows if not has_sum_label(row)]
    profiles: list[Profile] = []
    for place, (title, column) in enumerate(zip(layout.headings, sheet.columns, strict=True)):
        cells = [row.cells[place] for row in rows]
        profile = Profile(place, title, heading_of(title), cells, column.hidden)
        if profiles and _shares_heading(profiles[-1], profile):
            profile.heading = profiles[-1].heading
        profiles.append(profile)
    _name_numbered_sets(profiles)
    return profiles


def _name_numbered_sets(profiles: Sequence[Profile]) -> None:
    """In any language, X 1 and X 2 above names are sides, and Y 1 and Y 2 their totals."""
    sets = defaultdict[tuple[Kind, str], list[Profile]](list)
    for one in profiles:
        if not one.heading.words and len(one.heading.marks) == 1:
            sets[one.kind, re.sub(r"\d", "", one.title)].append(one)
    names = [some for (kind, _), some in sets.items() if kind is Kind.TEXT and len(some) > 1]
    totals = [some for (kind, _), some in sets.items() if kind is Kind.NUMBER and len(some) > 1]
    if len(names) != 1:
        return
    for one in names[0]:
        one.heading = one.heading._replace(words=(Word.PLAYER,))
    if len(totals) == 1 and len(totals[0]) == len(names[0]):
        for one in totals[0]:
            one.heading = one.heading._replace(words=(Word.TOTAL,))


def _shares_heading(before: Profile, profile: Profile) -> bool:
    if not profile.title:
        return _is_merged_with(before, profile)
    return _is_partner_of_winner_or_loser(before, profile)


def _is_partner_of_winner_or_loser(before: Profile, profile: Profile) -> bool:
    """As in Winner, Partner, Loser, Partner."""
    is_just_partner = profile.heading.words == (Word.PARTNER,) and not profile.heading.marks
    return is_just_partner and before.says(Word.WINNER, Word.LOSER)


def _is_merged_with(before: Profile, profile: Profile) -> bool:
    """One heading may span a pair's two names, or both totals."""
    spans_two = before.says(Word.TEAM, Word.WINNER, Word.LOSER, Word.TOTAL, Word.PLAYER)
    return (
        bool(before.title) and spans_two and before.kind is profile.kind and profile.fullness > 0.9
    )
