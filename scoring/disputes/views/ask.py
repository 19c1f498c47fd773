"""Asking the referee."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.formats.positions import read_dispute
from scoring.disputes.inquiry import question_about
from scoring.disputes.presenters.follow_ups import while_picking
from scoring.disputes.presenters.picture import Picture
from scoring.disputes.presenters.verdict import Verdict
from scoring.disputes.question import MOST_BUILDS, Fact, Question
from scoring.disputes.question_address import (
    fitted,
    question_address,
    question_query,
    read_question,
)
from scoring.disputes.taps import Asking
from scoring.matches import access, bookmarks, services
from scoring.matches.history import Kind
from scoring.matches.models import Match
from scoring.matches.table_rules import TableRules
from scoring.web import links, phones
from scoring.web.addresses import address


@require_safe
@vary_on_headers("HX-Request")
@phones.with_phone
def ask(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    """`tap` is what was tapped since the question in the address, in order."""
    asking = Asking.read(request.GET)
    for tap in request.GET.getlist("tap"):
        asking = asking.after(tap)
    if "switch" in request.GET or "apply" in request.GET:
        return redirect(question_address(_under_new_rules(request, asking.question)))
    bookmark = bookmarks.opened_match(phone, asking.question.table_rules.match)
    if bookmark:
        asking = replace(asking, question=_at_the_score(asking.question, bookmark.match))
    question, here = asking.question, address("ask", asking.query())
    if "tap" in request.GET and "HX-Request" not in request.headers:
        return redirect(here)
    verdict = Verdict(question)
    context = {
        "question": question,
        "kept": asking.query(),
        "here": here,
        "link": question_address(question),
        "picking": asking.picking and while_picking(asking),
        "picture": Picture(asking, verdict),
        "verdict": verdict,
        "may_add_build": question.rules.builds and len(question.stacks) < MOST_BUILDS,
        "bookmark": bookmark,
        "other_rules": bookmark and question.rules != bookmark.match.record_without_deals().rules,
        "save": bookmark and address("save-ruling", question_query(question), bookmark.key),
    }
    part = "parts/redrawn.html" if "HX-Request" in request.headers else "ask.html"
    return render(request, f"disputes/{part}", context)


def _under_new_rules(request: HttpRequest, question: Question) -> Question:
    if (fitting := fitted(question)) != question:
        messages.info(request, _("These rules have no place for part of the question. Check it."))
    return fitting


def _at_the_score(question: Question, match: Match) -> Question:
    """The match answers that one itself. The address then holds it, for whoever it is sent to."""
    if question.rules.sweeps.stop_at is None or Fact.SWEEPS_STOPPED in question.facts:
        return question
    if question.play is None:  # the score may move on before anything is asked
        return question
    return question.saying(Fact.SWEEPS_STOPPED, question.rules.sweeps_stopped(match.totals))


@require_safe
@phones.with_phone
def from_match(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    links.remember(phone, visit.match, visit.role)
    return redirect(address("ask", TableRules.of_match(visit.book.record, visit.match.pk).query()))


@require_POST
def save(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_score(key)
    verdict = Verdict(_at_the_score(read_question(request.GET), visit.match))
    if verdict.ruling is None or verdict.move is None:
        raise Refused([Fault(Code.NO_RULING_YET)])
    if verdict.rules != visit.book.rules:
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
