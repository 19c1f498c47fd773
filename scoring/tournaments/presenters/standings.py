"""The standings, laid out for reading."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from html import escape
from itertools import pairwise

from django.utils.formats import get_format, number_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.formats.tournaments import plain_score
from referee.tournaments.figures import Standing
from referee.tournaments.records import System, TieBreak
from referee.tournaments.standings import champions
from scoring.tournaments.sheet import TournamentSheet
from scoring.wording.tournaments import (
    TIE_BREAK_MEANINGS,
    TIE_BREAK_NAMES,
    group_letter,
    group_name,
)

SHARES = (TieBreak.OPPONENTS, TieBreak.HEAD_TO_HEAD)
MOST_IN_A_CHAT = 16


def figure(line: Standing, tie_break: TieBreak) -> float | None:
    """Shares are in per cent."""
    exact: Fraction | None = line.figures[tie_break]
    if exact is None:
        return None
    return round(float(exact) * 100, 1) if tie_break in SHARES else round(float(exact), 2)


def score_text(score: int | Fraction) -> str:
    return number_format(plain_score(score)).replace("-", "−")


def by_group(book: TournamentSheet, lines: Sequence[Standing]) -> list[tuple[str, list[Standing]]]:
    """Empty without groups."""
    groups = defaultdict[int, list[Standing]](list)
    for line in sorted(lines, key=lambda line: line.group_place) if book.settings.groups else ():
        groups[book.record.by_id[line.entrant].group or 0].append(line)
    return [(group_name(group), groups[group]) for group in sorted(groups)]


class Standings:
    def __init__(self, book: TournamentSheet, address: str = "") -> None:
        """An entrant's page is at `address` followed by the id."""
        self.book, self.address = book, address
        self.ranks_by_figures = book.settings.system is not System.KNOCKOUT
        self.tie_breaks = book.settings.tie_breaks if self.ranks_by_figures else ()

    def score_name(self) -> str:
        return _("Wins") if self.book.settings.table_size == 2 else _("Placing points")

    def columns(self) -> list[tuple[str, str]]:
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
        if self.ranks_by_figures and self.book.settings.cut:
            meaning += " " + _("The knockout is not counted in these figures.")
        explained = [(str(TIE_BREAK_NAMES[t]), str(TIE_BREAK_MEANINGS[t])) for t in self.tie_breaks]
        return [(self.score_name(), meaning), *explained]

    def figures(self, line: Standing, decimal_sign: str | None = None) -> list[str]:
        def written(tie_break: TieBreak) -> str:
            if (value := figure(line, tie_break)) is None:
                return "–"
            if tie_break in SHARES:
                return f"{value:.1f}%"
            if tie_break is TieBreak.LOTS:
                return f"{value:.0f}"
            return f"{value:+.2f}" if tie_break is TieBreak.DIFFERENCE else f"{value:.2f}"

        sign = decimal_sign or get_format("DECIMAL_SEPARATOR")
        cells = [str(plain_score(line.score)), *map(written, self.tie_breaks)]
        return [cell.replace(".", sign).replace("-", "−") for cell in cells]

    def notes(self) -> dict[int, list[str]]:
        """How far each entrant got in the knockout, and whatever else bears on the place."""
        book, record = self.book, self.book.record
        stages = [book.round_name(n) for n, r in enumerate(record.rounds, 1) if r.knockout]
        last = record.rounds[-1].tables if stages else ()
        for_third = {entrant for table in last if table.third_place for entrant in table.entrants}
        won = champions(record, book.standings) if stages and book.over else []
        misplaced = self._misplaced()
        latest = {e: t for r in record.knockout_rounds for t in r.tables for e in t.entrants}
        notes = {}
        for line in book.standings:
            entrant, play_off = record.by_id[line.entrant], line.play_off
            stage = stages[line.reached - 1] if line.reached else ""
            stage = _("For third place") if line.entrant in for_third else stage
            said = [
                _("Winner") if line.entrant in won else stage,
                _("forfeit") if stage and line.entrant in latest[line.entrant].absent else "",
                _("an earlier result was corrected later") if line.entrant in misplaced else "",
                (_("by lots") if play_off.by_lots else _("after a play-off")) if play_off else "",
                _("struck out") if entrant.struck_out else "",
                _("withdrawn") if entrant.withdrawn and not entrant.struck_out else "",
                _("sat out: %(count)s") % {"count": line.sat_out} if line.sat_out else "",
                _("penalty") + f" −{line.penalty}" if line.penalty else "",
            ]
            notes[line.entrant] = list(filter(None, said))
        return notes

    def _misplaced(self) -> set[int]:
        """Those who play on in a knockout after a match that a correction says they lost."""
        rounds, duels = self.book.record.knockout_rounds, self.book.settings.table_size == 2
        found: set[int] = set()
        for before, after in pairwise(rounds if duels else ()):
            decided = (table for table in before.tables if not table.is_open)
            beaten = {e for table in decided for e in table.entrants if e != table.winner}
            found |= {e for t in after.tables if not t.third_place for e in t.entrants} & beaten
        return found

    def shown(self) -> list[Standing]:
        """Those who are hidden keep their places, so that every page and export agrees."""
        listed, hides = self.book.record.by_id, self.book.settings.hide_withdrawn
        return [
            line for line in self.book.standings if not (hides and listed[line.entrant].withdrawn)
        ]

    def hidden(self) -> int:
        return len(self.book.standings) - len(self.shown())

    def sections(self) -> list[tuple[str, SafeString]]:
        """Each table with its title. Groups come alone until more than they decide the places."""
        book, shown, notes = self.book, self.shown(), self.notes()
        overall = [] if self._in_groups() else [("", self._rows(shown, notes, False))]
        groups = by_group(book, shown)
        return overall + [(title, self._rows(lines, notes, True)) for title, lines in groups]

    def _in_groups(self) -> bool:
        book = self.book
        return bool(book.settings.groups) and not (book.record.knockout_rounds or book.played_out)

    def _rows(
        self, lines: Sequence[Standing], notes: dict[int, list[str]], group: bool
    ) -> SafeString:
        """Written here, because a template would take most of the page's time on a large field."""
        book, sign, rows = self.book, get_format("DECIMAL_SEPARATOR"), []
        for line in lines:
            name = f'<a href="{self.address}{line.entrant}/">{escape(book.names[line.entrant])}</a>'
            if noted := ", ".join(notes[line.entrant]):
                name += f' <span class="quiet">{escape(noted)}</span>'
            cells = "</td><td>".join(self.figures(line, sign))
            place = line.group_place if group else line.place
            rows.append(f'<tr><td>{place}</td><th scope="row">{name}</th><td>{cells}</td></tr>')
        return SafeString("\n".join(rows))

    def brief(self) -> list[tuple[str, str, str]]:
        book, lines, in_groups = self.book, self.shown(), self._in_groups()
        if in_groups:
            lines = [line for _title, group in by_group(book, lines) for line in group]

        def place(line: Standing) -> str:
            group = book.record.by_id[line.entrant].group
            return f"{group_letter(group)}{line.group_place}" if in_groups else str(line.place)

        texts = {score: score_text(score) for score in {line.score for line in lines}}
        return [(place(line), book.names[line.entrant], texts[line.score]) for line in lines]

    def projected(self) -> SafeString:
        """The projector's list. Written here for the same reason as `_rows`."""
        shows_scores, items = not self.book.record.knockout_rounds, []
        for place, name, score in self.brief():
            shown_score = f"<b>{score}</b>" if shows_scores else ""
            items.append(f"<li><i>{place}</i> <span>{escape(name)}</span> {shown_score}</li>")
        return SafeString("\n".join(items))

    def for_a_chat(self, heading: str, link: str) -> str:
        """After a knockout the wins do not explain the places, and are left out."""
        brief, scored = self.brief(), not self.book.record.knockout_rounds
        title = _("Final standings") + f" ({self.score_name().lower()})" * scored
        credited = any(line.sat_out for line in self.book.standings)
        note = [_("A round sat out counts as the player's average.")] * credited
        lines = [
            f"{place}. {name}" + f" ({score})" * scored
            for place, name, score in brief[:MOST_IN_A_CHAT]
        ]
        return "\n".join(
            [heading, f"{title}:", *lines, *["…"] * (len(brief) > len(lines)), *note, link]
        )
