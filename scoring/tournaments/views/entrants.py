"""The list of entrants, and one entrant's page."""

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
    ListForm,
    PenaltyForm,
    RenameForm,
    SeedForm,
)
from scoring.tournaments.lists.readings import previewed
from scoring.tournaments.presenters.charts import Standings
from scoring.tournaments.presenters.seatings import lines_of
from scoring.tournaments.transactions import entrants as transactions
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
def add(request: HttpRequest, key: str) -> HttpResponse:
    tournament = access.to_organise(key).tournament
    with faults_told(request):
        if newcomers := previewed(request.POST.get("entrants", "")):
            transactions.enter(tournament, newcomers, whole_number(request.POST.get("already")))
            count = len(newcomers)
            sentence = ngettext("%(count)s entrant added.", "%(count)s entrants added.", count)
            messages.success(request, sentence % {"count": count})
            return redirect("tournament", key)
    return redirect("entrants", key)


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

    if action in ("withdraw", "return"):
        transactions.set_withdrawn(row, action == "withdraw")
        return redirect("entrants", key)
    if action == "pardon":
        transactions.pardon(row, whole_number(request.POST.get("penalty")) or 0)
        return redirect("entrant", key, number)
    if rename.is_valid():
        with faults_shown(rename):
            transactions.rename(row, rename.players())
            return redirect("entrant", key, number)
    if seed.is_valid():
        with faults_shown(seed):
            transactions.move_to(row, seed.cleaned_data["place"])
            return redirect("entrants", key)
    if penalty.is_valid():
        token, points, reason = (penalty.cleaned_data[name] for name in penalty.fields)
        transactions.penalise(row, points, reason, fingerprint(token, [row.pk, points, reason]))
        return redirect("entrant", key, number)

    shown = Standings(book, reverse("entrants", args=[key]))
    line = next(line for line in book.standings if line.entrant == number)
    context = visit.context(
        entrant=row,
        line=line,
        penalties=list(row.penalties.order_by("pk")),
        figures=list(zip(shown.columns(), shown.figures(line), strict=True)),
        tables=[(book.round_name(table.round), table) for table in lines_of(book, number)],
        rename=rename,
        penalty=penalty,
        seed=seed if book.settings.system is System.KNOCKOUT and not book.current else None,
    )
    return render(request, "tournaments/entrant.html", context, status=400 if action else 200)
