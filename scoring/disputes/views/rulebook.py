"""The rulebook, and agreeing the rules before a match."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from scoring.disputes.presenters.rulebook import Rulebook
from scoring.matches import bookmarks, line_ups
from scoring.matches.table_rules import TableRules
from scoring.web import phones
from scoring.web.addresses import address
from scoring.web.rules_form import RulesForm


@require_safe
@phones.with_phone
def rulebook(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    table = TableRules.read(request.GET)
    bookmark = bookmarks.opened_match(phone, table.match)
    table = table if bookmark else replace(table, match=None)
    if {"switch", "seat"} & set(request.GET):
        return redirect(table.rulebook())
    context = {
        "book": Rulebook(table.rules, table.players, table.sides, table.deals),
        "bookmark": bookmark,
        "table": table,
        "line_ups": [(value, line_ups.NAMES[value]) for value in line_ups.line_ups_of(table.game)],
        "ask": address("ask", table.query()),
        "agree": address("agree", table.query()),
    }
    return render(request, "disputes/rulebook.html", context)


@require_safe
def agree(request: HttpRequest) -> HttpResponse:
    table = replace(TableRules.read(request.GET), match=None, deals=None)
    if "switch" in request.GET:
        return redirect(address("agree", table.query()))
    context = {
        "table": table,
        "rules_form": RulesForm(table.game, chosen=table.chosen, prefixed=False),
        "unseen": replace(table, chosen={}).query(),
        "link": address("agree", table.query()),
    }
    return render(request, "disputes/agree.html", context)
