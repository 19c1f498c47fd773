"""Putting a match right, and its history."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from referee import Refused
from scoring.forms import posted, whole_number
from scoring.matches import access, transactions
from scoring.matches.forms.corrections import LastCapturesForm, PlayersForm, rules_form
from scoring.matches.history import events
from scoring.matches.models import Change
from scoring.matches.news import back_with_news
from scoring.wording.faults import explain, explain_with_place


@require_POST
def remove(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """The entry says which deal is meant: after a double tap, the number is the next one's."""
    visit = access.to_score(key)
    try:
        transactions.remove_deal(visit.match, whole_number(request.POST.get("entry")) or 0)
    except transactions.Conflict as conflict:
        messages.error(request, explain(conflict.fault))
        return redirect("match", key)
    sentence = _("Deal %(number)s is removed. You can restore it from the history.")
    return back_with_news(request, visit, sentence % {"number": number})


@require_POST
def restore(request: HttpRequest, key: str, change_id: int) -> HttpResponse:
    visit = access.to_score(key)
    removal = get_object_or_404(visit.match.changes, pk=change_id, kind=Change.Kind.REMOVED)
    try:
        last_capture = whole_number(request.POST.get("last_capture"))
        transactions.restore_deal(visit.match, removal, last_capture)
    except Refused as refused:
        reasons = " ".join(map(explain, refused.faults))
        messages.error(request, f"{_('This deal cannot be restored.')} {reasons}")
        return redirect("history", key)
    return back_with_news(request, visit, _("The deal is restored."))


def players(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    form = PlayersForm(visit.book, posted(request))
    if form.is_valid():
        try:
            transactions.change_players(visit.match, form.cleaned_data["was"], *form.seating())
        except transactions.Conflict as conflict:
            messages.error(request, explain(conflict.fault))
            return redirect("players", key)
        return redirect("match", key)
    status = 400 if form.errors else 200
    return render(request, "matches/players.html", visit.context(form=form), status=status)


def rules(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    book, data = visit.book, posted(request)
    form, last_captures = rules_form(book, data), None
    if form.is_valid():
        wanted = form.rules(len(book.sides))
        last_captures = LastCapturesForm(book, data) if wanted.last_capture_point else None
        answers = last_captures.answers() if last_captures else {}
        try:
            transactions.change_rules(book.match, wanted, "target" in form.chosen(), answers)
        except Refused as refused:
            form.add_error(None, _("The deals that are entered do not fit these rules."))
            for fault in refused.faults:
                form.add_error(None, explain_with_place(fault))
        else:
            return back_with_news(request, visit, _("The house rules are saved."))
    context = visit.context(form=form, last_captures=last_captures)
    return render(request, "matches/rules.html", context, status=400 if form.errors else 200)


@require_safe
def history(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    return render(request, "matches/history.html", visit.context(events=events(visit.book)))


def delete(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    if request.method != "POST":
        return render(request, "matches/delete.html", visit.context())
    transactions.delete_match(visit.match)
    messages.success(request, _("The match is deleted."))
    return redirect("home")
