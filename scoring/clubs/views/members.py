"""The roster, and one member's page."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from referee.clubs.tallies import Career
from scoring.clubs import access
from scoring.clubs.access import Visit
from scoring.clubs.forms.roster import NewMembersForm, RenameForm
from scoring.clubs.presenters.careers import RatingChart, company_lines
from scoring.clubs.presenters.table import Scopes, line_of
from scoring.clubs.services import erasing, matches, members
from scoring.web.forms import faults_shown, faults_told, posted, whole_number

LATEST = 5


def roster(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key) if request.method == "POST" else access.to_read(key)
    form, listed = NewMembersForm(posted(request)), visit.sheet.roster
    if form.is_valid():
        with faults_shown(form):
            members.add(visit.club, names := form.cleaned_data["members"])
            folded = {name.casefold() for name in names}
            if known := [member.name for member in listed if member.name.casefold() in folded]:
                messages.info(
                    request, _("On the roster already: %(names)s") % {"names": ", ".join(known)}
                )
            return redirect("members", key)
    context = visit.context(form=form, members=sorted(listed, key=lambda member: member.retired))
    return render(request, "clubs/members.html", context, status=400 if form.errors else 200)


def member(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_manage(key) if request.method == "POST" else access.to_read(key)
    sheet, club, action = visit.sheet, visit.club, request.POST.get("action")
    if number not in sheet.members:
        raise Http404
    other = whole_number(request.POST.get("other")) or 0
    plain = {
        "retire": partial(members.set_retired, club, number, True),
        "return": partial(members.set_retired, club, number, False),
        "merge": partial(members.merge, club, other, number),
        "unmerge": partial(members.unmerge, club, other),
    }
    if action in plain:
        with faults_told(request):
            plain[action]()
            messages.success(request, _("The roster is saved."))
    if action == "claim" and not sheet.members[number].erased:
        count = matches.claim(club, number, " ".join(request.POST.get("guest", "").split()))
        messages.info(
            request, _("Matches that now count for this member: %(count)s.") % {"count": count}
        )
    if action in (*plain, "claim") or number in sheet.merges:
        return redirect("member", key, sheet.merges.get(number, number))
    rename = RenameForm(posted(request), initial={"name": sheet.members[number].name})
    if rename.is_valid():
        with faults_shown(rename):
            members.rename(club, number, rename.cleaned_data["name"])
            messages.success(
                request,
                _("Renamed. Each match's own sheet keeps the name that it was played under."),
            )
            return redirect("member", key, number)
    context = _career(request, visit, number) | {"rename": rename}
    return render(request, "clubs/member.html", context, status=400 if rename.errors else 200)


def erase(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_manage(key)
    if number not in visit.sheet.members or number in visit.sheet.merges:
        raise Http404
    if request.method != "POST":
        known = visit.sheet.members[number]
        context = visit.context(
            member=known, as_a_guest=len(matches.as_a_guest(visit.club, known.name))
        )
        return render(request, "clubs/erase.html", context)
    erasing.erase(visit.set_aside_if_large(request).club, number)
    messages.success(request, _("The name is erased."))
    return redirect("member", key, number)


def _career(request: HttpRequest, visit: Visit, number: int) -> dict[str, object]:
    sheet, scope = visit.sheet, visit.scope(request)
    career = sheet.tally(scope).careers.get(number, Career(number))
    latest = visit.club.matches.filter(
        pk__in=[step.outcome.match for step in career.steps[-LATEST:]]
    )
    return visit.context(
        member=sheet.members[number],
        scopes=Scopes(sheet, scope),
        line=line_of(sheet, career),
        chart=RatingChart(career.steps) if career.steps else None,
        partners=company_lines(sheet, career, as_partners=True),
        opponents=company_lines(sheet, career, as_partners=False),
        lines=visit.lines(latest.order_by("-ended", "-pk")),
        others=lambda: [other for other in sheet.roster if other.id != number and not other.erased],
        merged=[other for other in sheet.members.values() if other.merged_into == number],
    )
