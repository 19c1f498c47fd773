"""Entering a deal without scripts. The points are shown on a page of their own before saving."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.matches import access
from scoring.matches.access import Visit
from scoring.matches.forms.entry import EntryForm, Way
from scoring.matches.forms.pad_forms import sent_form
from scoring.matches.presenters.plain_pad import PlainPad
from scoring.matches.presenters.preview import Preview
from scoring.web.forms import resent_fields
from scoring.web.hooks import Link

OPENED_BY = {"piles": "enter", "claim": "claim", "own": "own-pile"}


def plain_pad_page(
    request: HttpRequest, visit: Visit, form: EntryForm, errors: Sequence[str] = ()
) -> HttpResponse:
    context = visit.context(form=form, pad=PlainPad(form), errors=errors, ways=_ways(visit, form))
    return render(request, "matches/plain_pad.html", context, status=400 if errors else 200)


def _ways(visit: Visit, form: EntryForm) -> list[Link]:
    labels = {"": _("Tap the point cards"), Way.WHOLE: _("Tap every card of the pile")}
    if form.kind == "piles":
        labels |= {Way.CHECK: _("Check every pile"), Way.TYPED: _("Type the points")}
    view = "edit" if form.cleaned_data.get("replaces") else OPENED_BY[form.kind]
    page = reverse(view, args=[visit.key, form.number])
    return [
        Link(f"{page}?{urlencode({'plain': 'on', 'way': way, 'side': form.active.id})}", label)
        for way, label in labels.items()
        if way != form.cleaned_data.get("way")
    ]


@require_POST
def show_points(request: HttpRequest, key: str, number: int) -> HttpResponse:
    visit = access.to_enter(key)
    preview = Preview(sent_form(visit.book, number, request.POST))
    if preview.breakdown is None:
        return plain_pad_page(request, visit, preview.form, preview.faults + preview.gaps)
    context = visit.context(preview=preview, form=preview.form, fields=resent_fields(request))
    return render(request, "matches/plain_points.html", context)


@require_POST
def change(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """Back from the points to the pad, with everything still ticked."""
    visit = access.to_enter(key)
    return plain_pad_page(request, visit, sent_form(visit.book, number, request.POST))
