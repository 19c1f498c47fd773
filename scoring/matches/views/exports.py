"""Taking a match with you."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee import write_record
from scoring.downloads import Cell, csv_download, json_download
from scoring.matches import access
from scoring.matches.board import Board
from scoring.matches.models import Match


@require_safe
def record(request: HttpRequest, key: str) -> HttpResponse:
    book = access.to_watch(key).book
    return json_download(write_record(book.record), _title(book.match))


@require_safe
def sheet(request: HttpRequest, key: str) -> HttpResponse:
    book = access.to_watch(key).book
    headings: list[Cell] = [_("Deal"), _("Dealer")]
    for side in book.sides:
        headings += [side.name, _("%(side)s: total") % {"side": side.name}]
    rows = [[*headings, _("Note")]]
    for row in Board(book, key).rows():
        note = _("not counted") if not row.counted else _("claim") if row.claim else None
        rows.append([row.number, row.dealer, *(n for cell in row.cells for n in cell), note])
    return csv_download(rows, _title(book.match))


@require_safe
def printout(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    return render(request, "matches/print.html", visit.context(board=Board(visit.book, key)))


def _title(match: Match) -> str:
    return f"{match.game} {match.started_at:%Y-%m-%d} {match}"
