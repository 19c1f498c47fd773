"""The figures behind the standings, for the page that has them all and for spreadsheets."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape

from django.utils.formats import get_format, number_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.formats.tournaments import plain_score
from referee.tournaments.figures import Standing
from referee.tournaments.records import System, TieBreak
from scoring.tournaments.presenters.notes import Notes
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.tournaments import TIE_BREAK_MEANINGS, TIE_BREAK_NAMES

SHARES = (TieBreak.OPPONENTS, TieBreak.HEAD_TO_HEAD)


def figure(line: Standing, tie_break: TieBreak) -> float | None:
    """Shares are in per cent."""
    exact: Fraction | None = line.figures[tie_break]
    if exact is None:
        return None
    return round(float(exact) * 100, 1) if tie_break in SHARES else round(float(exact), 2)


def score_text(score: int | Fraction) -> str:
    return number_format(plain_score(score)).replace("-", "−")


class Figures:
    def __init__(self, book: TournamentSheet) -> None:
        self.book = book
        self.decide_places = book.settings.system is not System.KNOCKOUT
        self.tie_breaks = book.settings.tie_breaks if self.decide_places else ()

    def score_name(self) -> str:
        return _("Wins") if self.book.settings.table_size == 2 else _("Placing points")

    def columns(self) -> list[tuple[str, str]]:
        """Each heading with its meaning."""
        if self.book.settings.drawn_partners:
            meaning = _(
                "Matches won, less any penalty. A round that the draw has you sit out counts as "
                "your own average, so it neither helps nor hurts."
            )
        elif self.book.settings.table_size == 2:
            meaning = _("Matches won, less any penalty. A bye or an opponent's forfeit is a win.")
        else:
            meaning = _(
                "12, 8, 4 and 0 at a table of four; 12, 6 and 0 at a table of three. Equal totals "
                "share theirs, a bye brings 12, and any penalty is taken off."
            )
        if self.decide_places and self.book.settings.cut:
            meaning += " " + _("The knockout is not counted in these figures.")
        explained = [(str(TIE_BREAK_NAMES[t]), str(TIE_BREAK_MEANINGS[t])) for t in self.tie_breaks]
        return [(self.score_name(), meaning), *explained]

    def rows(self, lines: Sequence[Standing], in_group: bool) -> SafeString:
        """Written here, because a template would take most of the page's time on a large field."""
        book, notes, sign, rows = self.book, Notes(self.book), get_format("DECIMAL_SEPARATOR"), []
        for line in lines:
            name = str(book.whole_names[line.entrant])
            if noted := notes.in_full(line):
                name += f' <span class="quiet">{escape(noted)}</span>'
            cells = [str(plain_score(line.score)), *(_written(line, t) for t in self.tie_breaks)]
            figures = "</td><td>".join(cells).replace(".", sign).replace("-", "−")
            place = line.group_place if in_group else line.place
            rows.append(f'<tr><td>{place}</td><th scope="row">{name}</th><td>{figures}</td></tr>')
        return SafeString("\n".join(rows))


def _written(line: Standing, tie_break: TieBreak) -> str:
    if (value := figure(line, tie_break)) is None:
        return "–"
    if tie_break in SHARES:
        return f"{value:.1f}%"
    if tie_break is TieBreak.LOTS:
        return f"{value:.0f}"
    return f"{value:+.2f}" if tie_break is TieBreak.DIFFERENCE else f"{value:.2f}"
