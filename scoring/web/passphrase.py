"""Keeping a site to the host's own people. Only starting something new takes the passphrase."""

import unicodedata
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.web import cookies, rate_limits
from scoring.web.api import View
from scoring.web.errors import refusal
from scoring.web.forms import resent_fields

COOKIE = "admitted"


def admitted(request: HttpRequest) -> bool:
    if not settings.KASINO_PASSPHRASE:
        return True
    seal = request.COOKIES.get(COOKIE, "")
    return constant_time_compare(seal, _seal(settings.KASINO_PASSPHRASE)) or _bears_it(request)


def required(view: View) -> View:
    """For a page that does nothing but start something."""

    @wraps(view)
    def call(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return view(request, **kwargs) if admitted(request) else ask(request)

    return call


def ask(request: HttpRequest) -> HttpResponse:
    """A form that was sent goes on its way afterwards. A file cannot, and is chosen again."""
    fields = [("after_passphrase", request.get_full_path())]
    if request.method == "POST" and request.content_type != "multipart/form-data":
        fields += [("resend", "1"), *resent_fields(request)]
    return render(request, "passphrase.html", {"fields": fields}, status=403)


def required_of_programs(view: View) -> View:
    """The API has no CSRF check, so the cookie counts for nothing there."""

    @wraps(view)
    def call(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not settings.KASINO_PASSPHRASE or _bears_it(request):
            return view(request, **kwargs)
        response = refusal(request, 401, Fault(Code.PASSPHRASE_NEEDED))
        response["WWW-Authenticate"] = "Bearer"
        return response

    return call


def give(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # the address stays in the bar after a wrong try
        return redirect("home")
    if settings.KASINO_PASSPHRASE and not _is_right(request, request.POST.get("passphrase", "")):
        context = {"fields": resent_fields(request, "passphrase"), "wrong": True}
        return render(request, "passphrase.html", context, status=403)
    address = request.POST.get("after_passphrase", "")
    if address.startswith("/") and url_has_allowed_host_and_scheme(address, None):
        response = redirect(address, preserve_request="resend" in request.POST)
    else:
        response = redirect("home")
    remember(request, response)
    return response


def remember(request: HttpRequest, response: HttpResponse) -> None:
    """The phone has given it, and is not asked again."""
    if settings.KASINO_PASSPHRASE:
        cookies.keep(request, response, COOKIE, _seal(settings.KASINO_PASSPHRASE))


def _bears_it(request: HttpRequest) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    typed = token.encode("latin-1").decode(errors="replace")  # WSGI gives the bytes as Latin-1
    return scheme.lower() == "bearer" and _is_right(request, typed)


def _is_right(request: HttpRequest, typed: str) -> bool:
    guess = rate_limits.count(request, "guesses")  # first, or guesses sent together would all pass
    if right := constant_time_compare(_seal(typed), _seal(settings.KASINO_PASSPHRASE)):
        guess.delete()
    return right


def _seal(passphrase: str) -> str:
    """A phone's keyboard adds capitals and spaces, so those do not count."""
    plain = "".join(unicodedata.normalize("NFKC", passphrase).casefold().split())
    return salted_hmac("passphrase", plain, algorithm="sha256").hexdigest()
