"""The rulebook."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from scoring.disputes.addresses import address, read_line_up, read_rules, rules_form, rules_query
from scoring.disputes.presenters.rulebook import Rulebook
from scoring.matches import phones
from scoring.matches.forms.start import LINE_UP_NAMES, LINE_UPS
from scoring.web.forms import whole_number
from scoring.wording.names import GAME_NAMES


@require_safe
@phones.with_phone
def rulebook(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    bookmark = phones.bookmark(phone, whole_number(request.GET.get("match")))
    line_up = read_line_up(request.GET)
    sides = LINE_UPS[line_up]
    rules = read_rules(request.GET, len(sides))
    match = bookmark and bookmark.match_id
    kept = {**rules_query(rules, len(sides)), "players": line_up, "match": match}
    if "switch" in request.GET or "apply" in request.GET:
        return redirect(address("rulebook", kept))
    context = {
        "book": Rulebook(rules, sum(map(len, sides)), len(sides)),
        "bookmark": bookmark,
        "kept": kept,
        "games": GAME_NAMES,
        "line_ups": [
            (name, value == line_up, address("rulebook", {**kept, "players": value}))
            for value, name in LINE_UP_NAMES.items()
        ],
        "rules_form": rules_form(rules, len(sides)),
        "ask": address("ask", kept),
    }
    return render(request, "disputes/rulebook.html", context)
