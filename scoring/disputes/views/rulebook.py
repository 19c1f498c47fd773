"""The rulebook."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from referee.games import GAMES
from scoring.disputes.addresses import (
    address,
    read_deals,
    read_line_up,
    read_rules,
    rules_form,
    rules_query,
)
from scoring.disputes.presenters.rulebook import Rulebook
from scoring.matches import line_ups, phones
from scoring.web.forms import whole_number


@require_safe
@phones.with_phone
def rulebook(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    bookmark = phones.bookmark(phone, whole_number(request.GET.get("match")))
    line_up = read_line_up(request.GET)
    sides = line_ups.LINE_UPS[line_up]
    rules = read_rules(request.GET, len(sides))
    match, deals = bookmark and bookmark.match_id, read_deals(request.GET)
    kept = {**rules_query(rules, len(sides)), "players": line_up, "match": match, "deals": deals}
    if "switch" in request.GET or "apply" in request.GET:
        return redirect(address("rulebook", kept))
    context = {
        "book": Rulebook(rules, line_ups.players_in(line_up), len(sides), deals),
        "bookmark": bookmark,
        "kept": kept,
        "line_ups": [
            (
                line_ups.NAMES[value],
                value == line_up,
                address("rulebook", {**kept, "players": value}),
            )
            for value in line_ups.line_ups_of(GAMES[rules.game])
        ],
        "rules_form": rules_form(rules, len(sides)),
        "ask": address("ask", kept),
    }
    return render(request, "disputes/rulebook.html", context)
