"""Pages that only show: the menu, the public link, earlier rounds and the log."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.views.decorators.http import require_safe

from scoring.tournaments import access, signals
from scoring.tournaments.logbook import log_of
from scoring.tournaments.presenters.standings import Standings
from scoring.tournaments.tables import round_lines
from scoring.web import pwa
from scoring.web.log import LINES_PER_PAGE, worded
from scoring.web.origins import link_to
from scoring.web.phones import Phone, with_phone
from scoring.wording.tournaments import LINK_NAMES, explain_log_line


@require_safe
@with_phone
def more(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    visit = access.to_read(key)
    context = visit.context(ways_back=signals.WAY_BACK(visit.tournament, phone))
    return render(request, "tournaments/more.html", context)


@require_safe
def share(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    row, chat = visit.tournament, ""
    if visit.book.over:
        day = date_format(row.date) if row.date else ""
        heading = ", ".join(filter(None, [row.name, day, row.place]))
        link = link_to(request, "standings", row.public_key)
        chat = Standings(visit.book).for_a_chat(heading, link)
    context = visit.context(link=link_to(request, "tournament", row.public_key), chat=chat)
    return render(request, "tournaments/share.html", context)


@require_safe
def round_page(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    visit = access.to_read(key)
    visit.check_round(round_number)
    context = visit.context(
        number=round_number,
        round_name=visit.book.round_name(round_number),
        tables=round_lines(visit.book, round_number, live=True),
    )
    return render(request, "tournaments/round.html", context)


@require_safe
def log(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    latest_first = list(log_of(visit.tournament))[::-1]
    page = Paginator(latest_first, LINES_PER_PAGE).get_page(request.GET.get("page"))
    lines = [
        (at, explain_log_line(kind, details), LINK_NAMES.get(details.get("link", "")))
        for at, kind, details in worded(page)
    ]
    return render(request, "tournaments/log.html", visit.context(page=page, lines=lines))


@require_safe
def manifest(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    return pwa.manifest_of(visit.tournament.name, visit.tournament.path_for(visit.role))
