"""Taking a match with you."""

from contextlib import suppress
from datetime import UTC, datetime, tzinfo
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
from scoring.web.downloads import Cell, csv_download, json_download, xlsx_download

LONGEST_ZONE = 64


@require_safe
def record(request: HttpRequest, key: str) -> HttpResponse:
    book = access.to_watch(key).book
    overruling = Overruling.of(book)
    written = write_record(book.record) | (overruling.written() if overruling else {})
    return json_download(written, _title(book.match, _zone(request)))


@require_safe
def sheet(request: HttpRequest, key: str, extension: str) -> HttpResponse:
    book, zone = access.to_watch(key).book, _zone(request)

    def local(time: datetime | None) -> datetime | None:
        return time and time.astimezone(zone).replace(tzinfo=None, microsecond=0)

    headings: list[Cell] = [_("Deal"), _("Dealer")]
    for side in book.sides:
        headings += [side.name, _("%(side)s: total") % {"side": side.name}]
    rows = [[*headings, _("Note"), _("Time (%(zone)s)") % {"zone": zone}]]
    if book.record.start_totals:
        totals = (cell for total in book.record.start_totals for cell in (None, total))
        rows.append([None, None, *totals, _("Starting totals"), local(book.record.started)])
    for row in Board(book, key).rows():
        figures = (n for cell in row.cells for n in cell)
        note = row.mark if row.counted else _("not counted")
        rows.append([row.number, row.dealer, *figures, note or None, local(row.at)])
    if overruling := Overruling.of(book):
        totals = (cell for total in overruling.totals for cell in (None, total))
        rows.append([None, None, *totals, _("Result") + f": {overruling.headline}", None])
    title = _title(book.match, zone)
    if extension == "csv":
        return csv_download(rows, title)
    return xlsx_download({_("Score sheet"): rows}, title)


@require_safe
def printout(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    disputed = bool(hooks.DISPUTED([visit.match]))
    board = Board(visit.book, key, overruling=Overruling.of(visit.book), uncrowned=disputed)
    return render(request, "matches/print.html", visit.context(board=board))


def _zone(request: HttpRequest) -> tzinfo:
    """The reader's own, which the page adds to the link."""
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(request.GET.get("zone", "")[:LONGEST_ZONE])
    return UTC


def _title(match: Match, zone: tzinfo) -> str:
    return f"{match.game} {match.started_at.astimezone(zone):%Y-%m-%d} {match}"
