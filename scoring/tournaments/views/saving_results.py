"""Saving result forms, from a table's page or from a round's grid.

A result that needs a yes is written all the same, to see what it does, and is then rolled back.
So there is one question, which says all that the result would change.
"""

from collections.abc import Sequence
from itertools import groupby

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.book import recent_book
from scoring.tournaments.forms.results import ResultForm
from scoring.tournaments.models import table_record
from scoring.tournaments.presenters.doubts import change_to_a_series
from scoring.tournaments.presenters.upsets import Upsets, explain_upset
from scoring.tournaments.services import results
from scoring.tournaments.services.changes import locked
from scoring.tournaments.services.confirming import effects_since
from scoring.tournaments.tables import line_for
from scoring.web import long_work
from scoring.web.forms import faults_shown
from scoring.web.locking import batches, in_turns

ROWS_AT_ONCE = 128
MANY_ROWS = 50
MOST_AT_STAKE = 16
"""Each such row has the standings worked out twice, to see whether it changes a place."""
MOST_WINS_TOLD = 5


def save_results(request: HttpRequest, visit: Visit, forms: Sequence[ResultForm]) -> None:
    """All are of one round, in its order. One that is not saved gets a fault or a question."""
    book = visit.book
    is_at_stake = book.played_out or book.draft is not None  # asked once, and not for each row
    waiting = [form for form in forms if form.is_valid() and not form.changes_nothing()]
    if is_at_stake:
        for form in waiting[MOST_AT_STAKE:]:
            sentence = _("Corrections that may change places are saved %(count)s at a time.")
            form.add_error(None, sentence % {"count": MOST_AT_STAKE})
        waiting = waiting[:MOST_AT_STAKE]
    plain = [form for form in waiting if not is_at_stake and _is_plain(visit, form)]
    if len(waiting) - len(plain) > MANY_ROWS:  # plain ones take less time than starting a process
        long_work.run_in_own_process(request)

    stored = _save_plain_ones(visit, plain)
    others = (form for form in waiting if form not in stored)
    tables = [list(rows) for _number, rows in groupby(others, lambda form: form.line.number)]
    in_turns(tables, lambda rows: _save_table(visit, rows, is_at_stake))
    _tell_of_moved_wins(request, [form for form in waiting if not form.errors])


def _is_plain(visit: Visit, form: ResultForm) -> bool:
    return not form.doubts and form.line.leg is None and form.line.round == visit.book.current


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
    """A best of three may have several rows. They are saved together, after one question."""
    with transaction.atomic():
        of_the_table, of_the_event = _write(visit, rows, is_at_stake)
        if not (written := [row for row in rows if not row.errors]):
            return
        first, *others = written
        sentences = [*of_the_table, *of_the_event]
        if of_the_event and not visit.organises:
            refusal = _("Only the organiser can make this change. Nothing is saved.")
            first.add_error(None, " ".join([*sentences, refusal]))
        elif sentences and not first.agrees_to(sentences):
            first.ask(sentences)
        else:
            return
        for row in others:
            row.add_error(None, _("It is saved together with the match above."))
        transaction.set_rollback(True)


def _write(
    visit: Visit, rows: Sequence[ResultForm], is_at_stake: bool
) -> tuple[list[str], list[str]]:
    """Returns what to ask about the table, and what about the knockout or the places."""
    line, of_the_table, of_the_event = rows[0].line, [], []
    with locked(visit.tournament) as now:
        book = recent_book(now) if is_at_stake else None
        table = visit.leg(line.round, line.number or 0).table
        before = table_record(table.all_legs())
        for row in rows:
            of_the_event += _enter(visit, row)
            of_the_table += [] if row.errors else row.doubts
        of_the_table += change_to_a_series(rows[0].book, before, table_record(table.all_legs()))
        if book and (effects := effects_since(book)):
            of_the_event += effects.sentences()
    return of_the_table, of_the_event


def _enter(visit: Visit, form: ResultForm) -> list[str]:
    """Returns what it has done to a knockout."""
    line = form.line
    place = (line.round, line.number or 0, line.leg or 0)
    with faults_shown(form):
        try:
            results.enter_result(visit.leg(*place), line.mark, form.result)
        except Upsets as upsets:
            results.enter_result(visit.leg(*place), line.mark, form.result, upsets.revision)
            return explain_upset(visit.book, upsets)
        except results.Overtaken:
            now = access.to_help(visit.key)
            form.line = line_for(now.book, now.leg(*place))
            form.add_error(None, _("Check it, and save again."))
    return []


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
