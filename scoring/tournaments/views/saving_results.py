"""Saving result forms, from a table's page or from a round's grid.

A result that needs a yes is written all the same, to see what it does, and is then rolled back.
So there is one question, which says all that the result would change.
"""

from collections.abc import Sequence
from itertools import chain, groupby

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.forms.results import ResultForm
from scoring.tournaments.models import table_record
from scoring.tournaments.presenters.doubts import change_to_a_series
from scoring.tournaments.presenters.upsets import explain_upset
from scoring.tournaments.services import results
from scoring.tournaments.services.changes import locked
from scoring.tournaments.services.confirming import effects_since
from scoring.tournaments.services.upsets import mend_knockout
from scoring.tournaments.tables import line_for
from scoring.web import long_work
from scoring.web.forms import faults_shown
from scoring.web.locking import batches, in_turns
from scoring.wording.tournaments import leg_name

ROWS_AT_ONCE = 128
MANY_TABLES = 50
MOST_AT_STAKE = 16
"""Each such table has the standings worked out twice, to see whether it changes a place."""
MOST_WINS_TOLD = 5


def save_results(request: HttpRequest, visit: Visit, forms: Sequence[ResultForm]) -> None:
    """All are of one round, in its order. One that is not saved gets a fault or a question."""
    tables = _ready_tables(forms)
    if not tables:
        return
    is_at_stake = _may_change_the_event(visit.book, tables[0][0].line.round)
    if is_at_stake:
        for form in chain.from_iterable(tables[MOST_AT_STAKE:]):
            sentence = _("Corrections that may change places are saved %(count)s at a time.")
            form.add_error(None, sentence % {"count": MOST_AT_STAKE})
        tables = tables[:MOST_AT_STAKE]
    plain = [rows[0] for rows in tables if not is_at_stake and _is_plain(rows[0])]
    if len(tables) - len(plain) > MANY_TABLES:  # plain ones take less time than starting a process
        long_work.run_in_own_process(request)

    stored = _save_plain_ones(visit, plain)
    others = [rows for rows in tables if rows[0] not in stored]
    in_turns(others, lambda rows: _save_table(visit, rows, is_at_stake))
    _tell_of_moved_wins(request, [form for form in chain.from_iterable(tables) if not form.errors])


def _may_change_the_event(book: TournamentBook, number: int) -> bool:
    """Whether a result of this round can change a final place, or a round that is drawn."""
    later_knockout = any(round_.knockout for round_ in book.record.rounds[number:])
    return book.played_out or book.draft is not None or later_knockout


def _ready_tables(forms: Sequence[ResultForm]) -> list[list[ResultForm]]:
    """The rows to save, by table. A best of three may have several, which are saved together."""
    tables = []
    for _number, group in groupby(forms, lambda form: form.line.number):
        rows = list(group)
        changed = [row for row in rows if row.is_valid() and not row.changes_nothing()]
        if any(row.errors for row in rows):
            _hold_back(changed)
        elif changed:
            tables.append(changed)
    return tables


def _hold_back(rows: Sequence[ResultForm]) -> None:
    for row in rows:
        row.add_error(None, _("It is saved together with this table's other matches."))


def _is_plain(form: ResultForm) -> bool:
    return not form.doubts and form.line.leg is None


def _save_plain_ones(visit: Visit, forms: Sequence[ResultForm]) -> set[ResultForm]:
    """Returns those that it could."""
    stored: set[ResultForm] = set()

    def save(batch: list[ResultForm]) -> None:
        sent = [results.Sent(form.line.number or 0, form.line.mark, form.result) for form in batch]
        tables = results.enter_plain_results(visit.tournament, batch[0].line.round, sent)
        stored.update(form for form in batch if form.line.number in tables)

    in_turns(batches(forms, ROWS_AT_ONCE), save)
    return stored


def _save_table(visit: Visit, rows: Sequence[ResultForm], is_at_stake: bool) -> None:
    with transaction.atomic():
        of_the_table, of_the_event = _write(visit, rows, is_at_stake)
        if not (written := [row for row in rows if not row.errors]):
            return
        first, *others = written
        sentences = [*of_the_table, *of_the_event]
        if of_the_event and not visit.organises:
            refusal = _("Only the organiser can make this change. Nothing is saved.")
            first.add_error(None, " ".join([*sentences, refusal]))
        elif sentences and not first.agrees_to(sentences, others):
            first.ask(sentences, others)
        else:
            return
        _hold_back(others)
        transaction.set_rollback(True)


def _write(
    visit: Visit, rows: Sequence[ResultForm], is_at_stake: bool
) -> tuple[list[str], list[str]]:
    """Returns what to ask about the table, and what about the knockout or the places."""
    line, of_the_table, of_the_event = rows[0].line, [], []
    with locked(visit.tournament) as now:
        # A knockout may have been drawn since the request began.
        has_later_knockout = now.rounds.filter(number__gt=line.round, knockout=True).exists()
        book = recent_book(now) if is_at_stake or has_later_knockout else None
        table = visit.leg(line.round, line.number or 0).table
        before = table_record(table.all_legs())
        for row in rows:
            _enter(visit, row)
            match = f"{leg_name(row.line.leg or 0)}: " if len(rows) > 1 else ""
            of_the_table += [] if row.errors else [match + doubt for doubt in row.doubts]
        of_the_table += change_to_a_series(rows[0].book, before, table_record(table.all_legs()))
        if book and (upsets := mend_knockout(book, table)):
            of_the_event += explain_upset(book, upsets)
        if book and (effects := effects_since(book)):
            of_the_event += effects.sentences()
    return of_the_table, of_the_event


def _enter(visit: Visit, form: ResultForm) -> None:
    line = form.line
    place = (line.round, line.number or 0, line.leg or 0)
    try:
        with faults_shown(form):
            results.enter_result(visit.leg(*place), line.mark, form.result)
    except results.Overtaken:
        now = access.to_help(visit.key)
        form.line = line_for(now.book, now.leg(*place))
        form.add_error(None, _("Check it, and save again."))


def _tell_of_moved_wins(request: HttpRequest, saved: Sequence[ResultForm]) -> None:
    moved = [form for form in saved if form.table.winner not in (None, form.winner())]
    for form in moved[:MOST_WINS_TOLD]:
        names = {seat.entrant: seat.name for seat in form.line.seats}
        sentence = _("%(table)s: the winner has changed. %(before)s → %(after)s")
        before, after = names[form.table.winner or 0], names.get(form.winner() or 0, "–")
        values = {"table": form.line.title(), "before": before, "after": after}
        messages.warning(request, sentence % values)
    if more := len(moved[MOST_WINS_TOLD:]):
        sentence = _("Further tables where the winner has changed: %(count)s.")
        messages.warning(request, sentence % {"count": more})
