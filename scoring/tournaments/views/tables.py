"""The desk's page for one table, and what the organiser or a helper does on it.

In a best of three, `?match=N` in the address says which of its matches is meant.
"""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from referee.tournaments.best_of import counted_legs, leg_in_play
from scoring.matches import services as matches
from scoring.matches.forms.totals import StartTotalsForm
from scoring.matches.scorebook import Scorebook
from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.forms.tables import ResultForm
from scoring.tournaments.models import Leg
from scoring.tournaments.presenters.seatings import TableLine, seats_of, seconds_left
from scoring.tournaments.services import calls, results, seating
from scoring.tournaments.services.upsets import Upsets
from scoring.tournaments.table_results import mark_of
from scoring.tournaments.tables import line_for, rulings_at
from scoring.tournaments.views.confirming import confirm_first, may_ask
from scoring.web.actions import action
from scoring.web.api import View
from scoring.web.confirming import NeedsConfirmation, confirmed_at, question_context
from scoring.web.forms import faults_shown, faults_told, posted, resent_fields, whole_number
from scoring.web.origins import link_to
from scoring.wording.faults import explain
from scoring.wording.names import listed


def may_upset(view: View) -> View:
    """For a view whose result may change who goes on in a knockout that is drawn already."""

    @wraps(view)
    def call(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, key=key, **kwargs)
        except Upsets as upsets:
            return _warning(request, access.to_help(key), upsets)

    return call


@require_safe
def table(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_help(key)
    leg = _leg(request, visit, round_number, number)
    whole = visit.book.round(round_number).tables[leg.table.slot]
    if whole.legs and "match" not in request.GET:
        # The address must name the match, or its forms would move on to the next one.
        return redirect(f"{request.path}?match={leg_in_play(whole) + 1}")
    return _page(request, visit, leg)


@action
@may_ask
@may_upset
def enter_result(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_help(key)
    leg = _leg(request, visit, round_number, number)
    form = _result_form(visit, leg, request.POST)
    shown = request.POST.get("shown", "")
    if shown != mark_of(leg.record):
        return _stale_page(request, key, leg, request.POST)
    if not form.is_valid():
        return _page(request, visit, leg, form)
    try:
        with faults_shown(form), confirm_first(request, visit):
            results.enter_result(leg, shown, *form.result(), _upset_agreed_at(request, visit))
            return redirect("tournament", key)
    except results.Overtaken:
        return _stale_page(request, key, leg, request.POST)
    return _page(request, visit, leg, form)


@action
@may_ask
@may_upset
def nobody_came(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_help(key)
    leg = _leg(request, visit, round_number, number)
    everyone = set(leg.table.entrants)
    shown = request.POST.get("shown", "")
    agreed_at = _upset_agreed_at(request, visit)
    try:
        with faults_told(request), confirm_first(request, visit):
            results.enter_result(leg, shown, {}, everyone, None, agreed_at)
    except results.Overtaken:
        return _stale_page(request, key, leg)
    return redirect("tournament", key)


@action
@may_ask
@may_upset
def confirm(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_help(key)
    leg = _leg(request, visit, round_number, number)
    revision = whole_number(request.POST.get("revision"))
    with faults_told(request), confirm_first(request, visit):
        results.confirm(leg, revision, upset_agreed_at=_upset_agreed_at(request, visit))
    return redirect("tournament", key)


@action
def answer(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    calls.answer(_leg(request, access.to_help(key), round_number, number))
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
        results.take_back(leg)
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


def _upset_agreed_at(request: HttpRequest, visit: Visit) -> int | None:
    return whole_number(request.POST.get("agreed")) if visit.organises else None


def _result_form(visit: Visit, leg: Leg, data: Any = None) -> ResultForm:
    round_ = leg.table.round
    is_clocked_out = seconds_left(round_.ends_at) == 0
    return ResultForm(leg.record, visit.book.as_in_round(round_.number), is_clocked_out, data)


def _stale_page(request: HttpRequest, key: str, was: Leg, typed: Any = None) -> HttpResponse:
    """The table as it is now, with what was typed still in the form."""
    visit = access.to_help(key)
    leg = visit.leg(was.table.round.number, was.table.number or 0, was.index)
    return _page(request, visit, leg, _result_form(visit, leg, typed), stale=True)


def _page(
    request: HttpRequest,
    visit: Visit,
    leg: Leg,
    sent: ResultForm | None = None,
    stale: bool = False,
) -> HttpResponse:
    book, table = visit.book, leg.table
    round_number = table.round.number
    line = line_for(book, leg)
    whole = book.round(round_number).tables[table.slot]
    needed = len(counted_legs(whole))
    shown_legs = [
        index + 1
        for index, one in enumerate(whole.legs)
        if index < needed or one.result or index == leg.index
    ]
    context = visit.context(
        line=line,
        here=reverse("table", args=[visit.key, round_number, table.number]),
        series=TableLine(round_number, table.number, whole, seats_of(book, round_number, whole)),
        legs=shown_legs,
        spare=bool(whole.legs) and leg.index >= needed,
        seated=[book.record.by_id[entrant] for entrant in table.entrants],
        stand_ins=[(e, book.names[e]) for e in book.stand_ins(round_number, table.slot)],
        form=_result_form(visit, leg) if sent is None else sent,
        shown=mark_of(line.table),
        stale=stale,
        rulings=rulings_at(leg),
        link=visit.organises and link_to(request, "match", leg.match.key),
    )
    return render(request, "tournaments/table.html", context, status=200 if sent is None else 400)


def _warning(request: HttpRequest, visit: Visit, upsets: Upsets) -> HttpResponse:
    book, number = visit.book, upsets.round_number
    tables = book.round(number).tables
    mended = [
        TableLine(number, row.number, tables[row.slot], seats_of(book, number, tables[row.slot]))
        for row in upsets.mended
    ]
    context = visit.context(
        out=listed(book.names[entrant] for entrant in upsets.upset.out),
        through=listed(book.names[entrant] for entrant in upsets.upset.through),
        level=listed(book.names[entrant] for entrant in upsets.upset.level),
        stage=book.round_name(number),
        mended=mended,
        replayed=upsets.replayed,
        undecided=upsets.upset.undecided,
        revision=upsets.revision,
        fields=resent_fields(request, "agreed"),
    )
    return render(request, "tournaments/upset.html", context, status=409)
