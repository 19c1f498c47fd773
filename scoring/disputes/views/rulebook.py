"""The rulebook, and agreeing the rules before a match."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.disputes.presenters.rulebook import Rulebook
from scoring.disputes.views.table import frame, match_on_phone
from scoring.matches import line_ups
from scoring.matches.table_rules import TableRules
from scoring.web import phones
from scoring.web.addresses import address
from scoring.web.rules_form import RulesForm


@require_safe
@phones.with_phone
def rulebook(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    """The rules are those in the address, as a ruling under other rules links here too."""
    table = TableRules.read(request.GET)
    visit = match_on_phone(phone, table)
    table = table if visit else replace(table, match=None)
    in_tournament = bool(visit and visit.match.in_tournament)
    context = {
        **frame("rulebook", table, visit),
        "rulebook": Rulebook(table.rules, table.players, table.sides, table.deals, in_tournament),
        "line_ups": [
            (line_up, line_ups.NAMES[line_up], replace(table, line_up=line_up).rulebook())
            for line_up in line_ups.line_ups_of(table.game)
        ],
        "ask": address("ask", table.query()),
        "agree": address("agree", table.query()),
        "lesson": address("lesson", table.query()),
    }
    return render(request, "disputes/rulebook.html", context)


@require_safe
def agree(request: HttpRequest) -> HttpResponse:
    table = replace(TableRules.read(request.GET), match=None, deals=None)
    context = {
        **frame("agree", table, visit=None),
        "rules_form": RulesForm(table.game, chosen=table.chosen, prefixed=False),
        "unseen": replace(table, chosen={}).query(),
        "link": address("agree", table.query()),
    }
    return render(request, "disputes/agree.html", context)
