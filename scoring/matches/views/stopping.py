"""Stopping a match early, putting it away, and going on with it after all."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from scoring.matches import access, services
from scoring.matches.presenters.stopping import Stopping
from scoring.web.actions import action
from scoring.web.forms import whole_number
from scoring.wording.faults import explain


@require_safe
def ways(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    if not visit.book.is_in_play:
        return redirect("match", key)
    return render(request, "matches/stop.html", visit.context(stopping=Stopping(visit.book)))


@action
def stop(request: HttpRequest, key: str, more_deals: int) -> HttpResponse:
    match = access.to_manage(key).match
    try:
        services.stop(match, more_deals, whole_number(request.POST.get("seen")))
    except services.OutOfDate as conflict:
        messages.error(request, explain(conflict.fault))
        return redirect("stop", key)
    return redirect("match", key)


@action
def put_away(request: HttpRequest, key: str) -> HttpResponse:
    try:
        services.put_away(access.to_manage(key).match)
    except services.OutOfDate as conflict:
        messages.error(request, explain(conflict.fault))
    return redirect("match", key)


@action
def resume(request: HttpRequest, key: str) -> HttpResponse:
    try:
        services.resume(access.to_manage(key).match, whole_number(request.POST.get("seen")))
    except services.OutOfDate as conflict:
        messages.error(request, explain(conflict.fault))
    return redirect("match", key)
