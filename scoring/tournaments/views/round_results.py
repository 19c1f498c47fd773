"""All the results of a round on one page, for a hall that scores on paper."""

from contextlib import nullcontext

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.tournaments.best_of import counted_legs
from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.forms.round_results import ResultRow
from scoring.tournaments.forms.tables import ResultForm
from scoring.tournaments.services import results
from scoring.tournaments.services.confirming import confirming
from scoring.tournaments.services.upsets import Upsets
from scoring.tournaments.table_results import mark_of
from scoring.tournaments.tables import leg_lines
from scoring.web import long_work
from scoring.web.confirming import NeedsConfirmation
from scoring.web.locking import in_turns

MANY_ROWS = 50


def round_results(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    visit = access.to_help(key)
    if round_number > visit.book.current:
        raise Http404
    rows = _rows(visit, round_number)
    if request.method == "POST":
        data, book = request.POST.dict(), visit.book
        changed = [(row, form) for row in rows if (form := row.read(data, book))]
        if changed[MANY_ROWS:]:
            long_work.run_in_own_process(request)
        at_stake = book.played_out or book.draft is not None  # once, and not for each row
        in_turns(changed, lambda one: _save(visit, at_stake, *one))
        if saved := sum(not row.faults for row, _form in changed):
            messages.success(request, _("Results saved: %(count)s.") % {"count": saved})
        if not (faulty := {row.name: row for row in rows if row.faults}):
            if access.to_help(key).book.round(round_number).open_tables():
                return redirect("round-results", key, round_number)
            return redirect("tournament", key)
        visit = access.to_help(key)
        rows = [faulty.get(row.name, row) for row in _rows(visit, round_number)]
    tables = dict(visit.book.round(round_number).numbered())
    needed = {number: len(counted_legs(table)) or 1 for number, table in tables.items()}
    shown = [
        row for row in rows if row.faults or (row.line.leg or 0) < needed[row.line.number or 0]
    ]
    faults = sum(bool(row.faults) for row in rows)
    context = visit.context(
        number=round_number,
        round_name=visit.book.round_name(round_number),
        rows=shown,
        faults=faults,
        first=next(
            (row for row in shown if row.faults or (not faults and row.line.table.is_open)), None
        ),
    )
    return render(request, "tournaments/round_results.html", context, status=400 if faults else 200)


def _rows(visit: Visit, number: int) -> list[ResultRow]:
    return list(map(ResultRow, leg_lines(visit.book, number)))


def _save(visit: Visit, at_stake: bool, row: ResultRow, form: ResultForm) -> None:
    line = row.line
    leg = visit.leg(line.round, line.number or 0, line.leg or 0)
    try:
        with confirming(visit.tournament, None) if at_stake else nullcontext():
            results.enter_result(leg, mark_of(line.table), *form.result())
    except results.Overtaken:
        row.refuse(Fault(Code.TOURNAMENT_CHANGED))
    except Refused as refused:
        row.refuse(refused.faults[0])
    except (Upsets, NeedsConfirmation):
        row.faults = [
            _("This would change places or a draw. The organiser can do it on the table's page.")
        ]
