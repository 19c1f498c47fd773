"""Beginning a match from a record, or as a rematch."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee import read_record
from scoring.matches import access, bookmarks, series, services
from scoring.web import passphrase, phones, rate_limits
from scoring.web.body_limits import UPLOAD_MEGABYTES, body_limit
from scoring.web.forms import ImportForm, faults_told, posted


@body_limit(UPLOAD_MEGABYTES)
@passphrase.required
@phones.with_phone
def import_record(request: HttpRequest, phone: phones.Phone) -> HttpResponse:
    form = ImportForm(read_record, _("Match record"), posted(request), request.FILES or None)
    if form.is_valid():
        with rate_limits.creating(request, "matches"):
            match = services.start_match(form.cleaned_data["file"], form.sent())
        return bookmarks.lead_to(request, phone, match)
    status = 400 if form.errors else 200
    return render(request, "matches/import.html", {"form": form}, status=status)


@require_POST
@phones.with_phone
def rematch(request: HttpRequest, phone: phones.Phone, key: str) -> HttpResponse:
    book = access.to_manage(key).book
    if book.score.winner is None:
        messages.info(request, _("The match is open again."))
        return redirect("match", key)
    if not (series.rematch(book.match) or passphrase.admitted(request)):  # joining is not starting
        return passphrase.ask(request)
    with faults_told(request), rate_limits.creating(request, "matches"):
        return bookmarks.lead_to(request, phone, services.start_rematch(book.match))
    return redirect("match", key)
