"""One entrant's page, and what the organiser does on it."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring.keys import fingerprint
from scoring.matches.forms.who import new_names
from scoring.people.roster import Roster
from scoring.tournaments import access, signals
from scoring.tournaments.access import Visit
from scoring.tournaments.forms.entrants import (
    FixedTableForm,
    PenaltyForm,
    RenameForm,
    SeedForm,
    SittingOutForm,
    SubstituteForm,
)
from scoring.tournaments.models import Entrant
from scoring.tournaments.presenters.standings import Standings
from scoring.tournaments.presenters.whereabouts import Whereabouts
from scoring.tournaments.services import entrants, players
from scoring.tournaments.views.confirming import confirm_first, may_ask
from scoring.web.actions import action
from scoring.web.forms import faults_shown, faults_told, resent_fields, whole_number


@require_safe
def entrant(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_read(key)
    return _page(request, visit, _listed(visit, number))


@action
@may_ask
def set_withdrawn(request: HttpRequest, key: str, number: int, withdrawn: bool) -> HttpResponse:
    visit = access.to_organise(key)
    with faults_told(request), confirm_first(request, visit, ranks=not withdrawn):
        entrants.set_withdrawn(_listed(visit, number), withdrawn)
    return redirect("entrant", key, number)


@action
@may_ask
def set_struck_out(request: HttpRequest, key: str, number: int, struck: bool) -> HttpResponse:
    visit = access.to_organise(key)
    with faults_told(request), confirm_first(request, visit, ranks=True):
        entrants.set_struck_out(_listed(visit, number), struck)
    return redirect("entrant", key, number)


@action
@may_ask
def remove(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    _listed(visit, number)
    with faults_told(request), confirm_first(request, visit):
        entrants.remove(visit.tournament, [number])
    return redirect("entrants", key)


@action
@may_ask
def sit_out(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    row = _listed(visit, number)
    form = SittingOutForm(visit.book, number, request.POST)
    if form.is_valid():
        with faults_shown(form), confirm_first(request, visit):
            entrants.set_sitting_out(row, form.cleaned_data["rounds"])
            return redirect("entrant", key, number)
    return _page(request, visit, row, sitting_out=form)


@action
def fix_table(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    row = _listed(visit, number)
    form = FixedTableForm(request.POST)
    if form.is_valid():
        with faults_shown(form):
            entrants.fix_table(row, form.cleaned_data["table"])
            return redirect("entrant", key, number)
    return _page(request, visit, row, fixed_table=form)


@action
def rename(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """A changed name is a respelling or a substitute, and a second page asks which."""
    visit = access.to_organise(key)
    row = _listed(visit, number)
    form = RenameForm(visit.book.record.by_id[number].players, request.POST)
    if not form.is_valid():
        return _page(request, visit, row, rename=form)
    roster = Roster(signals.MEMBERS(visit.tournament))
    changed = new_names(visit.book.line_ups.people(number), form.players(), roster)
    last_round = players.last_round_to_join(visit.book) if visit.book.current else 0
    who = SubstituteForm(changed, last_round, request.POST)
    if not who.is_valid():
        asked = who if "asked" in request.POST else SubstituteForm(changed, last_round)
        fields = resent_fields(request, "asked", *who.fields)
        context = visit.context(who=asked, fields=fields, number=number)
        return render(request, "tournaments/who.html", context, status=400 if asked.errors else 409)
    with faults_shown(form):
        players.change_players(row, form.before, form.players(), who.replaced(), who.first_round())
        return redirect("entrant", key, number)
    return _page(request, visit, row, rename=form)


@action
@may_ask
def seed(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    row = _listed(visit, number)
    form = SeedForm(request.POST)
    if form.is_valid():
        with faults_shown(form), confirm_first(request, visit):
            entrants.move_to(row, form.cleaned_data["place"])
            return redirect("entrants", key)
    return _page(request, visit, row, seed=form)


@action
@may_ask
def penalise(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    row = _listed(visit, number)
    form = PenaltyForm(visit.book.settings.table_size, request.POST)
    if form.is_valid():
        points, reason = form.cleaned_data["points"], form.cleaned_data["reason"]
        idempotency_key = fingerprint(form.cleaned_data["token"], [row.pk, points, reason])
        with faults_shown(form), confirm_first(request, visit):
            entrants.penalise(row, points, reason, idempotency_key)
            return redirect("entrant", key, number)
    return _page(request, visit, row, penalty=form)


@action
@may_ask
def pardon(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    with faults_told(request), confirm_first(request, visit):
        entrants.pardon(_listed(visit, number), whole_number(request.POST.get("penalty")) or 0)
    return redirect("entrant", key, number)


def _listed(visit: Visit, number: int) -> Entrant:
    if number not in visit.book.names:
        raise Http404
    return get_object_or_404(visit.tournament.entrants, number=number)


def _page(request: HttpRequest, visit: Visit, row: Entrant, **sent: forms.Form) -> HttpResponse:
    """`sent` is a form that came back with a mistake, in the place of the blank one."""
    book, number = visit.book, row.number
    standings = Standings(book, reverse("entrants", args=[visit.key]))
    where = Whereabouts(book, number)
    sitting_out = SittingOutForm(book, number)
    may_seed = book.is_seeded and not book.current
    context = visit.context(
        entrant=row,
        where=where,
        penalties=list(row.penalties.order_by("pk")),
        figures=list(zip(standings.columns(), standings.figures(where.line), strict=True)),
        sitting_out=sitting_out if sitting_out.has_rounds and not row.withdrawn else None,
        fixed_table=FixedTableForm(initial={"table": row.fixed_table}),
        rename=RenameForm(where.listed.players),
        penalty=PenaltyForm(book.settings.table_size),
        seed=SeedForm(initial={"place": list(book.names).index(number) + 1}) if may_seed else None,
    )
    return render(request, "tournaments/entrant.html", context | sent, status=400 if sent else 200)
