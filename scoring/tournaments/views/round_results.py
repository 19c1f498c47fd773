"""All the results of a round on one page, for a hall that scores on paper."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from referee.tournaments.best_of import counted_legs
from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.forms.results import ResultForm
from scoring.tournaments.forms.typed_results import touched_rows
from scoring.tournaments.presenters.seatings import TableLine
from scoring.tournaments.tables import leg_lines
from scoring.tournaments.views.saving_results import save_results


def round_results(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    visit = access.to_help(key)
    if round_number > visit.book.current:
        raise Http404
    if request.method != "POST":
        return _page(request, visit, round_number)

    touched, lines = touched_rows(request.POST), leg_lines(visit.book, round_number)
    sent = [line for line in lines if prefix_of(line) in touched]
    changed = [ResultForm(line, visit.book, request.POST, prefix_of(line)) for line in sent]
    save_results(request, visit, changed)
    if gone := len(touched) - len(changed):
        sentence = _("The round was drawn again. Results for tables that are gone: %(count)s.")
        messages.error(request, sentence % {"count": gone})
    if saved := sum(not row.errors for row in changed):
        messages.success(request, _("Results saved: %(count)s.") % {"count": saved})
    visit = access.to_help(key)
    if unsaved := [row for row in changed if row.errors]:
        return _page(request, visit, round_number, unsaved)
    if visit.book.round(round_number).open_tables():
        return redirect("round-results", key, round_number)
    return redirect("tournament", key)


def prefix_of(line: TableLine) -> str:
    return f"t{line.number}m{(line.leg or 0) + 1}"


def _page(
    request: HttpRequest, visit: Visit, number: int, unsaved: Sequence[ResultForm] = ()
) -> HttpResponse:
    book = visit.book
    sent_back = {row.prefix: row for row in unsaved}
    needed = {at: len(counted_legs(table)) or 1 for at, table in book.round(number).numbered()}
    rows = []
    for line in leg_lines(book, number):
        if prefix_of(line) in sent_back:
            rows.append(sent_back[prefix_of(line)])
        elif (line.leg or 0) < needed[line.number or 0] or line.in_doubt:
            rows.append(ResultForm(line, book, prefix=prefix_of(line)))
    to_do = unsaved or [row for row in rows if row.table.is_open]
    context = visit.context(
        number=number,
        round_name=book.round_name(number),
        rows=rows,
        unsaved=len(unsaved),
        first=next(iter(to_do), None),
    )
    status = 400 if unsaved else 200
    return render(request, "tournaments/round_results.html", context, status=status)
