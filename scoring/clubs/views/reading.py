"""The table, the matches behind its figures, and the exports."""

from datetime import timedelta

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from scoring.clubs import access, exports
from scoring.clubs.models import Club
from scoring.clubs.presenters.matches import Selection
from scoring.clubs.presenters.table import (
    ORDER_NAMES,
    RANKED_BY,
    Scopes,
    feat_lines,
    first_newcomer,
    order_of,
    table_lines,
)
from scoring.clubs.tonight import Tonight
from scoring.tournaments.book import recent_book
from scoring.tournaments.models import Tournament
from scoring.web.downloads import as_attachment, xlsx_download
from scoring.web.forms import whole_number
from scoring.web.log import LINES_PER_PAGE, worded
from scoring.web.origins import link_to
from scoring.web.phones import Phone, with_phone
from scoring.wording.clubs import explain_log_line

MOST_IN_PLAY, MOST_RUNNING, MATCHES_PER_PAGE = 2, 2, 30
STILL_RUNNING = timedelta(days=14)
"""A tournament that nobody has touched for so long is no longer shown above the table."""


@require_safe
@with_phone
def table(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    visit = access.to_read(key)
    first_visit = visit.remember(phone)
    sheet, scope = visit.sheet, visit.scope(request)
    order = order_of(sheet, scope, request.GET.get("by"))
    lines = table_lines(sheet, scope, order)
    evening_is_on = not Tonight(visit.club).is_over
    in_play = visit.club.matches.filter(finished=False).exclude(match__setup__has_key="put_away")
    context = visit.context(
        first_visit=first_visit,
        link=link_to(request, "club", key),
        has_members=len(sheet.members) > 1,
        today=visit.club.today(),
        scopes=Scopes(sheet, scope),
        order=order,
        orders=ORDER_NAMES.items(),
        ranked_by=RANKED_BY[order],
        lines=lines,
        first_newcomer=first_newcomer(lines, order),
        feats=feat_lines(sheet, scope),
        evening_is_on=evening_is_on,
        in_play=[] if evening_is_on else visit.lines(in_play.order_by("-pk")[:MOST_IN_PLAY]),
        running=[(one.name, visit.key_to(one)) for one in _running_tournaments(visit.club)],
    )
    return render(request, "clubs/table.html", context)


def _running_tournaments(club: Club) -> list[Tournament]:
    since = timezone.now() - STILL_RUNNING
    latest = Tournament.objects.filter(in_club__club=club, changed_at__gt=since).order_by("-pk")
    return [one for one in latest[:MOST_RUNNING] if not recent_book(one).over]


@require_safe
def more(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    context = visit.context(has_tournaments=visit.club.tournaments.exists())
    return render(request, "clubs/more.html", context)


@require_safe
def tournaments(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    zone = visit.club.zone
    lines = [
        (one.name, one.date or one.changed_at.astimezone(zone).date(), visit.key_to(one))
        for one in Tournament.objects.filter(in_club__club=visit.club).order_by("-pk")
    ]
    return render(request, "clubs/tournaments.html", visit.context(tournaments=lines))


@require_safe
def matches(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    sheet, scope, stored = visit.sheet, visit.scope(request), visit.club.matches
    selection = Selection(*(whole_number(request.GET.get(name)) for name in Selection._fields))
    of_evening = stored.filter(evening=selection.evening) if selection.evening else stored.none()
    found = Paginator(
        selection.among(sheet, scope, set(of_evening.values_list("pk", flat=True))),
        MATCHES_PER_PAGE,
    )
    page = found.get_page(request.GET.get("page"))
    finished = stored.filter(pk__in=[outcome.match for outcome in page]).order_by("-ended", "-pk")
    unfinished = stored.filter(finished=False).order_by("-pk")[:MATCHES_PER_PAGE]
    context = visit.context(
        title=selection.title(sheet),
        scopes=Scopes(sheet, scope),
        is_a_selection=any(selection),
        page=page,
        lines=visit.lines(finished),
        in_play=[] if any(selection) or any(scope) or page.number > 1 else visit.lines(unfinished),
    )
    is_a_tab = context["is_family"] and not any(selection)
    context["frame"] = "clubs/tabbed.html" if is_a_tab else "clubs/base.html"
    return render(request, "clubs/matches.html", context)


@require_safe
def workbook(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    sheet, scope = visit.sheet, visit.scope(request)
    rows = exports.table_rows(sheet, scope, order_of(sheet, scope, request.GET.get("by")))
    return xlsx_download({pgettext("of a club", "Table"): rows}, visit.club.name)


@require_safe
def whole(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key).in_own_process_if_large(request)
    export = exports.export_of(visit.club, public=not visit.manages)
    return as_attachment(export, visit.club.name, "json")


@require_safe
def log(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    latest_first = visit.club.log.order_by("-pk")
    page = Paginator(latest_first, LINES_PER_PAGE).get_page(request.GET.get("page"))
    lines = [(at, explain_log_line(kind, details), "") for at, kind, details in worded(page)]
    return render(request, "clubs/log.html", visit.context(page=page, lines=lines))
