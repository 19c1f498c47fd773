"""The page that shows what a change would do to earlier deals, and asks first."""

from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.matches import access, services
from scoring.matches.models import Match
from scoring.web.api import View
from scoring.web.forms import resent_fields, whole_number


def asked_first(request: HttpRequest, match: Match) -> AbstractContextManager[None]:
    return services.asking_first(match, whole_number(request.POST.get("agreed")))


def asking_context(request: HttpRequest, needs: services.NeedsAgreement) -> dict[str, object]:
    return {
        "rescoring": needs.rescoring,
        "fields": resent_fields(request, "agreed"),
        "asked_before": "agreed" in request.POST,
    }


def may_ask(view: View) -> View:
    @wraps(view)
    def call(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, key, **kwargs)
        except services.NeedsAgreement as needs:
            context = access.to_score(key).context(**asking_context(request, needs))
            return render(request, "matches/rescoring.html", context, status=409)

    return call
