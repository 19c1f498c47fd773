"""On the phone that has the links: a code for another phone, a file, and a sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.matches.bookmarks import opened_matches
from scoring.web.addresses import address
from scoring.web.downloads import download
from scoring.web.models import Role
from scoring.web.origins import origin_for
from scoring.web.phones import Phone, with_phone
from scoring.web.polling import polling
from scoring.your_links import access, services, wording
from scoring.your_links.forms import without_links
from scoring.your_links.models import CODE_MINUTES, Handover

MOST_QR_CODES = 30
POLL_SECONDS = 2


@require_safe
@with_phone
def your_links(request: HttpRequest, phone: Phone) -> HttpResponse:
    found = access.on_phone(phone)
    if not found:
        return redirect("bring-links")
    context = {
        "counted": wording.counted(found),
        "events": wording.named_events(found, origin=""),
        "matches": opened_matches(phone),
    }
    return render(request, "your_links/your_links.html", context)


@with_phone
def code(request: HttpRequest, phone: Phone) -> HttpResponse:
    if request.method == "POST":
        services.make_code(phone)
        return redirect("links-code")
    return render(request, "your_links/code.html", _code_context(request, phone))


@require_safe
@with_phone
def code_pulse(request: HttpRequest, phone: Phone) -> HttpResponse:
    """So that the page takes away a code that is used, has expired or has been replaced."""
    if Handover.objects.fresh().filter(phone=phone.name, code=request.GET.get("code"), taken_by=""):
        return HttpResponse(status=204)
    return render(request, "your_links/parts/code.html", _code_context(request, phone))


def _code_context(request: HttpRequest, phone: Phone) -> dict[str, object]:
    handover = Handover.objects.fresh().filter(phone=phone.name).first()
    if handover is None or handover.taken_by:
        return {"was_used": handover is not None}
    query = {"code": handover.code}
    return {
        "handover": handover,
        "minutes": CODE_MINUTES,
        "link": origin_for(request) + address("use-code", query),
        "polling": polling(address("links-code-pulse", query), POLL_SECONDS, POLL_SECONDS, 0),
    }


@require_safe
@with_phone
def file(request: HttpRequest, phone: Phone) -> HttpResponse:
    """Plain text, so that a person can also read it and open one link from it."""
    found, origin = access.on_phone(phone), origin_for(request)
    paragraphs = [
        f"Kasino Referee: {_('Your links')}",
        _("Keep this to yourself: whoever has a link can do all that it allows."),
        _("To put them on a phone, open %(address)s and choose this file.")
        % {"address": origin + reverse("bring-links")},
        *map(_paragraph, wording.named_events(found, origin)),
    ]
    for link in found.matches:
        paragraph = _paragraph(wording.named_match(link, origin))
        if link.role is Role.OWNER:  # the scoring link may be replaced, and this one never is
            paragraph += f"\n{_('Only watch')}: {origin}{link.row.path_for(Role.READER)}"
        paragraphs.append(paragraph)
    content = "\n\n".join(paragraphs) + "\n"
    title = f"kasino-links-{timezone.localdate()}"
    return download(content.encode("utf-8-sig"), "text/plain; charset=utf-8", title, "txt")


def _paragraph(link: wording.NamedLink) -> str:
    return f"{without_links(link.name)}\n{link.detail}\n{link.address}"


@require_safe
@with_phone
def sheet(request: HttpRequest, phone: Phone) -> HttpResponse:
    """A scoring link leads to the earlier matches of its run, so those need no QR code."""
    found, origin = access.on_phone(phone), origin_for(request)
    leading, earlier, runs_led_to = wording.named_events(found, origin), [], set()
    for link in sorted(found.matches, key=lambda link: link.row.pk, reverse=True):
        if link.row.series in runs_led_to:
            earlier.append(wording.named_match(link, origin))
        else:
            leading.append(wording.named_match(link, origin))
        if link.role is Role.OWNER:
            runs_led_to.add(link.row.series)
    context = {"cards": leading[:MOST_QR_CODES], "lines": leading[MOST_QR_CODES:] + earlier}
    return render(request, "your_links/sheet.html", context)
