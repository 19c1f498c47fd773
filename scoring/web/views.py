"""Pages that belong to no app."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import DisallowedHost
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.web.errors import Forbidden, refusal
from scoring.web.pwa import FROM_AN_ICON


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            for table in ("matches_match", "matches_entry", "tournaments_tournament"):
                cursor.execute(f"SELECT * FROM {table} ORDER BY id DESC LIMIT 1")
    except Error:
        return HttpResponse("database unreachable or damaged\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy.html", {"automatic_backups": not settings.POSTGRES})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    code = Code.UNKNOWN_HOST if isinstance(exception, DisallowedHost) else Code.BAD_REQUEST
    return refusal(request, 400, Fault(code))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    fault = exception.fault if isinstance(exception, Forbidden) else Fault(Code.READ_ONLY)
    return refusal(request, 403, fault)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, 403, Fault(Code.FORM_EXPIRED))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if FROM_AN_ICON in request.GET:  # the home page has the new link, if this phone has opened it
        messages.info(request, _("The link behind this icon no longer works."))
        return redirect("home")
    return refusal(request, 404, Fault(Code.NOT_FOUND))


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal(request, 500, Fault(Code.SERVER_ERROR))
