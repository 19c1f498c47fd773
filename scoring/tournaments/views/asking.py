"""The page that says what a change would do, and sends its form again."""

from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.tournaments import access
from scoring.tournaments.services.asking import NeedsAgreement, asking_first
from scoring.web.api import View
from scoring.web.forms import resent_fields, whole_number

MOST_MOVES = 12


def agreed_at(request: HttpRequest) -> int | None:
    return whole_number(request.POST.get("go_ahead"))


def confirm_first(
    request: HttpRequest, visit: access.Visit, ranks: bool = False
) -> AbstractContextManager[None]:
    """Around a change, in a view that `asks_first`. Only the organiser can agree."""
    return asking_first(visit.tournament, agreed_at(request) if visit.organises else None, ranks)


def asks_first(view: View) -> View:
    @wraps(view)
    def call(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, key, **kwargs)
        except NeedsAgreement as needs:
            moves = needs.effects.moves
            context = access.to_help(key).context(
                effects=needs.effects,
                moves=moves[:MOST_MOVES],
                more=len(moves[MOST_MOVES:]),
                revision=needs.revision,
                fields=resent_fields(request, "go_ahead"),
            )
            return render(request, "tournaments/effects.html", context, status=409)

    return call
