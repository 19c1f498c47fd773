"""The list of entrants: bringing one, checking it, and adding it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from referee.seating import Side
from scoring.sheets.forms import in_own_process_if_workbook
from scoring.sheets.grid import Grid
from scoring.sheets.presenters import Chooser
from scoring.tournaments import access
from scoring.tournaments.forms.lists import ListForm, entrant_reader, previewed
from scoring.tournaments.presenters.lists import Preview
from scoring.tournaments.services import entrants as services
from scoring.tournaments.services import pairs
from scoring.tournaments.views.confirming import confirm_first, may_ask
from scoring.web.body_limits import UPLOAD_MEGABYTES, body_limit
from scoring.web.forms import faults_told, posted, whole_number


@body_limit(UPLOAD_MEGABYTES)
def entrants(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    book = visit.book
    in_own_process_if_workbook(request)
    form = ListForm(book.settings.pairs, posted(request), request.FILES or None)
    grid = Grid.sent_back(form.reader, request.POST)
    if grid := grid or (form.grid if form.is_valid() else None):
        chooser = Chooser(grid, back=request.path)
        context = visit.context(chooser=chooser, preview=Preview(grid, book))
        return render(request, "tournaments/preview.html", context)
    seeded = book.is_seeded
    order = list(book.names) if seeded else book.by_name(book.names)
    listed = [(book.record.by_id[entrant], book.names[entrant]) for entrant in order]
    may_split = book.settings.pairs and not book.current and pairs.were_drawn(visit.tournament)
    context = visit.context(form=form, listed=listed, seeded=seeded, may_split=may_split)
    return render(request, "tournaments/entrants.html", context, status=400 if form.errors else 200)


@body_limit(UPLOAD_MEGABYTES)
@require_POST
@may_ask
def add(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_organise(key)
    tournament = visit.tournament
    with faults_told(request):
        newcomers = previewed(request.POST.get("entrants", ""))
        if not _is_as_shown(request, newcomers, visit.book.settings.pairs):
            changed = gettext("Your changes are in the list now. Check it, and add it again.")
            messages.warning(request, changed)
        elif newcomers:
            with confirm_first(request, visit):
                services.enter(tournament, newcomers, whole_number(request.POST.get("already")))
            count = len(newcomers)
            sentence = ngettext("%(count)s entrant added.", "%(count)s entrants added.", count)
            messages.success(request, sentence % {"count": count})
            return redirect("tournament", key)
    # The browser sends the grid again, so that the preview comes back as it was left.
    return redirect("entrants", key, preserve_request="grid" in request.POST)


def _is_as_shown(request: HttpRequest, newcomers: list[Side], in_pairs: bool) -> bool:
    """The text can be changed while the page still lists the old names."""
    if "grid" not in request.POST:
        return True
    grid = Grid.sent_back(entrant_reader(in_pairs), request.POST)
    return grid is not None and list(grid.reading.found.values()) == newcomers
