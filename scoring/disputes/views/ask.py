"""Asking the referee."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRedirect

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.formats.positions import read_dispute
from scoring.disputes.inquiry import question_about
from scoring.disputes.presenters.follow_ups import while_picking
from scoring.disputes.presenters.picture import Picture
from scoring.disputes.presenters.verdict import Verdict
from scoring.disputes.question import Fact, Question
from scoring.disputes.question_address import (
    fitted,
    question_address,
    question_query,
    read_question,
)
from scoring.disputes.taps import Asking
from scoring.disputes.views.table import frame, match_on_phone, rules_of
from scoring.matches import access, services
from scoring.matches.access import Visit
from scoring.matches.history import Kind
from scoring.matches.table_rules import TableRules
from scoring.web import links, phones
from scoring.web.addresses import address


@require_safe
@vary_on_headers("HX-Request")
@phones.with_phone
def ask(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    """`tap` is what was tapped since the question in the address, in order.

    With `apply` or `fit`, the question has just been given other rules.
    """
    asking = Asking.read(request.GET)
    if "apply" in request.GET or "fit" in request.GET:
        return _under_new_rules(request, replace(asking.question, own_rules=None))
    drawn_for = asking.question.rules
    visit = match_on_phone(phone, asking.question.table_rules)
    asking = _in_step(asking, visit)
    for tap in request.GET.getlist("tap"):
        asking = _in_step(asking.after(tap), visit)

    here = address("ask", asking.query())
    if "HX-Request" not in request.headers:
        if "tap" in request.GET:
            return redirect(here)
        return render(request, "disputes/ask.html", _context(asking, visit))
    if asking.question.rules != drawn_for:  # the pack and the house rules are not redrawn
        return HttpResponseClientRedirect(here)
    return render(request, "disputes/parts/redrawn.html", _context(asking, visit))


def _context(asking: Asking, visit: Visit | None) -> dict[str, object]:
    question, verdict = asking.question, Verdict(asking.question)
    own = question.own_rules or question.table_rules
    may_save = visit and visit.can_score and verdict.is_final
    may_save = may_save and not (question.own_rules or asking.picking)
    return {
        **frame("ask", own, visit),
        "question": question,
        "kept": asking.query(),
        "here": address("ask", asking.query()),
        "link": question_address(question),
        "picking": asking.picking and while_picking(asking),
        "picture": Picture(asking, verdict),
        "verdict": verdict,
        "under_own_rules": address("ask", {**question_query(question.under(own, own)), "fit": 1}),
        "mishaps": address("mishaps", own.query()),
        "lesson": address("lesson", own.query()),
        "save": visit and may_save and address("save-ruling", question_query(question), visit.key),
    }


def _under_new_rules(request: HttpRequest, question: Question) -> HttpResponse:
    if (fitting := fitted(question)) != question:
        messages.info(request, _("These rules have no place for part of the question. Check it."))
    return redirect(question_address(fitting))


def _in_step(asking: Asking, visit: Visit | None) -> Asking:
    """A question that has no card yet takes the table's own rules. One under way keeps its own."""
    question = asking.question
    own = rules_of(visit) if visit else question.own_rules or question.table_rules
    if not question.in_sight and question.rules != own.rules:
        question = fitted(question.under(own, own))
    else:
        question = question.under(question.table_rules, own)
    return replace(asking, question=_at_the_score(question, visit) if visit else question)


def _at_the_score(question: Question, visit: Visit) -> Question:
    """The match answers that one itself. The address then holds it, for whoever it is sent to."""
    if question.rules.sweeps.stop_at is None or Fact.SWEEPS_STOPPED in question.facts:
        return question
    if question.play is None:  # the score may move on before anything is asked
        return question
    stopped = question.rules.sweeps_stopped(visit.book.score.totals)
    return question.saying(Fact.SWEEPS_STOPPED, stopped)


@require_safe
@phones.with_phone
def from_match(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    links.remember(phone, visit.match, visit.role)
    return redirect(address("ask", rules_of(visit).query()))


@require_POST
def save(request: HttpRequest, key: str) -> HttpResponse:
    """The address holds all that the page knew, so nothing is added to it here."""
    visit = access.to_score(key)
    verdict = Verdict(read_question(request.GET))
    if not verdict.is_final or verdict.move is None:
        raise Refused([Fault(Code.NO_RULING_YET)])
    if verdict.rules != rules_of(visit).rules:
        raise Refused([Fault(Code.OTHER_RULES)])
    services.save_ruling(visit.match, verdict.position, verdict.move)
    messages.success(request, _("The ruling is saved in the history."))
    return redirect("match", key)


@require_safe
@phones.with_phone
def saved(request: HttpRequest, phone: phones.Phone, key: str, change_id: int) -> HttpResponse:
    visit = access.to_watch(key)
    change = get_object_or_404(visit.match.changes, pk=change_id, kind=Kind.RULING)
    links.remember(phone, visit.match, visit.role)
    position, move = read_dispute(change.details)
    then = TableRules.of_match(replace(visit.book.record, rules=position.rules), visit.match.pk)
    return redirect(question_address(question_about(position, move, then)))
