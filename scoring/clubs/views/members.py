"""The roster, one member's page, and what the club does on it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.clubs.tallies import Career
from scoring.clubs import access
from scoring.clubs.access import Visit
from scoring.clubs.forms.erasing import ErasingForm
from scoring.clubs.forms.roster import NewMembersForm, RenameForm
from scoring.clubs.presenters.careers import RatingChart, average_rating, company_lines, with_gains
from scoring.clubs.presenters.table import Scopes, line_of
from scoring.clubs.services import members
from scoring.clubs.services.erasing import Erasure, lingers
from scoring.web.actions import action
from scoring.web.forms import faults_shown, faults_told, posted, whole_number

LATEST = 5


def roster(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_play(key) if request.method == "POST" else access.to_read(key)
    form = NewMembersForm(posted(request))
    listed = visit.sheet.roster
    if form.is_valid():
        with faults_shown(form):
            names = form.cleaned_data["members"]
            members.add(visit.club, names)
            folded = {name.casefold() for name in names}
            known = [one.name for one in listed if one.name.casefold() in folded and not one.erased]
            if known:
                messages.info(
                    request, _("On the roster already: %(names)s") % {"names": ", ".join(known)}
                )
            return redirect("members", key)
    context = visit.context(form=form, members=sorted(listed, key=lambda member: member.retired))
    return render(request, "clubs/members.html", context, status=400 if form.errors else 200)


@require_safe
def member(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_read(key)
    if number in visit.sheet.merges:
        return redirect("member", key, visit.sheet.merges[number])
    return _page(request, visit, number)


@action
def rename(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_manage(key)
    form = RenameForm(request.POST)
    if form.is_valid():
        with faults_shown(form):
            members.rename(visit.club, number, form.cleaned_data["name"])
            messages.success(request, _("Renamed, in every match and tournament too."))
            return redirect("member", key, number)
    return _page(request, visit, number, form)


@action
def set_retired(request: HttpRequest, key: str, number: int, retired: bool) -> HttpResponse:
    members.set_retired(access.to_manage(key).club, number, retired)
    messages.success(request, _("The roster is saved."))
    return redirect("member", key, number)


@action
def merge(request: HttpRequest, key: str, number: int) -> HttpResponse:
    club = access.to_manage(key).club
    with faults_told(request):
        members.merge(club, whole_number(request.POST.get("other")) or 0, into=number)
        messages.success(request, _("The roster is saved."))
    return redirect("member", key, number)


@action
def separate(request: HttpRequest, key: str, number: int) -> HttpResponse:
    members.separate(access.to_manage(key).club, whole_number(request.POST.get("other")) or 0)
    messages.success(request, _("The roster is saved."))
    return redirect("member", key, number)


def erase(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_manage(key).in_own_process_if_large(request)
    erasure = Erasure(visit.club, number)
    form = ErasingForm(erasure.questions(), posted(request))
    if form.is_valid():
        erasure.erase(form.agreed())
        messages.success(request, _("The name is erased."))
        return redirect("member", key, number)
    context = visit.context(
        number=number,
        name=erasure.name,
        other_names=sorted(erasure.names - {erasure.name}),
        stand_in=erasure.stand_in,
        form=form,
    )
    return render(request, "clubs/erase.html", context, status=400 if form.errors else 200)


def _page(
    request: HttpRequest, visit: Visit, number: int, sent: RenameForm | None = None
) -> HttpResponse:
    sheet = visit.sheet
    if number not in sheet.members:
        raise Http404
    scope = visit.scope(request)
    tally = sheet.tally(scope)
    career = tally.careers.get(number, Career(number))
    partners = company_lines(sheet, career, as_partners=True)
    opponents = company_lines(sheet, career, as_partners=False)
    latest = visit.club.matches.filter(
        pk__in=[step.outcome.match for step in career.steps[-LATEST:]]
    )
    context = visit.context(
        member=sheet.members[number],
        scopes=Scopes(sheet, scope),
        line=line_of(sheet, career),
        chart=RatingChart(career.steps) if career.steps else None,
        partners=partners,
        opponents=opponents,
        partners_rating=average_rating(tally, partners),
        opponents_rating=average_rating(tally, opponents),
        lines=with_gains(visit.lines(latest.order_by("-ended", "-pk")), career),
        name_lingers=visit.manages and sheet.members[number].erased and lingers(visit.club, number),
        others=lambda: [other for other in sheet.roster if other.id != number and not other.erased],
        merged=[other for other in sheet.members.values() if other.merged_into == number],
        rename=RenameForm(initial={"name": sheet.members[number].name}) if sent is None else sent,
    )
    return render(request, "clubs/member.html", context, status=200 if sent is None else 400)
