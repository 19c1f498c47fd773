"""Something went wrong: the list of mishaps, and what to do about one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from referee.games.mishaps import Mishap, Remedy, remedies
from scoring.disputes.remedy_buttons import buttons_for
from scoring.disputes.views.table import frame, table_and_match
from scoring.matches.access import Visit
from scoring.matches.table_rules import TableRules
from scoring.web import phones
from scoring.web.addresses import address
from scoring.wording.mishaps import MISHAPS, REMEDIES


@require_safe
@phones.with_phone
def mishaps(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    table, visit = table_and_match(request, phone)
    context = {
        **frame("mishaps", table, visit),
        "listed": [
            (MISHAPS[mishap], address("mishap", table.query(), mishap))
            for mishap in _remedies(table, visit)
        ],
        "ask": address("ask", table.query()),
    }
    return render(request, "disputes/mishaps.html", context)


@require_safe
@phones.with_phone
def mishap(request: HttpRequest, phone: phones.Phone, name: str) -> HttpResponse:
    table, visit = table_and_match(request, phone)
    found = _remedies(table, visit)
    if name not in found:
        raise Http404
    context = {
        **frame("mishaps", table, visit),
        "mishap": MISHAPS[Mishap(name)],
        "remedy": REMEDIES[found[Mishap(name)]],
        "buttons": buttons_for(found[Mishap(name)], visit) if visit else None,
        "mishaps": address("mishaps", table.query()),
        "ask": address("ask", table.query()),
    }
    return render(request, "disputes/mishap.html", context)


def _remedies(table: TableRules, visit: Visit | None) -> dict[Mishap, Remedy]:
    return remedies(table.rules, bool(visit and visit.match.in_tournament))
