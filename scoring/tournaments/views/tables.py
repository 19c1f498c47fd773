"""One table: the organiser's page for it, and what the table itself can do."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from referee.formats.tournament_tables import Call
from referee.tournaments.best_of import counted_legs, leg_in_play
from scoring.matches import access as match_access
from scoring.matches import services as matches
from scoring.matches.forms.totals import StartTotalsForm
from scoring.matches.models import Match
from scoring.matches.phones import Phone, with_phone
from scoring.matches.scorebook import Scorebook
from scoring.matches.views.asking import asking_context
from scoring.tournaments import access
from scoring.tournaments.access import Visit
from scoring.tournaments.forms.tables import CallForm, ResultForm, mark_of
from scoring.tournaments.models import Link, Table
from scoring.tournaments.presenters.seatings import TableLine, seats_of, seconds_left
from scoring.tournaments.services import calls, results
from scoring.tournaments.services.held import match_at
from scoring.tournaments.services.upsets import Upsets
from scoring.tournaments.tables import line_for, rulings_at
from scoring.tournaments.views.asking import asks_first, confirm_first
from scoring.web.forms import faults_shown, faults_told, posted, resent_fields, whole_number
from scoring.web.origins import link_to
from scoring.wording.faults import explain
from scoring.wording.names import listed

PLAIN_ACTIONS = {
    "reopen": results.reopen,
    "take-back": results.take_back,
    "replace": calls.replace_link,
}
ORGANISER_ONLY = ("reopen", "replace", "stand-in")


@asks_first
def table(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    action = request.POST.get("action", "")
    visit = access.to_organise(key) if action in ORGANISER_ONLY else access.to_help(key)
    row = _row_at(request, visit, round_number, number)
    whole = visit.book.round(round_number).tables[row.slot]
    if whole.legs and "match" not in request.GET and request.method != "POST":
        return redirect(
            f"{request.path}?match={leg_in_play(whole) + 1}"
        )  # so that a form stays put
    line, agreed = line_for(visit.book, row), visit.organises and "agreed" in request.POST
    careful, clocked = confirm_first(request, visit), seconds_left(row.round.ends_at) == 0
    form = ResultForm(line.table, visit.book, clocked, request.POST if action == "result" else None)
    shown = mark_of(line.table)
    if action in ("result", "nobody") and request.POST.get("shown", shown) != shown:
        action = "stale"
    try:
        if action in PLAIN_ACTIONS:
            with faults_told(request), careful:
                PLAIN_ACTIONS[action](row)
            return redirect(request.path + line.query())
        if action == "stand-in":
            leaving, coming = (
                whole_number(request.POST.get(n)) or 0 for n in ("leaving", "coming")
            )
            with faults_told(request):
                results.stand_in(row, leaving, coming)
            return redirect(request.path)
        if action == "answer":
            calls.answer(row)
            return redirect("tournament", key)
        if action == "confirm":
            with faults_told(request), careful:
                results.confirm(row, whole_number(request.POST.get("revision")), agreed=agreed)
            return redirect("tournament", key)
        if action == "nobody":
            with faults_told(request), careful:
                results.enter_result(row, {}, set(row.entrants), agreed=agreed)
            return redirect("tournament", key)
        if action == "result" and form.is_valid():
            with faults_shown(form), careful:
                results.enter_result(row, *form.result(), agreed=agreed)
                return redirect("tournament", key)
    except Upsets as upsets:
        return _warning(request, visit, upsets)
    needed = len(counted_legs(whole))
    context = visit.context(
        line=line,
        series=TableLine(round_number, number, whole, seats_of(visit.book, whole)),
        legs=[
            n + 1 for n, leg in enumerate(whole.legs) if n < needed or leg.result or n == row.leg
        ],
        spare=bool(whole.legs) and row.leg >= needed,
        seated=[visit.book.record.by_id[entrant] for entrant in row.entrants],
        stand_ins=[(e, visit.book.names[e]) for e in visit.book.stand_ins(round_number, row.slot)],
        form=form,
        shown=shown,
        stale=action == "stale",
        rulings=rulings_at(row),
        link=visit.organises and link_to(request, "match", match_at(row).key),
    )
    return render(request, "tournaments/table.html", context, status=400 if action else 200)


def _row_at(request: HttpRequest, visit: Visit, round_number: int, number: int) -> Table:
    row = visit.table(round_number, number, (whole_number(request.GET.get("match")) or 1) - 1)
    if round_number > visit.book.current or row.match is None:
        raise Http404
    return row


def start_totals(request: HttpRequest, key: str, round_number: int, number: int) -> HttpResponse:
    visit = access.to_organise(key)
    row = _row_at(request, visit, round_number, number)
    form = StartTotalsForm(Scorebook.of(match_at(row)), posted(request))
    line = line_for(visit.book, row)
    back = reverse("table", args=[key, round_number, number]) + line.query()
    context = visit.context(form=form, line=line, back=back)
    if form.is_valid():
        seen, agreed = form.cleaned_data["seen"], whole_number(request.POST.get("agreed"))
        try:
            with faults_shown(form):
                results.set_start_totals(row, form.totals(), seen, agreed)
                return redirect(back)
        except matches.Conflict as conflict:
            messages.error(request, explain(conflict.fault))
            return redirect(request.path + line.query())
        except matches.NeedsAgreement as needs:
            context |= asking_context(request, needs)
    status = 409 if "rescoring" in context else 400 if form.errors else 200
    return render(request, "tournaments/start_totals.html", context, status=status)


@require_POST
@with_phone
def confirm(request: HttpRequest, phone: Phone, key: str) -> HttpResponse:
    row = _table_of(match_access.to_score(key).match)
    with faults_told(request):
        results.confirm(row, whole_number(request.POST.get("revision")), phone.name)
    return redirect("match", key)


def call(request: HttpRequest, key: str) -> HttpResponse:
    visit = match_access.to_score(key)
    row, form = _table_of(visit.match), CallForm(posted(request))
    disputes = visit.book.score.winner is not None or visit.match.confirmed
    if form.is_valid():
        kind = Call.DISPUTE if disputes and "dispute" in request.POST else Call.HELP
        calls.call(row, kind.value, form.cleaned_data["note"])
        return redirect("match", key)
    context = visit.context(form=form, disputes=disputes)
    return render(request, "tournaments/call.html", context, status=400 if form.errors else 200)


def _table_of(match: Match) -> Table:
    row = get_object_or_404(Table.objects.select_related("round__tournament"), match=match)
    row.round.tournament.reached_by = Link.TABLE
    return row


def _warning(request: HttpRequest, visit: Visit, upsets: Upsets) -> HttpResponse:
    book = visit.book
    context = visit.context(
        out=listed(book.names[entrant] for entrant in upsets.upset.out),
        through=listed(book.names[entrant] for entrant in upsets.upset.through),
        level=listed(book.names[entrant] for entrant in upsets.upset.level),
        stage=book.round_name(upsets.round_number),
        mended=[line_for(book, row) for row in upsets.mended],
        replayed=upsets.replayed,
        undecided=upsets.upset.undecided,
        fields=resent_fields(request),
    )
    return render(request, "tournaments/upset.html", context, status=409)
