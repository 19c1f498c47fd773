"""One entrant's page, and what the organiser does from it. Each form has a page to itself."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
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
from scoring.tournaments.presenters.notes import Notes
from scoring.tournaments.presenters.standings_list import StandingsList
from scoring.tournaments.presenters.whereabouts import Whereabouts
from scoring.tournaments.services import entrants, players
from scoring.tournaments.views.confirming import confirm_first, may_ask
from scoring.web.actions import action
from scoring.web.forms import faults_shown, faults_told, posted, resent_fields, whole_number


@require_safe
def entrant(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_read(key)
    book, row = visit.book, _listed(visit, number)
    where = Whereabouts(book, number)
    context = visit.context(
        entrant=row,
        where=where,
        note=Notes(book).in_full(where.line),
        why=StandingsList(book).why(number),
        penalties=list(row.penalties.order_by("pk")),
        may_sit_out=SittingOutForm(book, number).has_rounds and not row.withdrawn,
    )
    return render(request, "tournaments/entrant.html", context)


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


@may_ask
def sit_out(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    row = _listed(visit, number)
    form = SittingOutForm(visit.book, number, posted(request))
    if form.is_valid():
        with faults_shown(form), confirm_first(request, visit):
            entrants.set_sitting_out(row, form.cleaned_data["rounds"])
            return redirect("entrant", key, number)
    return _form_page(request, visit, number, form, _("Save the rounds"), "entrant_sits_out")


def fix_table(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    row = _listed(visit, number)
    form = FixedTableForm(posted(request), initial={"table": row.fixed_table})
    if form.is_valid():
        with faults_shown(form):
            entrants.fix_table(row, form.cleaned_data["table"])
            return redirect("entrant", key, number)
    return _form_page(request, visit, number, form, _("Save the table"))


def rename(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """A changed name is a respelling or a substitute, and a second page asks which."""
    visit = access.to_organise(key)
    row = _listed(visit, number)
    form = RenameForm(visit.book.record.by_id[number].players, posted(request))
    if not form.is_valid():
        return _form_page(request, visit, number, form, _("Change the name or the player"))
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
    return _form_page(request, visit, number, form, _("Change the name or the player"))


@may_ask
def seed(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    row = _listed(visit, number)
    form = SeedForm(posted(request), initial={"place": list(visit.book.names).index(number) + 1})
    if form.is_valid():
        with faults_shown(form), confirm_first(request, visit):
            entrants.move_to(row, form.cleaned_data["place"])
            return redirect("entrants", key)
    return _form_page(request, visit, number, form, _("Move"))


@may_ask
def penalise(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    row = _listed(visit, number)
    form = PenaltyForm(visit.book.settings.table_size, posted(request))
    if form.is_valid():
        points, reason = form.cleaned_data["points"], form.cleaned_data["reason"]
        idempotency_key = fingerprint(form.cleaned_data["token"], [row.pk, points, reason])
        with faults_shown(form), confirm_first(request, visit):
            entrants.penalise(row, points, reason, idempotency_key)
            return redirect("entrant", key, number)
    return _form_page(request, visit, number, form, _("Give a penalty"), "entrant_penalty")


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


def _form_page(
    request: HttpRequest,
    visit: Visit,
    number: int,
    form: forms.Form,
    button: str,
    template: str = "entrant_form",
) -> HttpResponse:
    name = visit.book.whole_names[number]
    context = visit.context(form=form, number=number, name=name, button=button)
    status = 400 if form.errors else 200
    return render(request, f"tournaments/{template}.html", context, status=status)
