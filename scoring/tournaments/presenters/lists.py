"""A list as it was understood, for the organiser to check before anything is stored."""

import json
from collections import Counter
from functools import cached_property

from django.utils.translation import gettext

from referee.seating import Side
from referee.tournaments.records import MAX_ENTRANTS, System
from scoring.people.namesakes import told_apart
from scoring.sheets.grid import Grid
from scoring.tournaments.forms.lists import TOO_MANY_ENTRANTS
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.faults import explain
from scoring.wording.names import listed, side_name

_MOST_NAMED = 10


class Preview:
    def __init__(self, grid: Grid[Side], book: TournamentSheet) -> None:
        self.book = book
        self.pairs = book.settings.pairs
        self.entrants = list(grid.reading.found.values())

    def first_entrant(self) -> str:
        return side_name(self.entrants[0])

    @cached_property
    def names(self) -> list[tuple[str, bool]]:
        """Each as it would be stored, and whether it was changed to tell it from a namesake."""
        stored = told_apart(self.entrants, (e.players for e in self.book.record.entrants))
        return [
            (side_name(new), new != old) for new, old in zip(stored, self.entrants, strict=True)
        ]

    @cached_property
    def obstacle(self) -> str:
        """Why nothing can be added as the grid stands."""
        if len(self.entrants) + len(self.book.names) > MAX_ENTRANTS:
            return explain(TOO_MANY_ENTRANTS)
        return "" if self.entrants else gettext("No entrant comes of these rows and columns.")

    def remarks(self) -> list[str]:
        remarks = []
        if any(changed for _name, changed in self.names):
            remarks.append(
                gettext(
                    "Some have the same name as another entrant. A number tells them apart, "
                    "unless you change the list."
                )
            )
        if twice := self._in_two_pairs():
            names = (
                listed(twice) if len(twice) <= _MOST_NAMED else f"{', '.join(twice[:_MOST_NAMED])}…"
            )
            sentence = gettext(
                "In more than one pair: %(names)s. One player cannot sit at two tables, so change "
                "the list unless they are namesakes."
            )
            remarks.append(sentence % {"names": names})
        if waiting := self.book.waiting_as(self.entrants):
            sentence = gettext(
                "These are on the waiting list, and will be moved from it: %(names)s"
            )
            remarks.append(sentence % {"names": listed(waiting.values())})
        if self.book.over:
            remarks.append(
                gettext(
                    "The tournament is over. It would go on until the newcomers have met everyone."
                )
                if self.book.settings.system is System.ROUND_ROBIN
                and not self.book.settings.drawn_partners
                else gettext(
                    "The tournament is over. New entrants would have nothing left to play."
                )
            )
        return remarks

    def _in_two_pairs(self) -> list[str]:
        if not self.pairs:
            return []
        staying = [e.players for e in self.book.record.entrants if not e.withdrawn]
        sides = ({name.casefold() for name in side} for side in (*staying, *self.entrants))
        counts = Counter(name for side in sides for name in side)
        newcomers = {name.casefold(): name for side in self.entrants for name in side}
        return [name for folded, name in newcomers.items() if counts[folded] > 1]

    def as_json(self) -> str:
        return json.dumps(self.entrants, ensure_ascii=False)
