"""One entrant's page."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from scoring.keys import fingerprint
from scoring.tournaments import access
from scoring.tournaments.forms.entrants import (
    FixedTableForm,
    PenaltyForm,
    RenameForm,
    SeedForm,
    SittingOutForm,
)
from scoring.tournaments.presenters.standings import Standings
from scoring.tournaments.presenters.whereabouts import Whereabouts
from scoring.tournaments.services import entrants as services
from scoring.tournaments.views.asking import asks_first, confirm_first
from scoring.web.forms import faults_shown, faults_told, whole_number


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
    careful = confirm_first(request, visit, ranks=action in ("strike", "unstrike", "return"))

    plain: dict[str | None, Callable[[], None]] = {
        "withdraw": partial(services.set_withdrawn, row, True),
        "return": partial(services.set_withdrawn, row, False),
        "remove": partial(services.remove, visit.tournament, [number]),
        "strike": partial(services.set_struck_out, row, True),
        "unstrike": partial(services.set_struck_out, row, False),
        "pardon": partial(services.pardon, row, whole_number(request.POST.get("penalty")) or 0),
    }
    if action in plain:
        with faults_told(request), careful:
            plain[action]()
        return redirect("entrants", key) if action == "remove" else redirect("entrant", key, number)
    if rounds.is_valid():
        with faults_shown(rounds), careful:
            services.set_sitting_out(row, rounds.cleaned_data["rounds"])
            return redirect("entrant", key, number)
    if table.is_valid():
        with faults_shown(table):
            services.fix_table(row, table.cleaned_data["table"])
            return redirect("entrant", key, number)
    if rename.is_valid():
        with faults_shown(rename):
            services.rename(row, rename.players())
            return redirect("entrant", key, number)
    if seed.is_valid():
        with faults_shown(seed), careful:
            services.move_to(row, seed.cleaned_data["place"])
            return redirect("entrants", key)
    if penalty.is_valid():
        token, points, reason = (penalty.cleaned_data[name] for name in penalty.fields)
        with faults_shown(penalty), careful:
            services.penalise(row, points, reason, fingerprint(token, [row.pk, points, reason]))
            return redirect("entrant", key, number)

    shown = Standings(book, reverse("entrants", args=[key]))
    where = Whereabouts(book, number)
    context = visit.context(
        entrant=row,
        where=where,
        penalties=list(row.penalties.order_by("pk")),
        figures=list(zip(shown.columns(), shown.figures(where.line), strict=True)),
        sitting_out=rounds if rounds.has_rounds and not row.withdrawn else None,
        fixed_table=table,
        rename=rename,
        penalty=penalty,
        seed=seed if book.is_seeded and not book.current else None,
    )
    return render(request, "tournaments/entrant.html", context, status=400 if action else 200)
