"""Opening the pad: for a deal, a claim, a correction or a side's own pile."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from scoring.matches import access
from scoring.matches.access import Visit
from scoring.matches.forms import pad_forms
from scoring.matches.forms.entry import Way
from scoring.matches.forms.slip import stint_in
from scoring.matches.presenters.pad import Pad
from scoring.matches.presenters.preview import Preview
from scoring.matches.scoresheet import NamedSide, Scoresheet
from scoring.matches.views.plain_pad import plain_pad_page
from scoring.web import phones
from scoring.web.errors import json_reply
from scoring.web.forms import whole_number

SPARE_PAD_SECONDS = 30 * 24 * 60 * 60


@require_safe
@ensure_csrf_cookie
@phones.with_phone
def enter(
    request: HttpRequest, phone: phones.Phone, key: str, number: int, kind: str
) -> HttpResponse:
    visit = access.to_score(key)
    book = visit.book
    if kind == "claim" and not book.rules.ending.claims:
        raise Http404
    if number != book.next_number or not book.is_in_play:
        if number < book.next_number:  # another phone was quicker, or this is the back button
            messages.info(request, _("Deal %(number)s has been saved.") % {"number": number})
        return redirect("match", key)
    if kind == "own":
        fields = pad_forms.own_pile_fields(book, _side(request, book))
    else:
        fields = pad_forms.blank_fields(book, kind)
    return _pad_page(request, visit, number, fields)


@require_safe
@ensure_csrf_cookie
@phones.with_phone
def edit(request: HttpRequest, phone: phones.Phone, key: str, number: int) -> HttpResponse:
    visit = access.to_enter(key)
    if number >= visit.book.next_number:
        raise Http404
    return _pad_page(request, visit, number, pad_forms.correction_fields(visit.book, number))


@require_safe
@cache_control(private=True, max_age=SPARE_PAD_SECONDS)
def spare_pad(request: HttpRequest, key: str) -> HttpResponse:
    """A pad for any slip. Pages fetch it ahead, for when the signal goes."""
    visit, kind = access.to_score(key), request.GET.get("kind", "piles")
    if kind not in pad_forms.KINDS:
        raise Http404
    stint = visit.book.during(stint_in(request.GET)) if "stint" in request.GET else visit.book
    side = _side(request, stint) if kind == "own" else None
    fields = pad_forms.blank_fields(stint, kind, side)
    pad = Pad(visit.book, key, visit.book.next_number, fields)
    return render(request, "matches/pad.html", visit.context(pad=pad, spare=True))


@require_POST
def preview(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """The pad asks this about whatever takes more than adding up."""
    form = pad_forms.sent_form(access.to_score(key).book, number, request.POST)
    return json_reply(Preview(form).for_script())


def _pad_page(
    request: HttpRequest, visit: Visit, number: int, fields: pad_forms.Fields
) -> HttpResponse:
    if "plain" not in request.GET:
        pad = Pad(visit.book, visit.key, number, fields)
        return render(request, "matches/pad.html", visit.context(pad=pad))
    if "way" in request.GET:
        fields["way"] = request.GET["way"] if request.GET["way"] in Way.values else ""
    return plain_pad_page(request, visit, pad_forms.sent_form(visit.book, number, fields))


def _side(request: HttpRequest, book: Scoresheet) -> NamedSide:
    wanted = whole_number(request.GET.get("side"))
    if (side := next((s for s in book.sides if s.id == wanted), None)) is None:
        raise Http404
    return side
