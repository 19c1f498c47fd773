"""Adjusting, removing and restoring deals."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee import Fault, Refused
from referee.fault_codes import Code
from scoring.matches import access, services
from scoring.matches.forms.adjust import AdjustForm
from scoring.matches.history import Kind
from scoring.matches.views.confirming import confirm_first, may_ask
from scoring.matches.views.news import back_with_news
from scoring.web.forms import posted, whole_number
from scoring.wording.faults import explain


def adjust(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_enter(key)
    book = visit.book
    if number >= book.next_number or not book.deal(number).piles:
        if request.method != "POST":
            raise Http404
        messages.error(request, explain(Fault(Code.MATCH_CHANGED)))
        return redirect("match", key)
    entry = book.entries[number - 1].pk
    form = AdjustForm(book.at(number).sides, entry, book.deal(number), posted(request))
    if not form.is_valid():
        context = visit.context(form=form, number=number)
        return render(request, "matches/adjust.html", context, status=400 if form.errors else 200)
    try:
        services.adjust_deal(visit.match, form.cleaned_data["entry"], form.by_side_id())
    except services.OutOfDate as conflict:
        messages.error(request, explain(conflict.fault))
        return redirect("match", key)
    return back_with_news(request, visit, _("Deal %(number)s is corrected.") % {"number": number})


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
