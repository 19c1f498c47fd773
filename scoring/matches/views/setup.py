"""Changing a match's rules, starting totals and date, and deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from referee import Refused
from scoring.matches import access, hooks, services
from scoring.matches.access import Visit
from scoring.matches.forms.corrections import LastCapturesForm, rules_form
from scoring.matches.forms.date import DateForm
from scoring.matches.forms.slip import stint_in
from scoring.matches.forms.totals import StartTotalsForm
from scoring.matches.views.confirming import confirm_first, may_ask
from scoring.matches.views.news import back_with_news
from scoring.web.forms import posted, whole_number
from scoring.web.phones import Phone
from scoring.web.rules_form import RulesForm
from scoring.wording.faults import explain, explain_with_place
from scoring.wording.options import describe_changes


@may_ask
def rules(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    book, data = visit.book, posted(request)
    form, last_captures = rules_form(book, data), None
    seen = whole_number(request.POST.get("seen"))
    if form.is_valid():
        wanted = form.rules(len(book.sides))
        last_captures = LastCapturesForm(book, data) if wanted.scores_last_capture else None
        answers = last_captures.answers() if last_captures else {}
        by_hand = "target" in form.chosen()
        try:
            with confirm_first(request, visit.match):
                services.change_rules(book.match, wanted, by_hand, answers, seen, form.max_deals())
        except services.OutOfDate:
            return _rules_again(request, access.to_manage(key), form, seen)
        except Refused as refused:
            form.add_error(None, _("The deals that are entered do not fit these rules."))
            for fault in refused.faults:
                form.add_error(None, explain_with_place(fault))
        else:
            return back_with_news(request, visit, _("The house rules are saved."))
    context = visit.context(form=form, last_captures=last_captures, seen=seen)
    return render(request, "matches/rules.html", context, status=400 if form.errors else 200)


def _rules_again(
    request: HttpRequest, visit: Visit, sent: RulesForm, seen: int | None
) -> HttpResponse:
    """The rules as another phone has left them, with what this one changed laid over."""
    book, meanwhile = visit.book, visit.book.meanwhile(seen)
    was = meanwhile.rules_in_form.options
    shown = {**was, "deals": meanwhile.max_deals}
    mine = {name: v for name, v in sent.cleaned_data.items() if v not in ("", shown[name])}
    if mine.get("target") is None:  # left to follow the other rules
        mine.pop("target", None)
    theirs = describe_changes(was, book.rules.options)
    context = visit.context(form=rules_form(book, changed=mine), theirs=theirs)
    return render(request, "matches/rules.html", context, status=409)


@may_ask
def start_totals(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    stints = visit.book.stints
    stint = visit.book.during(stint_in(request.GET)) if "stint" in request.GET else stints[0]
    form = StartTotalsForm(stint, posted(request))
    if form.is_valid():
        try:
            with confirm_first(request, visit.match):
                seen = form.cleaned_data["seen"]
                services.change_start_totals(visit.match, form.totals(), seen, stint.stint)
        except services.OutOfDate as conflict:
            messages.error(request, explain(conflict.fault))
            return redirect("start-totals", key)
        return back_with_news(request, visit, _("The starting totals are saved."))
    status = 400 if form.errors else 200
    others = [one for one in stints[1:] if one.sides_with_own_start and one is not stint]
    context = visit.context(form=form, stint=stint, others=others)
    return render(request, "matches/start_totals.html", context, status=status)


def date(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    form = DateForm(visit.book, posted(request))
    if form.is_valid():
        for reason in hooks.WHY_NOT_DATED(
            visit.match, form.cleaned_data["date"], Phone.of(request)
        ):
            form.add_error("date", reason)
    if form.is_valid():
        services.set_date(visit.match, form.cleaned_data["date"])
        day = date_format(form.cleaned_data["date"])
        return back_with_news(request, visit, _("The date is now %(date)s.") % {"date": day})
    status = 400 if form.errors else 200
    return render(request, "matches/date.html", visit.context(form=form), status=status)


def delete(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    reasons = hooks.WHY_NOT_DELETED(visit.match, Phone.of(request))
    if reasons or request.method != "POST":
        badge = dict(hooks.BADGES([visit.match])).get(visit.match.pk)
        context = visit.context(reasons=reasons, badge=badge)
        is_refused = reasons and request.method == "POST"
        return render(request, "matches/delete.html", context, status=403 if is_refused else 200)
    try:
        services.delete_match(visit.match, whole_number(request.POST.get("seen")))
    except services.OutOfDate as conflict:
        messages.error(request, explain(conflict.fault))
        return redirect("delete", key)
    messages.success(request, _("The match is deleted."))
    return redirect("home")
