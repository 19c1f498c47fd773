"""Refusing a request that is too large, before any of it is read."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.web.errors import refusal

View = TypeVar("View", bound=Callable[..., HttpResponse])

MEGABYTE = 1024 * 1024
BODY_MEGABYTES = 1
UPLOAD_MEGABYTES = 5
IMPORT_MEGABYTES = 500
ROOM_FOR_A_FORM = 16 * 1024
"""In bytes: what a browser sends besides the file itself."""


def body_limit(megabytes: int) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view)["body_megabytes"] = megabytes
        return view

    return mark


def fits(path: str, size: int) -> bool:
    """Whether a body of that size is worth reading."""
    if size <= BODY_MEGABYTES * MEGABYTE:
        return True
    try:
        return size <= _limit_of(resolve(path).func) * MEGABYTE
    except Resolver404:
        return False


def takes_files(view: object) -> bool:
    return _limit_of(view) > BODY_MEGABYTES


def _limit_of(view: object) -> int:
    return getattr(view, "body_megabytes", BODY_MEGABYTES)


class BodyLimitMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        limit = _limit_of(view)
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length[:20]) > limit * MEGABYTE:
            return refusal(request, 413, Fault(Code.BODY_TOO_LARGE, (), {"limit": limit}))
        return None
