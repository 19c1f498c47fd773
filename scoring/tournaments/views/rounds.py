"""The organiser's steps from one round to the next. Each leads back to the desk."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.tournaments import access
from scoring.tournaments.forms.tables import ClockForm, SwapForm
from scoring.tournaments.services import results, rounds
from scoring.tournaments.views.confirming import confirm_first, may_ask
from scoring.tournaments.views.door import act_on_the_answer, question_of_the_absent
from scoring.web.confirming import confirmed_at
from scoring.web.forms import faults_told, posted, whole_number, whole_numbers
from scoring.wording.faults import explain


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


def swap(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    visit = access.to_organise(key)
    form = SwapForm(visit.book, posted(request))
    if not visit.book.draft:
        messages.error(request, explain(Fault(Code.TOURNAMENT_CHANGED)))
        return redirect("tournament", key)
    if form.is_valid():
        with faults_told(request):
            rounds.swap(visit.tournament, _revision(request), **form.cleaned_data)
        return redirect("tournament", key)
    context = visit.context(form=form)
    return render(request, "tournaments/swap.html", context, status=400 if form.errors else 200)


@require_POST
def publish(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    with faults_told(request):
        rounds.publish(access.to_organise(key).tournament, round_number, _revision(request))
    return redirect("tournament", key)


def clock(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    form = ClockForm(posted(request), initial={"minutes": visit.book.settings.minutes})
    if (off := "off" in request.POST) or form.is_valid():
        with faults_told(request):
            rounds.set_clock(visit.tournament, None if off else form.cleaned_data["minutes"])
        return redirect("tournament", key)
    context = visit.context(form=form)
    return render(request, "tournaments/clock.html", context, status=400 if form.errors else 200)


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
