"""Taking a match with you."""

from contextlib import suppress
from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee import write_record
from scoring.matches import access, hooks
from scoring.matches.models import Match
from scoring.matches.presenters.board import Board
from scoring.matches.presenters.overruling import Overruling
from scoring.matches.presenters.spreadsheet import spreadsheet_rows
from scoring.web.downloads import csv_download, json_download, xlsx_download

LONGEST_ZONE = 64


@require_safe
def record(request: HttpRequest, key: str) -> HttpResponse:
    book = access.to_watch(key).book
    overruling = Overruling.of(book)
    written = write_record(book.record) | (overruling.written() if overruling else {})
    return json_download(written, _title(book.match, _zone(request)))


@require_safe
def sheet(request: HttpRequest, key: str, extension: str) -> HttpResponse:
    visit, zone = access.to_watch(key), _zone(request)
    rows = spreadsheet_rows(Board(visit.book, key, overruling=visit.overruling()), zone)
    title = _title(visit.match, zone)
    if extension == "csv":
        return csv_download(rows, title)
    return xlsx_download({_("Score sheet"): rows}, title)


@require_safe
def printout(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    disputed = bool(hooks.DISPUTED([visit.match]))
    board = Board(visit.book, key, overruling=visit.overruling(), uncrowned=disputed)
    return render(request, "matches/print.html", visit.context(board=board))


def _zone(request: HttpRequest) -> tzinfo:
    """The reader's own, which the page adds to the link."""
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(request.GET.get("zone", "")[:LONGEST_ZONE])
    return UTC


def _title(match: Match, zone: tzinfo) -> str:
    return f"{match.game} {match.day or match.started_at.astimezone(zone):%Y-%m-%d} {match}"
