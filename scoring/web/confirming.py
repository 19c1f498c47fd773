"""Asking "are you sure?" about exactly what a change will do.

The change is made, its effects are looked at, and it is rolled back. The page shows those effects
and sends the same form again, with the revision that they were worked out at. If anything has
changed by then, the question is asked anew.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.web.api import View
from scoring.web.forms import resent_fields, whole_number

FIELD = "go_ahead"


class NeedsConfirmation(Exception):
    def __init__(self, effects: Any, revision: int) -> None:
        super().__init__("needs_confirmation")
        self.effects = effects
        self.revision = revision


def confirmed_at(request: HttpRequest) -> int | None:
    """The revision at which the person saw the effects and said yes."""
    return whole_number(request.POST.get(FIELD))


@contextmanager
def unless_confirmed(
    revision: int, confirmed: int | None, find_effects: Callable[[], object]
) -> Iterator[None]:
    """Goes around a change, inside its transaction. `revision` is the one before the change."""
    yield
    if confirmed != revision and (effects := find_effects()):
        raise NeedsConfirmation(effects, revision)


def question_context(request: HttpRequest, needs: NeedsConfirmation) -> dict[str, object]:
    return {
        "effects": needs.effects,
        "revision": needs.revision,
        "fields": resent_fields(request, FIELD),
        "asked_before": FIELD in request.POST,
    }


def asks_with(
    template: str, context_for: Callable[[str], dict[str, object]]
) -> Callable[[View], View]:
    """Makes a decorator for views that may need to ask. `context_for` is given the link's key."""

    def decorate(view: View) -> View:
        @wraps(view)
        def call(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
            try:
                return view(request, key=key, **kwargs)
            except NeedsConfirmation as needs:
                context = context_for(key) | question_context(request, needs)
                return render(request, template, context, status=409)

        return call

    return decorate
