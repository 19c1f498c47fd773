"""The list of entrants, and one entrant's page."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from referee.tournaments.records import System
from scoring.keys import fingerprint
from scoring.tournaments import access
from scoring.tournaments.forms.entrants import (
    FixedTableForm,
    ListForm,
    PenaltyForm,
    RenameForm,
    SeedForm,
    SittingOutForm,
)
from scoring.tournaments.lists.readings import previewed
from scoring.tournaments.presenters.charts import Standings
from scoring.tournaments.presenters.seatings import lines_of
from scoring.tournaments.transactions import entrants as transactions
from scoring.tournaments.views.asking import asks_first, carefully
from scoring.web.body_limits import UPLOAD_MEGABYTES, body_limit
from scoring.web.forms import faults_shown, faults_told, posted, whole_number


@body_limit(UPLOAD_MEGABYTES)
def entrants(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    book = visit.book
    form = ListForm(book.record, posted(request), request.FILES or None)
    if form.is_valid():
        return render(request, "tournaments/preview.html", visit.context(preview=form.preview))
    seeded = book.settings.system is System.KNOCKOUT
    order = list(book.names) if seeded else book.by_name(book.names)
    listed = [(book.record.by_id[entrant], book.names[entrant]) for entrant in order]
    context = visit.context(form=form, listed=listed, seeded=seeded)
    return render(request, "tournaments/entrants.html", context, status=400 if form.errors else 200)


@require_POST
@asks_first
def add(request: HttpRequest, key: str) -> HttpResponse:
    tournament = access.to_organise(key).tournament
    with faults_told(request):
        if newcomers := previewed(request.POST.get("entrants", "")):
            with carefully(request, tournament):
                transactions.enter(tournament, newcomers, whole_number(request.POST.get("already")))
            count = len(newcomers)
            sentence = ngettext("%(count)s entrant added.", "%(count)s entrants added.", count)
            messages.success(request, sentence % {"count": count})
            return redirect("tournament", key)
    return redirect("entrants", key)


@asks_first
def entrant(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_organise(key) if request.method == "POST" else access.to_read(key)
    book, action = visit.book, request.POST.get("action")
    row = get_object_or_404(visit.tournament.entrants, number=number)
    if number not in book.names:
        raise Http404
    rename = RenameForm(row.players, request.POST if action == "rename" else None)
    penalty = PenaltyForm(book.settings.table_size, request.POST if action == "penalty" else None)
    seed = SeedForm(
        request.POST if action == "seed" else None,
        initial={"place": list(book.names).index(number) + 1},
    )
    rounds = SittingOutForm(book, number, request.POST if action == "sit-out" else None)
    table = FixedTableForm(
        request.POST if action == "table" else None, initial={"table": row.fixed_table}
    )
    careful = carefully(request, visit.tournament, ranks=action in ("strike", "unstrike", "return"))

    plain: dict[str | None, Callable[[], None]] = {
        "withdraw": partial(transactions.set_withdrawn, row, True),
        "return": partial(transactions.set_withdrawn, row, False),
        "remove": partial(transactions.remove, row),
        "strike": partial(transactions.set_struck_out, row, True),
        "unstrike": partial(transactions.set_struck_out, row, False),
        "pardon": partial(transactions.pardon, row, whole_number(request.POST.get("penalty")) or 0),
    }
    if action in plain:
        with faults_told(request), careful:
            plain[action]()
        return redirect("entrants", key) if action == "remove" else redirect("entrant", key, number)
    if rounds.is_valid():
        with faults_shown(rounds), careful:
            transactions.set_sitting_out(row, rounds.cleaned_data["rounds"])
            return redirect("entrant", key, number)
    if table.is_valid():
        with faults_shown(table):
            transactions.fix_table(row, table.cleaned_data["table"])
            return redirect("entrant", key, number)
    if rename.is_valid():
        with faults_shown(rename):
            transactions.rename(row, rename.players())
            return redirect("entrant", key, number)
    if seed.is_valid():
        with faults_shown(seed), careful:
            transactions.move_to(row, seed.cleaned_data["place"])
            return redirect("entrants", key)
    if penalty.is_valid():
        token, points, reason = (penalty.cleaned_data[name] for name in penalty.fields)
        with faults_shown(penalty), careful:
            transactions.penalise(row, points, reason, fingerprint(token, [row.pk, points, reason]))
            return redirect("entrant", key, number)

    shown = Standings(book, reverse("entrants", args=[key]))
    line = next(line for line in book.standings if line.entrant == number)
    context = visit.context(
        entrant=row,
        line=line,
        penalties=list(row.penalties.order_by("pk")),
        figures=list(zip(shown.columns(), shown.figures(line), strict=True)),
        tables=[(book.stage_of(line.round, line.table), line) for line in lines_of(book, number)],
        sitting_out=rounds if rounds.has_rounds and not row.withdrawn else None,
        coming=[n for n in row.sits_out if n > book.current],
        fixed_table=table,
        may_strike=book.settings.system is System.ROUND_ROBIN and not book.record.knockout_rounds,
        rename=rename,
        penalty=penalty,
        seed=seed if book.settings.system is System.KNOCKOUT and not book.current else None,
    )
    return render(request, "tournaments/entrant.html", context, status=400 if action else 200)
