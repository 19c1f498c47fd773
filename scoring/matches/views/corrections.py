"""Removing and restoring deals."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee import Refused
from scoring.matches import access, services
from scoring.matches.history import Kind
from scoring.matches.views.confirming import confirm_first, may_ask
from scoring.matches.views.news import back_with_news
from scoring.web.forms import whole_number
from scoring.wording.faults import explain


@require_POST
@may_ask
def remove(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """The entry says which deal is meant: after a double tap, the number is the next one's."""
    visit, entry = access.to_score(key), whole_number(request.POST.get("entry")) or 0
    try:
        with confirm_first(request, visit.match):
            removed = services.remove_deal(visit.match, entry)
    except services.OutOfDate as conflict:
        messages.error(request, explain(conflict.fault))
        return redirect("match", key)
    if removed is None:
        return back_with_news(request, visit, _("That deal had been removed already."))
    sentence = _("Deal %(number)s is removed. You can restore it from the history.")
    return back_with_news(request, visit, sentence % {"number": removed})


@require_POST
@may_ask
def restore(request: HttpRequest, key: str, change_id: int) -> HttpResponse:
    visit = access.to_score(key)
    removal = get_object_or_404(visit.match.changes, pk=change_id, kind=Kind.REMOVED)
    try:
        last_capture = whole_number(request.POST.get("last_capture"))
        with confirm_first(request, visit.match):
            services.restore_deal(visit.match, removal, last_capture)
    except Refused as refused:
        reasons = " ".join(map(explain, refused.faults))
        messages.error(request, _("This deal cannot be restored.") + f" {reasons}")
        return redirect("history", key)
    return back_with_news(request, visit, _("The deal is restored."))
