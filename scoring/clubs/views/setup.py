"""Starting or importing a club, its settings, and deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from referee.formats.clubs import read_club
from referee.formats.times import time_zones
from referee.seating import by_seat
from scoring.clubs import access
from scoring.clubs.forms.roster import ClubNameForm, NewClubForm, SettingsForm
from scoring.clubs.models import Club
from scoring.clubs.services import deleting, importing, keeping, setup
from scoring.keys import fingerprint
from scoring.matches import access as match_access
from scoring.matches.bookmarks import opened_matches
from scoring.matches.models import Match
from scoring.web import creating, passphrase, rate_limits
from scoring.web.actions import action
from scoring.web.body_limits import IMPORT_MEGABYTES, body_limit
from scoring.web.forms import ImportForm, faults_shown, posted
from scoring.web.phones import Phone, with_phone


@passphrase.required
@with_phone
def new(request: HttpRequest, phone: Phone) -> HttpResponse:
    form = NewClubForm(posted(request))
    if form.is_valid():
        token, name, names = form.cleaned_data.values()
        with faults_shown(form), rate_limits.creating(request, "clubs"):
            return _lead_to(
                request, phone, setup.start(name, names, fingerprint(token, [name, names]))
            )
    return render(request, "clubs/new.html", {"form": form}, status=400 if form.errors else 200)


@passphrase.required
@with_phone
def keep(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    """A club of a match's players. `key` is the match's scoring link."""
    match = match_access.to_manage(key).match
    run = _run_on(phone, match)
    form = ClubNameForm(posted(request))
    if form.is_valid():
        name = form.cleaned_data["name"]
        idempotency_key = fingerprint(form.cleaned_data["token"], [key, name])
        try:
            with rate_limits.creating(request, "clubs"):
                return _lead_to(request, phone, keeping.keep_run(name, match, run, idempotency_key))
        except keeping.AlreadyKept:
            return _already_kept(request, key)
    if keeping.in_a_club(match):
        return _already_kept(request, key)
    members = keeping.roster_of(by_seat(match.sides))
    context = {"form": form, "key": key, "members": members, "count": len(run)}
    return render(request, "clubs/keep.html", context, status=400 if form.errors else 200)


def _run_on(phone: Phone, match: Match) -> list[Match]:
    """A club's link can change its matches, so it gets only those that the phone can score."""
    own = [one.match for one in opened_matches(phone) if one.can_score]
    others = [one for one in own if one.series == match.series and one != match]
    return [match, *others]


def _already_kept(request: HttpRequest, key: str) -> HttpResponse:
    messages.info(request, _("These results are kept in a club already."))
    return redirect("match", key)


@body_limit(IMPORT_MEGABYTES)
@passphrase.required
@with_phone
def import_file(request: HttpRequest, phone: Phone) -> HttpResponse:
    form = ImportForm(read_club, _("Club export"), posted(request), request.FILES or None)
    if form.is_valid():
        with rate_limits.creating(request, "clubs"):
            return _lead_to(
                request, phone, importing.restore(form.cleaned_data["file"], form.sent())
            )
    return render(request, "clubs/import.html", {"form": form}, status=400 if form.errors else 200)


def settings(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    club = visit.club
    form = SettingsForm(club, posted(request))
    if form.is_valid():
        setup.change(club, **form.cleaned_data)
        messages.success(request, _("The settings are saved."))
        return redirect("club", key)
    context = visit.context(form=form)
    return render(request, "clubs/settings.html", context, status=400 if form.errors else 200)


@action
def time_zone(request: HttpRequest, key: str) -> HttpResponse:
    """A script sends the browser's, for as long as the club has none."""
    club, zone = access.to_manage(key).club, request.POST.get("zone", "")
    if club.time_zone or zone not in time_zones():
        return HttpResponse(status=204)
    setup.adopt_time_zone(club, zone)
    may_move_days = zone != "UTC" and club.matches.filter(finished=True).exists()
    return HttpResponseClientRefresh() if may_move_days else HttpResponse(status=204)


def delete(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    if request.method != "POST":
        return render(request, "clubs/delete.html", visit.context())
    deleting.delete(visit.in_own_process_if_large(request).club)
    messages.success(request, _("The club is deleted."))
    return redirect("home")


def _lead_to(request: HttpRequest, phone: Phone, club: Club) -> HttpResponse:
    if_replaced = _("This club has a new link. Ask for it.")
    return creating.lead_to(request, phone, club, if_replaced, otherwise="home")
