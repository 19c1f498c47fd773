"""Refusing a request that is too large, before any of it is read."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from referee.faults import Fault
from scoring.refusals import refusal

View = TypeVar("View", bound=Callable[..., HttpResponse])

MEGABYTE = 1024 * 1024
BODY_MEGABYTES = 1
UPLOAD_MEGABYTES = 5


def body_limit(megabytes: int) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view)["body_megabytes"] = megabytes
        return view

    return mark


class BodyLimitMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        limit = getattr(view, "body_megabytes", BODY_MEGABYTES)
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length[:20]) > limit * MEGABYTE:
            return refusal(request, 413, Fault("body_too_large", (), {"limit": limit}))
        return None
