"""Changing names and seats."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.matches import access, hooks, services
from scoring.matches.access import Visit
from scoring.matches.forms.corrections import PlayersForm
from scoring.matches.forms.who import WhoForm, new_names
from scoring.matches.views.confirming import confirm_first, may_ask
from scoring.people.roster import Roster
from scoring.web.forms import faults_told, posted, resent_fields
from scoring.wording.faults import explain


@may_ask
def players(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    form = PlayersForm(visit.book, posted(request))
    if not form.is_valid():
        status = 400 if form.errors else 200
        return render(request, "matches/players.html", visit.context(form=form), status=status)

    # On a stale page, names would seem changed that its user never touched.
    changed = {}
    if form.cleaned_data["was"] == visit.book.seating_id:
        changed = new_names(visit.book.people, form.names(), Roster(hooks.MEMBERS(visit.match)))
    who = WhoForm(changed, request.POST)
    if not who.is_valid():
        return _ask_who(request, visit, who if "asked" in request.POST else WhoForm(changed))

    seats, came_from, first_dealer = form.seating()
    try:
        with faults_told(request), confirm_first(request, visit.match):
            services.correct_players(
                visit.match,
                form.cleaned_data["was"],
                seats,
                came_from,
                first_dealer,
                who.replaced(),
            )
    except services.OutOfDate:
        messages.error(request, explain(Fault(Code.MATCH_CHANGED)))
        return redirect("players", key)
    return redirect("match", key)


def _ask_who(request: HttpRequest, visit: Visit, who: WhoForm) -> HttpResponse:
    context = visit.context(who=who, fields=resent_fields(request, "asked", *who.fields))
    return render(request, "matches/who.html", context, status=400 if who.errors else 409)
