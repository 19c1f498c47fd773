"""Everything that has been done to a match, a page at a time."""

from collections.abc import Sequence

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.matches import access, services
from scoring.matches.history import Kind
from scoring.matches.models import Change
from scoring.matches.presenters.history import HistoryPage, history_lines
from scoring.matches.scorebook import Scorebook, changes_of

CHANGES_PER_PAGE = 50


@require_safe
def history(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_watch(key)
    changes = visit.match.changes.select_related("before", "after").order_by("-pk")
    page = Paginator(changes, CHANGES_PER_PAGE).get_page(request.GET.get("page"))
    lines = history_lines(visit.book, key, _read(visit.book, list(page)))
    return render(request, "matches/history.html", visit.context(page=page, changes=lines))


def _read(book: Scorebook, rows: Sequence[Change]) -> HistoryPage:
    everything = book.match.changes.order_by("pk")
    later = everything.filter(pk__gt=rows[0].pk if rows else 0, kind__in=[Kind.RULES, Kind.PLAYERS])
    removed = [row.before_id for row in rows if row.kind == Kind.REMOVED]
    of_removed = everything.filter(Q(before__in=removed) | Q(after__in=removed))
    entries = [entry for row in rows for entry in (row.before, row.after) if entry]
    return HistoryPage(
        changes_of(rows),
        changes_of(list(later.reverse())),
        {entry.pk: book.deal_of(entry) for entry in entries},
        {entry.pk: entry.stint for entry in entries},
        {row.pk for row in services.restorable(of_removed)},
    )
