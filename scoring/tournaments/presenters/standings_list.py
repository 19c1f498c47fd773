"""The standings as a phone shows them: one line an entrant, which opens to say why.

The markup is written here, because a template would take most of the page's time on a large field.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from html import escape
from itertools import pairwise

from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from referee.tournaments.figures import Standing
from referee.tournaments.records import System, TieBreak
from scoring.tournaments.presenters.cuts import cut_of
from scoring.tournaments.presenters.figures import score_text
from scoring.tournaments.presenters.marks import Mark, mark_names, marks_of
from scoring.tournaments.presenters.notes import Notes
from scoring.tournaments.presenters.reasons import Reasons
from scoring.tournaments.presenters.standings import PODIUM_PLACES, Section, Standings
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.names import signed

MOST_WITH_REASONS = 64
"""A longer list fetches a line's reasons when it is opened, as they would double its size."""

ROW = (
    '<li class="standing{kind}" data-entrant="{entrant}"><details id="why-{id}">'
    '<summary><span class="standing__place">{place}</span> '
    '<b class="standing__name">{name}</b> {figures}</summary>'
    '<div class="standing__why">{why}<a class="link" href="{address}{entrant}/">{more}</a></div>'
    "</details></li>"
)


class StandingsList:
    def __init__(self, book: TournamentSheet, address: str = "") -> None:
        """An entrant's page is at `address` followed by the id."""
        self.book, self.address = book, address
        self.standings, self.notes = Standings(book), Notes(book)
        # Behind another tie-break the column would be out of order, and look like a mistake.
        self.shows_difference = self.standings.figures.tie_breaks[:1] == (TieBreak.DIFFERENCE,)
        self._score_text = cache(score_text)  # many lines have the same score
        self._mark_names = mark_names()

    def lists(self) -> list[tuple[str, SafeString]]:
        """Each with its title."""
        return [(section.title, self._rows(section)) for section in self.standings.sections()]

    def why(self, entrant: int) -> list[str]:
        """For an entrant's own page."""
        for section in self.standings.sections():
            for index, line in enumerate(section.lines):
                if line.entrant == entrant:
                    neighbours = section.lines[max(0, index - 1) : index + 2]
                    said = self._reasons(section._replace(lines=neighbours))[entrant]
                    cut = None if self.book.record.knockout_rounds else cut_of(self.book, section)
                    return [*said, f"{cut.name.rstrip('.')}."] if cut else said
        return []

    def _rows(self, section: Section) -> SafeString:
        is_short = len(section.lines) <= MOST_WITH_REASONS
        reasons = self._reasons(section) if is_short else {}
        cut = cut_of(self.book, section)
        marked = cut.going_on if cut else self._on_the_podium(section)
        more, rows = escape(_("All their results")), []
        for line in section.lines:
            row = ROW.format(
                kind=" standing--leading" if line.entrant in marked else "",
                entrant=line.entrant,
                id=f"{line.entrant}-group" if section.is_group else line.entrant,
                place=section.place(line) if self.book.has_results else "",
                name=self._name(line),
                figures=self._figures(line, section),
                why=self._why(line, reasons[line.entrant]) if is_short else "<div data-why></div>",
                address=self.address,
                more=more,
            )
            rows.append(row)
            if cut and line.entrant == cut.after:
                rows.append(f'<li class="cut">{escape(cut.name)}</li>')
        return SafeString("\n".join(rows))

    def _why(self, line: Standing, reasons: list[str]) -> str:
        remarks = ", ".join(self.notes.remarks(line))
        sentences = [f"{capfirst(remarks)}.", *reasons] if remarks else reasons
        return "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences)

    def _reasons(self, section: Section) -> dict[int, list[str]]:
        sentences: dict[int, list[str]] = {line.entrant: [] for line in section.lines}
        reasons = Reasons(self.book, section.is_group)
        for upper, lower in pairwise(section.lines if self.book.has_results else ()):
            ahead, behind = reasons.between(upper, lower)
            sentences[upper.entrant].append(ahead)
            sentences[lower.entrant].append(behind)
        return sentences

    def _on_the_podium(self, section: Section) -> set[int]:
        """In a knockout, all who are still in it share first place."""
        book = self.book
        if not book.has_results or (self._is_all_knockout and not book.played_out):
            return set()
        return {line.entrant for line in section.lines if section.place(line) <= PODIUM_PLACES}

    def _name(self, line: Standing) -> str:
        name = self.book.whole_names[line.entrant]
        if self.book.record.by_id[line.entrant].withdrawn:
            return f'{name} <span class="quiet whole">{escape(_("withdrawn"))}</span>'
        return name

    def _figures(self, line: Standing, section: Section) -> str:
        """The wins before a cut do not explain a place in the knockout, so its stage is shown."""
        stage = "" if section.is_group else self.notes.stage(line.entrant)
        if stage and not self._is_all_knockout:
            return f'<span class="standing__stage">{escape(stage)}</span>'
        score = self._score_text(line.score)
        figures = f'{self._dots(line)} <b class="standing__score">{score}</b>'
        if self.shows_difference:
            difference = signed(round(line.difference)) if line.margin else "0"
            figures += f' <span class="standing__difference">{difference}</span>'
        return figures

    def _dots(self, line: Standing) -> str:
        marks = self._marks[line.entrant]
        if not marks:
            return ""
        label = escape(", ".join(self._mark_names[mark] for mark in marks))
        dots = "".join(f'<i class="{mark}"></i>' for mark in marks)
        return f'<span class="marks" role="img" aria-label="{label}">{dots}</span>'

    @property
    def _is_all_knockout(self) -> bool:
        return self.book.settings.system is System.KNOCKOUT

    @cached_property
    def _marks(self) -> dict[int, Sequence[Mark]]:
        return marks_of(self.book)


def with_own_row(rows: str, entrant: int | None) -> SafeString:
    """The rows are the same for a whole hall, and are kept. This marks the reader's own."""
    own = f'data-entrant="{entrant}"'
    return SafeString(rows.replace(own, f'{own} aria-current="true"'))
