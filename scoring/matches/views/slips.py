"""Taking in a slip, and answering: to the phone's outbox in JSON, and to a form with a page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee import Refused
from scoring.matches import access, services
from scoring.matches.access import Visit
from scoring.matches.forms.entry import EntryForm
from scoring.matches.forms.own_pile import OwnPileForm
from scoring.matches.forms.pad_forms import sent_form
from scoring.matches.forms.slip import SlipForm
from scoring.matches.presenters.clash import Clash
from scoring.matches.presenters.known import known
from scoring.matches.presenters.preview import Preview
from scoring.matches.slips import Slip
from scoring.matches.views.news import tell_news
from scoring.matches.views.plain_pad import plain_pad_page
from scoring.web import phones
from scoring.web.errors import json_reply
from scoring.web.forms import resent_fields
from scoring.wording.faults import explain

OUTBOX = "X-Outbox"
"""In the reply too, because the outbox needs an answer that no hotel's login page would give."""


@require_POST
@phones.with_phone
def save(request: HttpRequest, phone: phones.Phone, key: str, number: int) -> HttpResponse:
    visit = access.to_score(key)
    form = sent_form(visit.book, number, request.POST)
    slip = form.slip(phone.name)
    if services.delivered(visit.match, slip):
        if services.superseded(visit.match, slip.id):
            sentence = _("That deal was saved before, and has since been changed. See the history.")
            messages.info(request, sentence)
        return _received(request, visit, slip, form.kind)
    try:
        services.check_open(visit.book)
        services.check_still_fits(visit.book, slip)
        preview = Preview(form)
        if reasons := _deliver(request, visit, slip, preview):
            return _refused(request, visit, form, reasons, preview.falls_short)
    except Refused as refused:
        return _refused(request, visit, form, [explain(fault) for fault in refused.faults])
    except services.OutOfDate as conflict:
        return _ask(request, access.to_score(visit.key), number, conflict)
    return _received(request, visit, slip, form.kind)


@require_POST
@phones.with_phone
def withdraw(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    visit, form = access.to_score(key), SlipForm(0, request.POST)
    if not (form.is_valid() and form.cleaned_data["version"]):
        return answer("refused", 400)
    is_pile = request.POST.get("kind") == OwnPileForm.kind
    number, too_late = services.withdraw(visit.match, form.slip(phone.name), is_pile)
    if too_late:
        sentence = _("What you discarded had arrived, and can no longer be taken back. Check it.")
        messages.error(request, sentence)
    elif number:
        sentence = _("What you discarded for deal %(number)s had arrived, and is now undone.")
        tell_news(request, visit, sentence % {"number": number})
    return answer("received", 200, known=known(access.to_watch(key).book))


def _deliver(request: HttpRequest, visit: Visit, slip: Slip, preview: Preview) -> list[str]:
    """Returns why not, if the slip is incomplete or impossible."""
    form = preview.form
    if isinstance(form, OwnPileForm):
        # A pile that disagrees with another is taken too, so that both phones can show where.
        if form.own_pile is None or form.unreadable:
            return preview.faults + preview.gaps
        services.deliver_pile(visit.match, slip, form.active.id, form.own_pile)
    elif preview.deal is None or preview.scored is None:
        return preview.faults + preview.gaps
    elif preview.falls_short:
        return [preview.verdict]
    elif number := services.deliver_deal(visit.match, slip, preview.deal):
        tell_news(request, visit, _("Deal %(number)s is corrected.") % {"number": number})
    return []


def _received(request: HttpRequest, visit: Visit, slip: Slip, kind: str) -> HttpResponse:
    if OUTBOX in request.headers:
        receipt = services.receipt_for(visit.match, slip.token)
        entry, own_pile = (receipt.entry_id, receipt.own_pile_id) if receipt else (None, None)
        now = known(access.to_watch(visit.key).book)
        return answer("received", 200, known=now, entry=entry, own_pile=own_pile)
    return (
        redirect("own-piles", visit.key, slip.number)
        if kind == "own"
        else redirect("match", visit.key)
    )


def _refused(
    request: HttpRequest, visit: Visit, form: EntryForm, reasons: list[str], short: bool = False
) -> HttpResponse:
    if OUTBOX in request.headers:
        return answer("refused", 400, reason=" ".join(reasons), fallsShort=short)
    return plain_pad_page(request, visit, form, reasons)


def _ask(
    request: HttpRequest, visit: Visit, number: int, conflict: services.OutOfDate
) -> HttpResponse:
    """`visit` is read afresh, so that the page shows what the slip ran into."""
    preview = Preview(sent_form(visit.book, number, request.POST))
    clash = Clash(visit.book, preview, conflict.fault, conflict.rival, visit.book.own_piles())
    if OUTBOX in request.headers:
        return answer("conflict", 409, reason=clash.reason)
    fields = resent_fields(request, "replaces", "seen", "over", "stint", "played_before")
    context = visit.context(clash=clash, form=preview.form, fields=fields)
    return render(request, "matches/conflict.html", context, status=409)


def answer(outcome: str, status: int, **more: object) -> HttpResponse:
    response = json_reply(more, status)
    response[OUTBOX] = outcome
    return response
