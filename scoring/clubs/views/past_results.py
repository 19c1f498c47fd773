"""Past results: bringing them from a spreadsheet, undoing that, and taking them away as one."""

from django.contrib import messages
from django.db.models import Count, Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_safe

from referee.clubs.members import MAX_MEMBERS
from scoring.clubs import access
from scoring.clubs.defaults import house_rules_for
from scoring.clubs.forms.past_results import ResultsForm
from scoring.clubs.moving_in.plans import Plan, plan_for
from scoring.clubs.presenters.past_results import Summary, left_out, result_line, some_names
from scoring.clubs.results_workbook import workbook_of
from scoring.clubs.services import past_results as services
from scoring.sheets.forms import in_own_process_if_workbook
from scoring.sheets.grid import Grid
from scoring.sheets.presenters import Chooser
from scoring.sheets.results.reader import MEGABYTES
from scoring.sheets.results.readings import Result
from scoring.web import long_work, phones, rate_limits
from scoring.web.actions import action
from scoring.web.body_limits import body_limit
from scoring.web.forms import faults_told, posted

LONG_SHEET = 12 * 1024
"""In bytes as it is sent. A sheet of this size has several hundred rows."""


@body_limit(MEGABYTES)
@phones.with_phone
def import_results(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    if request.method == "POST":
        if int(request.headers.get("Content-Length") or 0) > LONG_SHEET:
            long_work.run_in_own_process(request)
        in_own_process_if_workbook(request)
        visit.in_own_process_if_large(request)
    form = ResultsForm(visit.club.today(), posted(request), request.FILES or None)
    grid = Grid.sent_back(form.reader, request.POST) or (form.grid if form.is_valid() else None)
    if grid is None:
        return _first_page(request, visit, form)
    if grid.question:
        return _check_page(request, visit, grid)

    plan = plan_for(visit.club, grid, str(house_rules_for(visit.club, phone)[0]["game"]))
    if "add" in request.POST and plan.results and _added(request, visit, plan):
        return redirect("club", key)
    return _check_page(request, visit, grid, plan)


def _first_page(request: HttpRequest, visit: access.Visit, form: ResultsForm) -> HttpResponse:
    imports = visit.club.imports.annotate(
        count=Count("matches"), first=Min("matches__ended"), last=Max("matches__ended")
    )
    context = visit.context(form=form, imports=list(imports.order_by("-pk")))
    return render(request, "clubs/import_results.html", context, status=400 if form.errors else 200)


def _check_page(
    request: HttpRequest, visit: access.Visit, grid: Grid[Result], plan: Plan | None = None
) -> HttpResponse:
    chooser = Chooser(grid, back=request.path, inquiry=plan.inquiry if plan else None)
    first = next(iter(grid.reading.found.values()), None)
    context = visit.context(chooser=chooser, sample=result_line(first) if first else None)
    if plan and not plan.inquiry:
        context |= {
            "plan": plan,
            "summary": Summary(plan.results),
            "newcomers": some_names(plan.newcomers, MAX_MEMBERS),
            "guests": some_names(plan.people.guests, MAX_MEMBERS),
            "left_out": left_out(chooser, plan.unfit),
            "most_members": MAX_MEMBERS,
        }
    return render(request, "clubs/check_results.html", context)


def _added(request: HttpRequest, visit: access.Visit, plan: Plan) -> bool:
    if request.POST["add"] != plan.mark:
        messages.warning(request, gettext("The club has changed meanwhile. Check this once more."))
        return False
    with faults_told(request), rate_limits.creating(request, "matches"):
        services.add(visit.club, plan)
        count = len(plan.results)
        told = ngettext("%(count)s result added.", "%(count)s results added.", count)
        messages.success(request, told % {"count": count})
        return True
    return False


@action
def undo_import(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_manage(key).in_own_process_if_large(request)
    with faults_told(request):
        services.undo(visit.club, number)
        messages.success(request, gettext("The import is undone."))
    return redirect("import-results", key)


@require_safe
def workbook(request: HttpRequest, key: str) -> HttpResponse:
    return workbook_of(access.to_read(key).in_own_process_if_large(request).club)
