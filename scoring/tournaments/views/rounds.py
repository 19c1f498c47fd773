"""The organiser's steps from one round to the next. Each leads back to the desk."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.tournaments import access
from scoring.tournaments.forms.tables import ClockForm, SwapForm
from scoring.tournaments.services import results, rounds
from scoring.tournaments.views.confirming import confirm_first, may_ask
from scoring.tournaments.views.door import act_on_the_answer, question_of_the_absent
from scoring.web.confirming import confirmed_at
from scoring.web.forms import faults_told, whole_number, whole_numbers


@require_POST
@may_ask
def draw(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    visit = access.to_organise(key).in_own_process_if_slow_to_draw(request)
    if question := question_of_the_absent(request, visit):
        return question
    with faults_told(request):
        act_on_the_answer(request, visit)
        rounds.draw(visit.tournament, round_number)
    return redirect("tournament", key)


@require_POST
@may_ask
def draw_again(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    visit = access.to_organise(key).in_own_process_if_slow_to_draw(request)
    with faults_told(request):
        rounds.draw_again(visit.tournament, round_number, _revision(request), confirmed_at(request))
        sentence = _("The round is drawn again. The draw changes only if entrants or results have.")
        messages.success(request, sentence)
    return redirect("tournament", key)


@require_POST
def swap(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    visit = access.to_organise(key)
    form = SwapForm(visit.book, request.POST)
    if not form.is_valid() or form.cleaned_data["one"] == form.cleaned_data["other"]:
        messages.error(request, _("Choose two entrants of the draw."))
    else:
        with faults_told(request):
            rounds.swap(visit.tournament, _revision(request), **form.cleaned_data)
    return redirect("tournament", key)


@require_POST
def publish(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    with faults_told(request):
        rounds.publish(access.to_organise(key).tournament, round_number, _revision(request))
    return redirect("tournament", key)


@require_POST
def clock(request: HttpRequest, key: str) -> HttpResponse:
    tournament, form = access.to_organise(key).tournament, ClockForm(request.POST)
    if (off := "off" in request.POST) or form.is_valid():
        with faults_told(request):
            rounds.set_clock(tournament, None if off else form.cleaned_data["minutes"])
    else:
        messages.error(request, " ".join(map(str, form.errors["minutes"])))
    return redirect("tournament", key)


@require_POST
@may_ask
def settle_tie_by_play_off(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    through = whole_numbers(request, "through")
    with faults_told(request), confirm_first(request, visit):
        rounds.settle_tie(visit.tournament, _revision(request), through)
    return redirect("tournament", key)


@require_POST
@may_ask
def settle_tie_by_lots(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    with faults_told(request), confirm_first(request, visit):
        rounds.settle_tie(visit.tournament, _revision(request), through=None)
    return redirect("tournament", key)


@require_POST
@may_ask
def unsettle_tie(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    with faults_told(request), confirm_first(request, visit):
        rounds.unsettle_tie(visit.tournament)
    return redirect("tournament", key)


@require_POST
def confirm_finished(request: HttpRequest, key: str) -> HttpResponse:
    results.confirm_finished(access.to_help(key).tournament)
    return redirect("tournament", key)


def _revision(request: HttpRequest) -> int | None:
    return whole_number(request.POST.get("revision"))
