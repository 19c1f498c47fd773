"""Saving result forms, from a table's page or from a round's grid."""

from collections.abc import Sequence
from contextlib import nullcontext

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.forms.results import ResultForm
from scoring.tournaments.presenters.upsets import Upsets, explain_upset
from scoring.tournaments.services import results
from scoring.tournaments.services.confirming import confirming
from scoring.tournaments.tables import line_for
from scoring.web import long_work
from scoring.web.confirming import NeedsConfirmation
from scoring.web.forms import faults_shown
from scoring.web.locking import batches, in_turns

ROWS_AT_ONCE = 64
MANY_ROWS = 50
MOST_AT_STAKE = 16
"""Each such row has the standings worked out twice, to see whether it changes a place."""
MOST_WINS_TOLD = 5


def save_results(request: HttpRequest, visit: Visit, forms: Sequence[ResultForm]) -> None:
    """All are of one round. Any that is not saved is left with its fault or its question."""
    book = visit.book
    is_at_stake = book.played_out or book.draft is not None  # asked once, and not for each row
    # Storing the plain results of a whole hall takes less time than starting a process does.
    if forms[MANY_ROWS:] and (is_at_stake or not all(_is_likely_plain(visit, f) for f in forms)):
        long_work.run_in_own_process(request)
    waiting = [form for form in forms if form.is_valid() and not form.changes_nothing()]
    if is_at_stake:
        one_by_one = waiting[:MOST_AT_STAKE]
        for form in waiting[MOST_AT_STAKE:]:
            sentence = _("Corrections that may change places are saved %(count)s at a time.")
            form.add_error(None, sentence % {"count": MOST_AT_STAKE})
    else:
        one_by_one = _save_plain_ones(visit, waiting)
    in_turns(one_by_one, lambda form: _save(visit, form, is_at_stake))
    _tell_of_moved_wins(request, [form for form in waiting if not form.errors])


def _is_likely_plain(visit: Visit, form: ResultForm) -> bool:
    return form.line.leg is None and form.line.round == visit.book.current


def _save_plain_ones(visit: Visit, forms: Sequence[ResultForm]) -> list[ResultForm]:
    """Returns the others."""
    others: list[ResultForm] = []

    def save(batch: list[ResultForm]) -> None:
        sent = [_as_sent(form) for form in batch]
        left = results.enter_plain_results(visit.tournament, batch[0].line.round, sent)
        others.extend(form for form, one in zip(batch, sent, strict=True) if one in left)

    in_turns(batches(forms, ROWS_AT_ONCE), save)
    return others


def _as_sent(form: ResultForm) -> results.Sent:
    line = form.line
    return results.Sent(line.number or 0, line.leg or 0, line.mark, form.result())


def _save(visit: Visit, form: ResultForm, is_at_stake: bool) -> None:
    """It tries again after each question that the form has a yes to."""
    sent = _as_sent(form)
    upset_agreed_at = confirmed_at = None
    while not form.errors:
        leg = visit.leg(form.line.round, sent.table, sent.leg)
        asking = confirming(visit.tournament, confirmed_at) if is_at_stake else nullcontext()
        try:
            with faults_shown(form), asking:
                results.enter_result(leg, sent.shown, sent.typed, upset_agreed_at)
            return
        except results.Overtaken:
            now = access.to_help(visit.key)
            form.line = line_for(now.book, now.leg(form.line.round, sent.table, sent.leg))
            form.add_error(None, _("Check it, and save again."))
        except Upsets as upsets:
            _ask(visit, form, explain_upset(visit.book, upsets))
            upset_agreed_at = upsets.revision
        except NeedsConfirmation as needs:
            _ask(visit, form, needs.effects.sentences())
            confirmed_at = needs.revision


def _ask(visit: Visit, form: ResultForm, sentences: list[str]) -> None:
    if not visit.organises:
        refusal = _("Only the organiser can make this change. Nothing is saved.")
        form.add_error(None, " ".join([*sentences, refusal]))
    elif not form.agrees_to(sentences):
        form.ask(sentences)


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
