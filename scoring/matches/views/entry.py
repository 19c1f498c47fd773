"""The pad: for a deal, a claim, a correction or a side's own pile."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from scoring.matches import access, phones
from scoring.matches.access import Visit
from scoring.matches.forms import pad_forms
from scoring.matches.presenters.preview import Preview
from scoring.matches.scoresheet import NamedSide
from scoring.matches.views.slips import pad_page, receive
from scoring.web.forms import whole_number

SPARE_PAD_SECONDS = 30 * 24 * 60 * 60


@phones.with_phone
def enter(
    request: HttpRequest, phone: phones.Phone, key: str, number: int, kind: str
) -> HttpResponse:
    if request.method == "POST":
        return receive(request, access.to_score(key), number, phone.name)
    visit = access.to_score(key)
    book = visit.book
    if kind == "claim" and not book.rules.ending.claims:
        raise Http404
    if number != book.next_number or book.score.winner is not None or book.match.confirmed:
        if number < book.next_number:  # another phone was quicker, or this is the back button
            messages.info(request, _("Deal %(number)s has been saved.") % {"number": number})
        return redirect("match", key)
    if kind == "own":
        return pad_page(
            request, visit, Preview(pad_forms.own_pile_form(book, _side(request, visit)))
        )
    return pad_page(request, visit, Preview(pad_forms.blank_form(book, kind)))


@phones.with_phone
def edit(request: HttpRequest, phone: phones.Phone, key: str, number: int) -> HttpResponse:
    if request.method == "POST":
        return receive(request, access.to_score(key), number, phone.name)
    visit = access.to_enter(key)
    if number >= visit.book.next_number:
        raise Http404
    return pad_page(request, visit, Preview(pad_forms.correction_form(visit.book, number)))


@require_safe
@cache_control(private=True, max_age=SPARE_PAD_SECONDS)
def spare_pad(request: HttpRequest, key: str) -> HttpResponse:
    """A pad for any slip. Pages fetch it ahead, for when the signal goes."""
    visit, kind = access.to_score(key), request.GET.get("kind", "piles")
    if kind not in pad_forms.KINDS:
        raise Http404
    form = pad_forms.blank_form(visit.book, kind, _side(request, visit) if kind == "own" else None)
    return pad_page(request, visit, Preview(form), spare=True)


@require_POST
def preview(request: HttpRequest, key: str, number: int) -> HttpResponse:
    form = pad_forms.sent_form(access.to_score(key).book, number, request.POST)
    context = {"key": key, "preview": Preview(form, insisted="insist" in request.POST)}
    return HttpResponse(render_to_string("matches/parts/preview_reply.html", context))


def _side(request: HttpRequest, visit: Visit) -> NamedSide:
    wanted = whole_number(request.GET.get("side"))
    if (side := next((s for s in visit.book.sides if s.id == wanted), None)) is None:
        raise Http404
    return side
