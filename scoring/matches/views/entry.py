"""Entering a deal or a claim, and correcting one."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from referee import Refused
from referee.deals import Deal, same_deal
from scoring.forms import resent_fields
from scoring.matches import access, pads, transactions
from scoring.matches.access import Visit
from scoring.matches.breakdown import Breakdown
from scoring.matches.forms import entry as forms
from scoring.matches.forms.own import OwnForm
from scoring.matches.news import tell_news
from scoring.matches.preview import Preview
from scoring.wording.faults import explain

FORMS = {form.kind: form for form in (forms.PilesForm, forms.ClaimForm, OwnForm)}
SPARE_PAD_SECONDS = 30 * 24 * 60 * 60


def enter(request: HttpRequest, key: str, number: int) -> HttpResponse:
    return _new(request, access.to_score(key), number, forms.PilesForm)


def claim(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_score(key)
    if not visit.book.rules.claims:
        raise Http404
    return _new(request, visit, number, forms.ClaimForm)


def edit(request: HttpRequest, key: str, number: int) -> HttpResponse:
    if request.method == "POST":
        return _save(request, access.to_score(key), number)
    visit = access.to_enter(key)
    if number >= visit.book.next_number:
        raise Http404
    return entry_page(request, visit, Preview(forms.correction_form(visit.book, number)))


@require_safe
@cache_control(private=True, max_age=SPARE_PAD_SECONDS)
def spare_pad(request: HttpRequest, key: str) -> HttpResponse:
    """A pad for any deal. The scoreboard has the browser cache it, for when the signal goes."""
    visit = access.to_enter(key)
    return entry_page(request, visit, Preview(forms.PilesForm(visit.book, 1, {})), spare=True)


@require_POST
def preview(request: HttpRequest, key: str, number: int) -> HttpResponse:
    form_class = FORMS.get(request.POST.get("kind", ""), forms.PilesForm)
    form = form_class(access.to_score(key).book, number, request.POST)
    return render(request, "matches/parts/preview_reply.html", {"preview": Preview(form)})


def _new(
    request: HttpRequest, visit: Visit, number: int, form_class: type[forms.EntryForm]
) -> HttpResponse:
    if request.method == "POST":
        return _save(request, visit, number)
    if number != visit.book.next_number or visit.book.score.winner is not None:
        return redirect("match", visit.key)  # the back button, after saving
    return entry_page(request, visit, Preview(forms.blank_form(form_class, visit.book)))


def _save(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    form_class = forms.ClaimForm if request.POST.get("kind") == "claim" else forms.PilesForm
    form = form_class(visit.book, number, request.POST)
    if (superseded := transactions.superseded(visit.match, form.deal_id)) is not None:
        if superseded:
            sentence = _("That deal was saved before, and has since been changed. See the history.")
            messages.info(request, sentence)
        return _done(request, visit)

    preview, replaces = Preview(form), form.cleaned_data.get("replaces")
    if preview.deal is None or preview.scored is None or preview.gaps:
        return entry_page(request, visit, preview, status=400)
    deal = replace(preview.deal, id=form.deal_id)
    try:
        if replaces is None and preview.scored.short_by:  # the deal goes on, so nothing is stored
            messages.info(request, preview.verdict)
        elif replaces is None:
            if twin := form.twin(deal):
                raise transactions.Conflict("already_in_match", twin, number=twin.number)
            transactions.add_deal(visit.match, number, deal)
        elif not _unchanged(form, deal):
            transactions.correct_deal(visit.match, replaces, deal)
            tell_news(request, visit, _("Deal %(number)s is corrected.") % {"number": number})
    except Refused as refused:
        preview.faults = [explain(fault) for fault in refused.faults]
        return entry_page(request, visit, preview, status=400)
    except transactions.Conflict as conflict:
        return _choice(request, access.to_score(visit.key), form, deal, conflict)
    return _done(request, visit)


def _done(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The outbox needs a receipt that no hotel's login page would give by chance."""
    if "X-Outbox" in request.headers:
        return HttpResponse(status=204, headers={"X-Outbox": "received"})
    return redirect("match", visit.key)


def _unchanged(form: forms.EntryForm, deal: Deal) -> bool:
    book, original = form.book, form.original
    same = original in book.record.deals and same_deal(original, deal, book.rules, len(book.sides))
    return same and original.sweeps == deal.sweeps


def entry_page(
    request: HttpRequest, visit: Visit, preview: Preview, status: int = 200, spare: bool = False
) -> HttpResponse:
    book, form = visit.book, preview.form
    context = visit.context(
        form=form,
        preview=preview,
        refused=status != 200,
        spare=spare,
        pads=list(zip(form.piles, book.sides if preview.piles_form else [None], strict=True)),
        tabs=[(side, form.before.totals[side.number], form.sweeps_of(side)) for side in book.sides],
        count_pages=pads.count_pages(book.rules, len(book.sides)),
        spade_counts=pads.SPADE_COUNTS,
        most_sweeps=forms.MOST_SWEEPS,
    )
    return render(request, "matches/entry.html", context, status=status)


def _choice(
    request: HttpRequest,
    visit: Visit,
    form: forms.EntryForm,
    deal: Deal,
    conflict: transactions.Conflict,
) -> HttpResponse:
    """Shows the stored version beside the one just sent, and lets the table choose."""
    book, rival = visit.book, conflict.rival
    number = rival.number if rival else book.next_number
    context = visit.context(
        token=form.cleaned_data.get("token"),
        rival=rival,
        twin=explain(conflict.fault) if conflict.fault.code == "already_in_match" else "",
        stored=Breakdown.stored(book, number) if rival in book.entries else None,
        sent=Breakdown.supposed(book, number, deal),
        may_add=not rival or form.cleaned_data.get("replaces") is None,
        fields=resent_fields(request, "replaces", "seen"),
    )
    return render(request, "matches/conflict.html", context, status=409)
