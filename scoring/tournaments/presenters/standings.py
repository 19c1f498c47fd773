"""Who is shown in the standings, in which lists, and on the podium."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.tournaments.figures import Standing
from scoring.tournaments.presenters.figures import Figures, score_text
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.tournaments import group_letter, group_name

PODIUM_PLACES = 3
MOST_ON_A_STEP = 4
MOST_IN_A_CHAT = 16


class Section(NamedTuple):
    title: str
    lines: Sequence[Standing]
    is_group: bool = False

    def place(self, line: Standing) -> int:
        return line.group_place if self.is_group else line.place


class Step(NamedTuple):
    """One place of the podium."""

    place: int
    names: list[SafeString]
    further: int


def by_group(book: TournamentSheet, lines: Sequence[Standing]) -> list[Section]:
    """Empty without groups."""
    groups = defaultdict[int, list[Standing]](list)
    for line in sorted(lines, key=lambda line: line.group_place) if book.settings.groups else ():
        groups[book.record.by_id[line.entrant].group or 0].append(line)
    return [Section(group_name(group), groups[group], is_group=True) for group in sorted(groups)]


class Standings:
    def __init__(self, book: TournamentSheet) -> None:
        self.book, self.figures = book, Figures(book)

    @cached_property
    def shown(self) -> list[Standing]:
        """Those who are hidden keep their places, so that every page and export agrees."""
        return [line for line in self.book.standings if not self._is_hidden(line)]

    def _is_hidden(self, line: Standing) -> bool:
        """Never one who has earned a place on the podium, or the list would lack its winner."""
        book, entrant = self.book, self.book.record.by_id[line.entrant]
        if not (book.settings.hide_withdrawn and entrant.withdrawn):
            return False
        if entrant.struck_out:
            return True
        has_earned_it = line.wins > 0 or line.score > 0 or book.played_out
        place = line.group_place if book.is_in_groups else line.place
        return not (has_earned_it and place <= PODIUM_PLACES)

    def hidden(self) -> int:
        return len(self.book.standings) - len(self.shown)

    def sections(self) -> list[Section]:
        """Groups come alone until more than they decide the places."""
        overall = [] if self.book.is_in_groups else [Section("", self.shown)]
        return overall + by_group(self.book, self.shown)

    def charts(self) -> list[tuple[str, SafeString]]:
        return [
            (title, self.figures.rows(lines, is_group))
            for title, lines, is_group in self.sections()
        ]

    def moment(self) -> str:
        """When these are the standings."""
        book = self.book
        if book.over:
            return _("Final standings")
        if not book.has_results:
            return _("No results yet")
        if book.under_way:
            return _("%(round)s: in play") % {"round": book.round_title(book.current)}
        if book.record.knockout_rounds:
            return book.round_title(book.current)
        values = {"number": book.current, "count": book.planned_rounds(book.current)}
        if values["count"]:
            return _("After round %(number)s of %(count)s") % values
        return _("After round %(number)s") % values

    def podium(self) -> list[Step]:
        """Empty where nobody has won."""
        book, steps = self.book, []
        for place in range(1, PODIUM_PLACES + 1) if book.champions else ():
            entrants = (book.record.by_id[one.entrant] for one in self.shown if one.place == place)
            names = [book.whole_names[one.id] for one in entrants if not one.struck_out]
            if names:
                steps.append(Step(place, names[:MOST_ON_A_STEP], len(names[MOST_ON_A_STEP:])))
        return steps

    def brief(self) -> list[tuple[str, int, str]]:
        """Each place, entrant and score."""
        book, lines = self.book, self.shown
        if book.is_in_groups:
            lines = [line for group in by_group(book, lines) for line in group.lines]

        def place(line: Standing) -> str:
            if book.is_in_groups:
                return f"{group_letter(book.record.by_id[line.entrant].group)}{line.group_place}"
            return str(line.place)

        texts = {score: score_text(score) for score in {line.score for line in lines}}
        return [(place(line), line.entrant, texts[line.score]) for line in lines]

    def projected(self) -> SafeString:
        """The projector's list. Written here, because a template is slow on a large field."""
        book, items = self.book, []
        shows_scores = not book.record.knockout_rounds
        for place, entrant, score in self.brief():
            shown_score = f"<b>{score}</b>" if shows_scores else ""
            name = book.whole_names[entrant]
            items.append(f"<li><i>{place}</i> <span>{name}</span> {shown_score}</li>")
        return SafeString("\n".join(items))

    def for_a_chat(self, heading: str, link: str) -> str:
        """After a knockout the wins do not explain the places, and are left out."""
        brief, scored = self.brief(), not self.book.record.knockout_rounds
        title = _("Final standings") + f" ({self.figures.score_name().lower()})" * scored
        credited = any(line.sat_out for line in self.book.standings)
        note = [_("A round sat out counts as the player's average.")] * credited
        lines = [
            f"{place}. {self.book.names[entrant]}" + f" ({score})" * scored
            for place, entrant, score in brief[:MOST_IN_A_CHAT]
        ]
        return "\n".join(
            [heading, f"{title}:", *lines, *["…"] * (len(brief) > len(lines)), *note, link]
        )
