"""Results from paper for matches that were started: all of the evening's tables, or one match."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scoring.clubs import access
from scoring.clubs.access import Visit
from scoring.clubs.forms.grid import PaperRow, prefix_of
from scoring.clubs.forms.paper import TOO_OLD, DayForm
from scoring.clubs.played import Played, read_played
from scoring.clubs.services import paper
from scoring.clubs.tonight import Tonight, evening_of
from scoring.tournaments.forms.typed_results import touched_rows
from scoring.web.forms import faults_shown, posted, whole_number


def tonights_results(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_play(key)
    unsaved: list[PaperRow] = []
    if request.method == "POST":
        unsaved = _save(request, visit)
        if not unsaved:
            return redirect("evening", key)
        visit = access.to_play(key)

    tonight = Tonight(visit.club)
    room = tonight.room
    wanted = {table.match for table in (*room.in_play, *room.done)}
    sent_back = {row.played.match.pk for row in unsaved}
    rows = [
        PaperRow(played)
        for played in tonight.played
        if played.match.pk in wanted - sent_back and visit.may_change(played)
    ]
    rows = sorted([*unsaved, *rows], key=lambda row: row.played.row.table or 0)
    if not rows:
        return redirect("evening", key)
    return _page(request, visit, rows, is_numbered=room.has_several_tables, back="evening")


def one_result(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_play(key)
    rows = [PaperRow(_to_change(visit, number))]
    if request.method == "POST":
        rows = _save(request, visit)
        if not rows:
            return redirect("club-matches", key)
    return _page(request, visit, rows, is_numbered=False, back="club-matches")


def day_of_result(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_play(key)
    played = _to_change(visit, number)
    day = played.day(visit.club.zone)
    form = DayForm(visit, day, posted(request))
    if form.is_valid():
        paper.redate(visit.club, played.match, day, form.cleaned_data["date"])
        messages.success(request, _("The result is saved."))
        return redirect("club-matches", key)
    context = visit.context(form=form, number=number)
    return render(request, "clubs/paper_day.html", context, status=400 if form.errors else 200)


def _to_change(visit: Visit, number: int) -> Played:
    found = _own_matches(visit, [number])
    if not found:
        raise Http404
    if not visit.may_change(found[0]):
        raise PermissionDenied
    return found[0]


def _save(request: HttpRequest, visit: Visit) -> list[PaperRow]:
    """Each row is saved alone. Returns those that have a fault or a question.

    A row names its match, so it reaches the right one after the next tables have begun.
    """
    touched = touched_rows(request.POST)
    ids = [number for prefix in touched if (number := whole_number(prefix.removeprefix("m")))]
    found = [played for played in _own_matches(visit, ids) if prefix_of(played) in touched]
    rows = [PaperRow(played, request.POST) for played in found]
    for row in rows:
        if not visit.may_change(row.played):
            row.add_error(None, TOO_OLD)
        elif row.is_valid() and not row.changes_nothing():
            _save_row(request, visit, row)

    if gone := len(touched) - len(rows):
        sentence = _("Results for matches that are no longer in the club: %(count)s.")
        messages.error(request, sentence % {"count": gone})
    if saved := sum(not row.errors and row.result is not None for row in rows):
        messages.success(request, _("Results saved: %(count)s.") % {"count": saved})
    return [row for row in rows if row.errors]


def _save_row(request: HttpRequest, visit: Visit, row: PaperRow) -> None:
    match = row.played.match
    if row.result is None and not (visit.manages or evening_of(match)):
        sentence = _("After the evening, only the club's secret link can remove a result.")
        row.add_error(None, sentence)
        return
    with faults_shown(row):
        paper.enter(visit.club, match, row.mark, row.result)
        if news := row.news():
            messages.warning(request, news)


def _own_matches(visit: Visit, ids: Sequence[int]) -> list[Played]:
    """A tournament's results are its organiser's to change."""
    rows = visit.club.matches.filter(pk__in=ids, tournament=None, former_tournament=None)
    return read_played(rows.order_by("pk"))


def _page(
    request: HttpRequest, visit: Visit, rows: Sequence[PaperRow], is_numbered: bool, back: str
) -> HttpResponse:
    unsaved = [row for row in rows if row.errors]
    to_do = unsaved or [row for row in rows if row.played.result is None]
    context = visit.context(
        rows=rows,
        unsaved=len(unsaved),
        first=next(iter(to_do), None),
        is_numbered=is_numbered,
        back=back,
        day=rows[0].played.day(visit.club.zone) if back == "club-matches" else None,
    )
    return render(request, "clubs/grid.html", context, status=400 if unsaved else 200)
