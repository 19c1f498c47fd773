"""People come and go, and the evening ends."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scoring.clubs import access, defaults
from scoring.clubs.forms.attendance import AttendanceForm
from scoring.clubs.services import attendance, evenings
from scoring.clubs.tonight import Tonight
from scoring.matches import services as matches
from scoring.web import phones
from scoring.web.actions import action
from scoring.web.forms import faults_shown, faults_told, posted, whole_number
from scoring.wording.faults import explain
from scoring.wording.name_order import alphabetical


@phones.with_phone
def present(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_play(key)
    club = visit.club
    tonight = Tonight(club)
    form = AttendanceForm(tonight, posted(request))
    if form.is_valid():
        house_rules, way = defaults.house_rules_for(club, phone), defaults.way_for(club, phone)
        with faults_shown(form):
            attendance.come_and_go(club, form.comings(), house_rules, way)
            return redirect("evening", key)
    context = visit.context(form=form, can_be_resumed=tonight.can_be_resumed)
    return render(request, "clubs/present.html", context, status=400 if form.errors else 200)


@action
def end(request: HttpRequest, key: str) -> HttpResponse:
    attendance.end(access.to_play(key).club, whole_number(request.POST.get("evening")) or 0)
    return redirect("evening", key)


@action
def resume(request: HttpRequest, key: str) -> HttpResponse:
    attendance.resume(access.to_play(key).club)
    return redirect("evening", key)


def empty_seat(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """Somebody has left in the middle of the match with that id."""
    visit = access.to_play(key)
    tonight = Tonight(visit.club)
    room = tonight.room
    leavers = [person for person, table in room.leavers() if table.match == number]
    if not leavers:
        return redirect("evening", key)
    [match] = [played.match for played in tonight.played if played.match.pk == number]

    if request.method == "POST":
        answers = {f"{gone}:{one}": (gone, one) for gone in leavers for one in tonight.names}
        try:
            with faults_told(request):
                if answer := answers.get(request.POST.get("substitute", "")):
                    evenings.substitute(visit.club, match, *answer)
                elif "put_away" in request.POST:
                    matches.put_away(match)
                    messages.success(request, _("The match is put away, and counts for nobody."))
        except matches.OutOfDate as conflict:
            messages.error(request, explain(conflict.fault))
        return redirect("evening", key)

    def order(person: int) -> tuple[object, ...]:
        return person not in room.sitting_out, alphabetical(tonight.names[person])

    context = visit.context(
        leaver=leavers[0],
        name=tonight.names[leavers[0]],
        card=visit.board(tonight).card(room.seated[leavers[0]]),
        free=[(person, tonight.names[person]) for person in sorted(room.free, key=order)],
    )
    return render(request, "clubs/empty_seat.html", context)
