"""Results from paper: adding one, correcting one, and the grid of the evening's tables."""

from collections.abc import Sequence
from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from referee import write_record
from scoring.clubs import access
from scoring.clubs.access import Visit
from scoring.clubs.forms.grid import PaperRow
from scoring.clubs.forms.paper import TOO_OLD, DayForm, PaperForm
from scoring.clubs.played import Played, read_played
from scoring.clubs.services import paper
from scoring.clubs.tonight import Tonight, evening_of
from scoring.clubs.views.playing import start_form
from scoring.keys import fingerprint
from scoring.tournaments.forms.typed_results import DROP, touched_rows
from scoring.web import phones, rate_limits
from scoring.web.forms import faults_shown, posted, resent_fields, whole_number


@phones.with_phone
def add(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    """The first page asks who played, as for a new match, and the second how it ended."""
    visit = access.to_play(key)
    players = start_form(request, visit, phone)
    if not players.is_valid():
        context = visit.context(form=players, from_paper=True)
        return render(request, "clubs/start.html", context, status=400 if players.errors else 200)

    record, members = players.match()
    data = request.POST if "date" in request.POST else None
    form, day = PaperForm(record, data), DayForm(visit, visit.club.today(), data)
    if day.is_valid() and form.is_valid() and form.result:
        record = replace(record, date=day.cleaned_data["date"])
        sent = [key, write_record(record), form.result]
        idempotency_key = fingerprint(players.cleaned_data["token"], sent)
        record = replace(record, started=day.ended())
        with faults_shown(form), rate_limits.creating(request, "matches"):
            paper.add(visit.club, record, members, form.result, idempotency_key)
            messages.success(request, _("The result is saved."))
            return redirect("club-matches", key)
    fields = resent_fields(request, *form.fields, "winner", "shown", "sure", "date", "initial-date")
    return _one_result(request, visit.context(fields=fields), form, day)


def correct(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_play(key)
    found = _own_matches(visit, [number])
    if not found:
        raise Http404
    if not visit.may_type_result(played := found[0]):
        raise PermissionDenied
    was = played.day(visit.club.zone)
    form, day = PaperRow(played, posted(request)), DayForm(visit, was, posted(request))
    if form.add_prefix(DROP) in request.POST:
        return redirect("paper-result", key, number)
    if day.is_valid() and form.is_valid() and _save_row(request, visit, form):
        if form.result is None:
            return redirect("club-matches", key)
        if day.has_changed():
            paper.redate(visit.club, played.match, was, day.cleaned_data["date"])
        messages.success(request, _("The result is saved."))
        return redirect(f"{reverse('club-matches', args=[key])}?night={number}")
    return _one_result(request, visit.context(), form, day)


def grid(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_play(key)
    unsaved: list[PaperRow] = []
    if request.method == "POST":
        unsaved = _save_grid(request, visit)
        if not unsaved:
            return redirect("evening", key)
        visit = access.to_play(key)

    tonight = Tonight(visit.club)
    room = tonight.room
    wanted = {table.match for table in (*room.in_play, *room.done)}
    wanted -= {row.played.match.pk for row in unsaved}
    others = [
        one for one in tonight.played if one.match.pk in wanted and visit.may_type_result(one)
    ]
    rows = sorted([*unsaved, *map(PaperRow, others)], key=lambda row: row.played.row.table or 0)
    if not rows:
        return redirect("evening", key)
    to_do = unsaved or [row for row in rows if row.played.result is None]
    context = visit.context(
        rows=rows,
        unsaved=len(unsaved),
        first=next(iter(to_do), None),
        is_numbered=room.has_several_tables,
    )
    return render(request, "clubs/grid.html", context, status=400 if unsaved else 200)


def _save_grid(request: HttpRequest, visit: Visit) -> list[PaperRow]:
    """Each row is saved alone. Returns those that have a fault or a question.

    A row names its match, so it reaches the right one after the next tables have begun.
    """
    touched = {whole_number(prefix.removeprefix("m")) or 0 for prefix in touched_rows(request.POST)}
    rows = [PaperRow(played, request.POST) for played in _own_matches(visit, list(touched))]
    saved = [row for row in rows if row.is_valid() and _save_row(request, visit, row)]
    if gone := len(touched) - len(rows):
        sentence = _("Results for matches that are no longer in the club: %(count)s.")
        messages.error(request, sentence % {"count": gone})
    if count := sum(row.result is not None for row in saved):
        messages.success(request, _("Results saved: %(count)s.") % {"count": count})
    return [row for row in rows if row.errors]


def _save_row(request: HttpRequest, visit: Visit, row: PaperRow) -> bool:
    """Returns whether the match now has what the row says. If not, the row has the reason."""
    match = row.played.match
    if row.changes_nothing():
        return True
    if not visit.may_type_result(row.played):
        row.add_error(None, TOO_OLD)
    elif row.result is None and not (visit.manages or evening_of(match)):
        sentence = _("After the evening, only the club's secret link can remove a result.")
        row.add_error(None, sentence)
    else:
        with faults_shown(row):
            paper.enter(visit.club, match, row.mark, row.result)
            if news := row.news():
                messages.warning(request, news)
    return not row.errors


def _own_matches(visit: Visit, ids: Sequence[int]) -> list[Played]:
    """A tournament's results are its organiser's to change."""
    rows = visit.club.matches.filter(pk__in=ids, tournament=None, former_tournament=None)
    return read_played(rows.order_by("pk"))


def _one_result(
    request: HttpRequest, context: dict[str, object], form: PaperForm, day: DayForm
) -> HttpResponse:
    status = 400 if form.errors or day.errors else 200
    return render(request, "clubs/paper.html", context | {"form": form, "day": day}, status=status)
