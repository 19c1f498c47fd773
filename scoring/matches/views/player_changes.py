"""Changing the players between deals: which way, who, and then what it will do."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring.matches import access, hooks, services
from scoring.matches.access import Visit
from scoring.matches.forms.player_changes import WAYS, AgreedTotalsForm, ChangeForm
from scoring.matches.forms.slip import stint_in
from scoring.matches.presenters.player_changes import ChangePreview
from scoring.matches.scorebook import Scorebook
from scoring.matches.series import line_up
from scoring.web import confirming
from scoring.web.forms import faults_shown, posted, resent_fields
from scoring.wording.faults import explain
from scoring.wording.names import listed, side_name


@require_safe
def ways(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.to_manage(key)
    book = visit.book
    if not book.is_in_play:
        return redirect("match", key)
    context = visit.context(
        ways={f"change-{way}": form.title for way, form in WAYS.items() if form.is_possible(book)},
        is_followed=hooks.BEING_FOLLOWED(visit.match),
        can_undo=services.can_undo_change(book),
        sides_before=listed(map(side_name, book.record.earlier[-1].sides)) if book.earlier else "",
    )
    return render(request, "matches/change_ways.html", context)


def change(request: HttpRequest, key: str, way: str) -> HttpResponse:
    visit = access.to_manage(key)
    book = visit.book
    if request.method == "POST" and request.POST.get("was") != book.seating_id:
        messages.info(request, _("The players have just been changed. This is how it stands."))
        return redirect("match", key)
    if not (book.is_in_play and WAYS[way].is_possible(book)):
        return redirect("change-ways", key)
    form = WAYS[way](book, posted(request))
    if form.is_valid():
        if _goes_back(book, form):
            return _undo(request, visit, book.stint)
        with faults_shown(form):
            return _confirm(request, visit, form)
    context = visit.context(form=form, names=[who.name for who in book.leavers])
    return render(request, "matches/change_who.html", context, status=400 if form.errors else 200)


def _goes_back(book: Scorebook, form: ChangeForm) -> bool:
    """The table has changed its mind, so everyone must get their own total back."""
    if not services.can_undo_change(book):
        return False
    return line_up(form.change().names(book.record)) == line_up(book.record.earlier[-1].sides)


def _confirm(request: HttpRequest, visit: Visit, form: ChangeForm) -> HttpResponse:
    """Makes the change once the table has seen its effects on the match as it is now."""
    book, change = visit.book, form.change()
    preview = ChangePreview(book, change)
    is_confirmed = confirming.confirmed_at(request) == book.revision
    totals = AgreedTotalsForm(
        [side.name for side in preview.sides],
        [side.offer for side in preview.sides],
        request.POST if is_confirmed else None,
    )
    if totals.is_valid():
        try:
            services.change_players(visit.match, change, totals.agreed(), book.revision)
        except services.OutOfDate as conflict:
            messages.error(request, explain(conflict.fault))
        return redirect("match", visit.key)
    context = visit.context(
        preview=preview,
        totals=totals,
        rows=[
            (side, totals[str(side.number)] if side.offer.is_new else None)
            for side in preview.sides
        ],
        has_own_piles=bool(book.own_piles().handed_in),
        has_moved_on=confirming.FIELD in request.POST and not is_confirmed,
        fields=[(name, value) for name, value in resent_fields(request) if name in form.fields],
    )
    status = 400 if totals.errors else 200
    return render(request, "matches/change_effects.html", context, status=status)


@require_POST
def undo(request: HttpRequest, key: str) -> HttpResponse:
    return _undo(request, access.to_manage(key), stint_in(request.POST))


def _undo(request: HttpRequest, visit: Visit, stint: int) -> HttpResponse:
    try:
        services.undo_change(visit.match, stint)
        messages.success(request, _("The change is undone. Seats and totals are as before it."))
    except services.OutOfDate as conflict:
        messages.error(request, explain(conflict.fault))
    return redirect("match", visit.key)
