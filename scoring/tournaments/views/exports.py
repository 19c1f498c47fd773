"""Printing and downloading."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.tournaments import access, exports
from scoring.tournaments.access import Visit
from scoring.tournaments.presenters.seatings import places
from scoring.tournaments.tables import round_lines, scoring_path
from scoring.web.downloads import as_attachment, csv_download, xlsx_download
from scoring.web.origins import link_to
from scoring.wording.options import describe_house_rules, describe_match
from scoring.wording.tournaments import KIND_NAMES, kind_of, leg_name

BLANK_ROWS = 12


@require_safe
def cards(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    visit = access.to_organise(key).in_own_process_if_large(request)
    return _printout(request, visit, round_number, "cards")


@require_safe
def seating(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    return _printout(request, access.to_read(key), round_number, "seating")


@require_safe
def sheets(request: HttpRequest, key: str, round_number: int) -> HttpResponse:
    return _printout(request, access.to_read(key), round_number, "sheets")


@require_safe
def poster(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_read(key)
    settings = visit.book.settings
    context = visit.context(
        link=link_to(request, "tournament", visit.tournament.public_key),
        game=describe_match(settings.rules, settings.deals),
        kind=KIND_NAMES[kind_of(settings)],
    )
    return render(request, "tournaments/print/poster.html", context)


@require_safe
def standings_csv(request: HttpRequest, key: str) -> HttpResponse:
    book = access.to_read(key).in_own_process_if_large(request).book
    return csv_download(exports.standings_rows(book), f"{book.tournament} " + _("Standings"))


@require_safe
def results_csv(request: HttpRequest, key: str) -> HttpResponse:
    book = access.to_read(key).in_own_process_if_large(request).book
    return csv_download(exports.results_rows(book), f"{book.tournament} " + _("Results"))


@require_safe
def workbook(request: HttpRequest, key: str) -> HttpResponse:
    book = access.to_read(key).in_own_process_if_large(request).book
    sheets = {
        _("Standings"): exports.standings_rows(book),
        _("Results"): exports.results_rows(book),
    }
    return xlsx_download(sheets, book.tournament.name)


@require_safe
def whole(request: HttpRequest, key: str) -> HttpResponse:
    tournament = access.to_organise(key).in_own_process_if_large(request).tournament
    return as_attachment(exports.export_of(tournament), tournament.name, "json")


def _printout(request: HttpRequest, visit: Visit, number: int, name: str) -> HttpResponse:
    book, settings = visit.book, visit.book.settings
    if number > book.current:
        raise Http404
    tables = [
        (book.stage_of(number, line.table), line)
        for line in round_lines(book, number)
        if line.match and len(line.table.present) > 1
    ]
    context = visit.context(
        round_name=book.round_name(number),
        cards=[
            (stage, line, scoring_path(line.match.key, line.table))
            for stage, line in tables
            if line.match
        ],
        sheets=[
            (f"{stage} · {leg_name(leg)}" if line.table.legs else stage, line)
            for stage, line in tables
            for leg in range(len(line.table.legs) or 1)
        ],
        places=places(book, number),
        game=describe_match(settings.rules, settings.deals),
        house_rules=describe_house_rules(settings.rules, settings.table_size, settings.deals),
        blank_rows=range(1, max(BLANK_ROWS, settings.deals or 0) + 1),
    )
    return render(request, f"tournaments/print/{name}.html", context)
