"""What only the user can know about a sheet's sides and winners."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import islice

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scoring.sheets.questions import QUESTIONS_AT_ONCE, Answers, Inquiry, Question
from scoring.sheets.results.cells import partners_in
from scoring.sheets.results.row_results import Table
from scoring.sheets.rows import Row, Sheet
from scoring.wording.names import score_line, side_name
from scoring.wording.sentences import Sentence

PAIR, ALONE = "pair", "alone"
ABSENT, PLAYED = "absent", "played"
LEFT_OUT = "out"


def doubtful_pair(rows: Sequence[Sequence[str]], is_headed_as_pair: bool) -> tuple[str, str] | None:
    """A cell that may be a pair or one name, with the mark that would join the partners.

    `rows` have the cells of their sides. A comma may follow a surname, and a hyphen or a space is
    in many a name, so those two count only if no row is without them.
    """
    rows = [cells for cells in rows if cells]
    for cells in rows:
        if _are_all_joined(cells, ","):
            return cells[0], ","
    for joiner in "- " if is_headed_as_pair else "-":
        if rows and all(_are_all_joined(cells, joiner) for cells in rows):
            return rows[0][0], joiner
    return None


def _are_all_joined(cells: Sequence[str], joiner: str) -> bool:
    return all(cell.count(joiner) == 1 and len(partners_in(cell)) == 1 for cell in cells)


def about_joined_names(cell: str) -> Inquiry:
    heading = _("Is “%(names)s” a pair?") % {"names": cell[:130]}
    options = {PAIR: _("Yes, two people"), ALONE: _("No, one person")}
    return Inquiry(heading, [Question("joined", options)])


def about_zeros(rows: Sequence[Row], persons: Sequence[int]) -> Inquiry | None:
    """Where each person has a column, some write 0 for those who did not play."""
    full = [row for row in rows if all(row.cells[n] for n in persons)]
    with_zero = sum(any(row.cells[n] == "0" for n in persons) for row in full)
    if len(persons) < 3 or with_zero * 3 <= len(rows):
        return None
    options = {ABSENT: _("They did not play"), PLAYED: _("They played, and got no points")}
    return Inquiry(_("What does a 0 mean?"), [Question("zeros", options)])


def about_pairs(tables: Iterable[Table]) -> Inquiry | None:
    """Where each person has a column, partners have the same total."""
    paired = next(filter(None, map(as_pairs, tables)), None)
    if paired is None:
        return None
    options = {PAIR: _("Yes, they played in pairs"), ALONE: _("No, each played alone")}
    question = Question("pairs", options, note=" – ".join(map(side_name, paired.sides)))
    return Inquiry(_("Are those with the same total partners?"), [question])


def as_pairs(table: Table) -> Table | None:
    """With those who have the same total as partners. None unless that pairs everybody."""
    totals = table.totals or ()
    counts = Counter(totals)
    if len(counts) < 2 or set(counts.values()) != {2} or len(table.sides[0]) > 1:
        return None
    players = list(zip(table.sides, totals, strict=True))
    sides = tuple(tuple(side[0] for side, own in players if own == total) for total in counts)
    winner = None if table.winner is None else list(counts).index(totals[table.winner])
    return table._replace(sides=sides, totals=tuple(counts), winner=winner)


def about_winners(
    sheet: Sheet, undecided: Mapping[int, Table], days: Mapping[int, date]
) -> Inquiry | None:
    questions = []
    for place, table in islice(undecided.items(), QUESTIONS_AT_ONCE):
        options: dict[str, Sentence] = {str(n): side_name(s) for n, s in enumerate(table.sides)}
        options[LEFT_OUT] = _("Leave it out")
        about = [
            f"{_('Row')} {sheet.rows[place].line}",
            date_format(days[place], "SHORT_DATE_FORMAT") if place in days else "",
            score_line(table.totals or ()),
        ]
        questions.append(Question(f"winner-{place}", options, " · ".join(filter(None, about))))
    if not questions:
        return None
    waiting = len(undecided) - len(questions)
    for_all = Question("winners", {LEFT_OUT: _("Leave out all that have no winner")})
    return Inquiry(_("Who won?"), questions, waiting, for_all if waiting else None)


def winner_answered(answers: Answers, place: int, table: Table) -> int | str | None:
    """The side that won, or `LEFT_OUT`, or None while there is no answer."""
    answer = answers.get(f"winner-{place}") or answers.get("winners")
    if answer is None or answer == LEFT_OUT:
        return answer
    return int(answer) if answer in map(str, range(len(table.sides))) else None
