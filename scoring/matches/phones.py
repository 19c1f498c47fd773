"""Which matches a phone has seen. A random cookie names the phone; there are no accounts."""

import re
from functools import wraps
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q
from django.http import HttpRequest, HttpResponse

from scoring.api import View
from scoring.keys import KEY_PATTERN, new_key
from scoring.matches.models import Bookmark, Match

COOKIE = "phone"
COOKIE_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers allow; each visit renews it
MOST_LISTED = 100


def with_phone(view: View) -> View:
    """Passes the phone's name to the view, after the request."""

    @wraps(view)
    def call(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        phone = request.COOKIES.get(COOKIE, "")
        if not re.fullmatch(KEY_PATTERN, phone):
            phone = new_key()
        response = view(request, phone, **kwargs)
        response.set_cookie(
            COOKIE, phone, COOKIE_SECONDS, secure=request.is_secure(), httponly=True, samesite="Lax"
        )
        return response

    return call


def bookmarks(phone: str) -> list[Bookmark]:
    """Unfinished matches first, then the latest."""
    finished = ExpressionWrapper(Q(match__winner__isnull=False), BooleanField())
    found = Bookmark.objects.filter(phone=phone).select_related("match")
    return list(found.order_by(finished, "-match__changed_at")[:MOST_LISTED])


def bookmark(phone: str, match_id: int | None) -> Bookmark | None:
    found = Bookmark.objects.filter(phone=phone, match_id=match_id or 0).select_related("match")
    return found.first() if match_id else None


def remember(phone: str, match: Match, can_score: bool) -> None:
    bookmark, _ = Bookmark.objects.get_or_create(
        phone=phone, match=match, defaults={"can_score": can_score}
    )
    if can_score and not bookmark.can_score:
        Bookmark.objects.filter(pk=bookmark.pk).update(can_score=True)
