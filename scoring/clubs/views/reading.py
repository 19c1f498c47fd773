"""The table, the matches behind its figures, and the exports."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from scoring.clubs import access, exports
from scoring.clubs.presenters.matches import Selection
from scoring.clubs.presenters.table import Scopes, feat_lines, rows, table_lines
from scoring.tournaments.models import Tournament
from scoring.web.downloads import as_attachment, xlsx_download
from scoring.web.forms import whole_number
from scoring.web.log import LINES_PER_PAGE, worded
from scoring.web.phones import Phone, with_phone
from scoring.wording.clubs import explain_log_line

MOST_IN_PLAY, MOST_TOURNAMENTS, MATCHES_PER_PAGE = 3, 5, 30


@require_safe
@with_phone
def table(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    visit = access.to_read(key)
    first_visit = visit.remember(phone)
    sheet, scope = visit.sheet, visit.scope(request)
    scopes, lines = Scopes(sheet, scope), table_lines(sheet, scope)
    events = Tournament.objects.filter(in_club__club=visit.club).order_by("-pk")[:MOST_TOURNAMENTS]
    in_play = visit.club.matches.filter(finished=False).exclude(match__setup__has_key="put_away")
    context = visit.context(
        first_visit=first_visit,
        scopes=scopes,
        lines=lines,
        rows=rows(lines, reverse("club", args=[key]), scopes.query),
        feats=feat_lines(sheet, scope),
        in_play=visit.lines(in_play.order_by("-pk")[:MOST_IN_PLAY]),
        tournaments=list(events.values_list("name", "key" if visit.manages else "public_key")),
    )
    return render(request, "clubs/table.html", context)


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
        page=page,
        lines=visit.lines(finished),
        in_play=[] if any(selection) or any(scope) or page.number > 1 else visit.lines(unfinished),
    )
    return render(request, "clubs/matches.html", context)


@require_safe
def workbook(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    rows = exports.table_rows(visit.sheet, visit.scope(request))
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
