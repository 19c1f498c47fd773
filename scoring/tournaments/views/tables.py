"""The desk's page for one table, and what the organiser or a helper does on it.

In a best of three, `?match=N` in the address says which of its matches is meant.
"""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.formats.tournament_tables import Call
from referee.tournaments.best_of import counted_legs, leg_in_play
from scoring.matches import services as matches
from scoring.matches.forms.totals import StartTotalsForm
from scoring.matches.scorebook import Scorebook
from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.forms.results import ResultForm
from scoring.tournaments.forms.typed_results import DROP
from scoring.tournaments.models import Leg
from scoring.tournaments.presenters.seatings import line_of
from scoring.tournaments.presenters.upsets import Upsets, explain_upset
from scoring.tournaments.services import calls, results, seating
from scoring.tournaments.tables import line_for, rulings_at, scoring_path
from scoring.tournaments.views.confirming import confirm_first, may_ask
from scoring.tournaments.views.saving_results import save_results
from scoring.web.actions import action
from scoring.web.confirming import NeedsConfirmation, confirmed_at, question_context
from scoring.web.forms import faults_shown, faults_told, posted, resent_fields, whole_number
from scoring.web.origins import origin_for
from scoring.wording.faults import explain


@require_safe
def table(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_help(key)
    leg = _leg(request, visit, round_number, number)
    whole = visit.book.round(round_number).tables[leg.table.slot]
    if whole.legs and "match" not in request.GET:
        # The address must name the match, or its forms would move on to the next one.
        due = min(_disputed_legs(leg), default=leg_in_play(whole))
        return redirect(f"{request.path}?match={due + 1}")
    return _page(request, visit, leg)


@action
def enter_result(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_help(key)
    leg = _leg(request, visit, round_number, number)
    if DROP in request.POST:
        return redirect(_address(key, leg))
    form = ResultForm(line_for(visit.book, leg), visit.book, request.POST)
    save_results(request, visit, [form])
    if form.errors:
        return _page(request, visit, leg, form)
    messages.success(request, _("%(table)s: saved.") % {"table": form.line.title()})
    return redirect("tournament", key)


@action
@may_ask
def confirm(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_help(key)
    leg = _leg(request, visit, round_number, number)
    revision = whole_number(request.POST.get("revision"))
    agreed_at = whole_number(request.POST.get("agreed")) if visit.organises else None
    try:
        with faults_told(request), confirm_first(request, visit):
            results.confirm(leg, revision, upset_agreed_at=agreed_at, shown=_shown(request))
    except Upsets as upsets:
        context = visit.context(
            sentences=explain_upset(visit.book, upsets),
            revision=upsets.revision,
            fields=resent_fields(request, "agreed"),
        )
        return render(request, "tournaments/upset.html", context, status=409)
    return redirect("tournament", key)


@action
def answer(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    leg = _leg(request, access.to_help(key), round_number, number)
    with faults_told(request):
        calls.answer(leg, _shown(request))
    return redirect("tournament", key)


@action
@may_ask
def reopen(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    leg = _leg(request, visit, round_number, number)
    with faults_told(request), confirm_first(request, visit):
        results.reopen(leg)
    return redirect(_address(key, leg))


@action
@may_ask
def take_back(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_help(key)
    leg = _leg(request, visit, round_number, number)
    with faults_told(request), confirm_first(request, visit):
        results.take_back(leg, _shown(request))
    return redirect(_address(key, leg))


@action
def replace_link(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    leg = _leg(request, access.to_organise(key), round_number, number)
    calls.replace_link(leg)
    return redirect(_address(key, leg))


@action
def stand_in(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    leg = _leg(request, access.to_organise(key), round_number, number)
    leaving = whole_number(request.POST.get("leaving")) or 0
    coming = whole_number(request.POST.get("coming")) or 0
    with faults_told(request):
        seating.stand_in(leg, leaving, coming)
    return redirect(_address(key, leg))


def start_totals(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    leg = _leg(request, visit, round_number, number)
    form = StartTotalsForm(Scorebook.of(leg.match), posted(request))
    context = visit.context(form=form, line=line_for(visit.book, leg), back=_address(key, leg))
    status = 400 if form.is_bound else 200
    if form.is_valid():
        seen = form.cleaned_data["seen"]
        try:
            with faults_shown(form):
                seating.set_start_totals(leg, form.totals(), seen, confirmed_at(request))
                return redirect(_address(key, leg))
        except matches.OutOfDate as out_of_date:
            messages.error(request, explain(out_of_date.fault))
            return redirect(request.get_full_path())
        except NeedsConfirmation as needs:
            context |= question_context(request, needs)
            status = 409
    return render(request, "tournaments/start_totals.html", context, status=status)


def _leg(request: HttpRequest, visit: Visit, round_number: int, number: int) -> Leg:
    visit.check_round(round_number)
    return visit.leg(round_number, number, (whole_number(request.GET.get("match")) or 1) - 1)


def _address(key: str, leg: Leg) -> str:
    page = reverse("table", args=[key, leg.table.round.number, leg.table.number])
    return f"{page}?match={leg.number_shown}" if leg.number_shown else page


def _disputed_legs(any_leg: Leg) -> list[int]:
    return list(any_leg.table.legs.filter(call=Call.DISPUTE).values_list("index", flat=True))


def _shown(request: HttpRequest) -> str:
    return request.POST.get("shown", "")


def _page(
    request: HttpRequest, visit: Visit, leg: Leg, sent: ResultForm | None = None
) -> HttpResponse:
    book, table = visit.book, leg.table
    round_number = table.round.number
    form = sent or ResultForm(line_for(book, leg), book)
    whole = book.round(round_number).tables[table.slot]
    needed = len(counted_legs(whole))
    disputed = _disputed_legs(leg)
    shown_legs = [
        (index + 1, index in disputed)
        for index, one in enumerate(whole.legs)
        if index < needed or one.result or index == leg.index
    ]
    context = visit.context(
        line=form.line,
        here=reverse("table", args=[visit.key, round_number, table.number]),
        series=line_of(book, round_number, table.number, whole),
        legs=shown_legs,
        spare=bool(whole.legs) and leg.index >= needed,
        seated=[book.record.by_id[entrant] for entrant in table.entrants],
        stand_ins=[(e, book.names[e]) for e in book.stand_ins(round_number, table.slot)],
        form=form,
        rulings=rulings_at(leg),
        link=visit.organises and origin_for(request) + scoring_path(leg.match.key, whole),
    )
    return render(request, "tournaments/table.html", context, status=200 if sent is None else 400)
