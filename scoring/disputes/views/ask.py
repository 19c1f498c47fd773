"""Asking the referee."""

from dataclasses import replace
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from referee import read_record
from referee.cards import Cards
from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.formats.positions import read_dispute
from scoring.disputes.addresses import address, rules_form
from scoring.disputes.presenters.verdict import Verdict
from scoring.disputes.question import WITH_VALUES, Question, zones_of
from scoring.matches import access, phones, transactions
from scoring.matches.history import Kind
from scoring.wording.options import describe_house_rules

ZONE_NAMES = {
    "play": pgettext_lazy("tab for a card in a dispute", "Played"),
    "take": pgettext_lazy("tab for cards in a dispute", "Taken"),
    "table": pgettext_lazy("tab for cards in a dispute", "Rest of table"),
    "build": pgettext_lazy("tab for cards in a dispute", "Build on"),
    "hand": pgettext_lazy("tab for cards in a dispute", "Hand"),
    "mine": pgettext_lazy("tab for cards in a dispute", "Own build"),
    "mine2": pgettext_lazy("tab for cards in a dispute", "Second own build"),
    "theirs": pgettext_lazy("tab for cards in a dispute", "Other build"),
    "theirs2": pgettext_lazy("tab for cards in a dispute", "Another build"),
    "theirs3": pgettext_lazy("tab for cards in a dispute", "One more build"),
}


class Zone(NamedTuple):
    name: str
    label: str
    chosen: Cards
    announced: bool
    value: int | None


@require_safe
@vary_on_headers("HX-Request")
@phones.with_phone
def ask(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    question = Question.read(request.GET)
    bookmark = phones.bookmark(phone, question.match)
    context: dict[str, object] = {
        "question": question,
        "verdict": Verdict(question),
        "bookmark": bookmark,
        "other_rules": bookmark and question.rules != read_record(bookmark.match.setup).rules,
        "save": bookmark and address("save-ruling", question.query(), bookmark.key),
    }
    if "HX-Request" in request.headers:
        return render(request, "disputes/parts/verdict.html", context)
    if "zone" in request.GET:  # the whole form was sent, which makes a poor address to pass on
        return redirect(question.address())
    rules = question.rules
    announced = WITH_VALUES if rules.builds and rules.builds.announced else ()
    context |= {
        "zones": [
            Zone(
                zone,
                str(ZONE_NAMES[zone]),
                question[zone],
                zone in announced,
                question.values.get(zone),
            )
            for zone in zones_of(rules)
        ],
        "values": sorted(rules.values.playable),
        "active": "build" if question["build"] else "take" if question.play else "play",
        "rules_form": rules_form(question.rules, question.sides),
        "house_rules": describe_house_rules(rules, question.sides, question.deals),
        "again": replace(question, zones={}, values={}, whole=False, last_hand=False).address(),
    }
    return render(request, "disputes/ask.html", context)


@require_safe
@phones.with_phone
def from_match(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    phones.remember(phone, visit.match, visit.can_score)
    return redirect(Question(visit.book.rules).in_match(visit.book).address())


@require_POST
def save(request: HttpRequest, key: str) -> HttpResponse:
    visit, verdict = access.to_score(key), Verdict(Question.read(request.GET))
    if verdict.ruling is None or verdict.move is None:
        raise Refused([Fault(Code.NO_RULING_YET)])
    if verdict.question.rules != visit.book.rules:
        raise Refused([Fault(Code.OTHER_RULES)])
    transactions.save_ruling(visit.match, verdict.position, verdict.move)
    messages.success(request, _("The ruling is saved in the history."))
    return redirect("match", key)


@require_safe
@phones.with_phone
def saved(request: HttpRequest, phone: phones.Phone, key: str, change_id: int) -> HttpResponse:
    visit = access.to_watch(key)
    change = get_object_or_404(visit.match.changes, pk=change_id, kind=Kind.RULING)
    phones.remember(phone, visit.match, visit.can_score)
    question = Question.about(*read_dispute(change.details))
    return redirect(question.in_match(visit.book).address())
