"""Which matches a phone has seen. A random cookie names the phone; there are no accounts.

Watching stores nothing: a second cookie holds those links, and any that a new phone opens first.
"""

import re
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.keys import KEY_PATTERN, new_key
from scoring.matches.history import Kind
from scoring.matches.models import Bookmark, Match
from scoring.web import queries
from scoring.web.api import View
from scoring.web.cookies import keep

COOKIE, OPENED = "phone", "opened"
MOST_LISTED, MOST_OPENED = 100, 30


@dataclass
class Phone:
    name: str
    is_new: bool
    """It sent no cookie, and may be a program that never will."""
    opened: list[str]
    """Keys, the latest first."""

    @classmethod
    def of(cls, request: HttpRequest) -> "Phone":
        known = re.fullmatch(KEY_PATTERN, name := request.COOKIES.get(COOKIE, ""))
        opened = re.findall(KEY_PATTERN, request.COOKIES.get(OPENED, ""))[:MOST_OPENED]
        return cls(name if known else new_key(), not known, opened)

    def carry(self, *keys: str) -> None:
        self.opened = [*dict.fromkeys([*keys, *self.opened])][:MOST_OPENED]


def with_phone(view: View) -> View:
    """Passes the phone to the view, after the request."""

    @wraps(view)
    def call(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        phone = Phone.of(request)
        opened = phone.opened
        response = view(request, phone, **kwargs)
        keep(request, response, COOKIE, phone.name)  # each visit renews it
        if phone.opened != opened:
            keep(request, response, OPENED, ".".join(phone.opened))
        return response

    return call


def bookmarks(phone: Phone) -> list[Bookmark]:
    """Unfinished matches first, then the latest."""
    finished = ExpressionWrapper(Q(match__winner__isnull=False), BooleanField())
    stored = Bookmark.objects.filter(phone=phone.name).select_related("match")
    found = _with_opened(phone, [*stored.order_by(finished, "-match__changed_at")[:MOST_LISTED]])
    found.sort(
        key=lambda b: (b.match.winner is None and not b.match.confirmed, b.match.changed_at),
        reverse=True,
    )
    return found[:MOST_LISTED]


def bookmark(phone: Phone, match_id: int | None) -> Bookmark | None:
    if not match_id:
        return None
    stored = Bookmark.objects.filter(phone=phone.name, match_id=match_id).select_related("match")
    return next(iter(_with_opened(phone, list(stored), pk=match_id)), None)


def _with_opened(phone: Phone, stored: list[Bookmark], **only: int) -> list[Bookmark]:
    found = {one.match_id: one for one in stored}
    for match in Match.objects.filter(watch_key__in=phone.opened, **only):
        can_score = match.key in phone.opened
        if can_score or match.pk not in found:
            found[match.pk] = Bookmark(match=match, can_score=can_score)
    return list(found.values())


def remember(phone: Phone, match: Match, can_score: bool) -> bool:
    """Returns whether the match is new to the phone."""
    was_carried = match.watch_key in phone.opened
    if not can_score:
        phone.carry(match.watch_key)
    elif phone.is_new:
        phone.carry(match.watch_key, match.key)
    elif not _store(phone, match):
        return False
    return not was_carried


def _store(phone: Phone, match: Match) -> bool:
    """Returns whether it had to."""
    sql = "SELECT 1 FROM matches_bookmark WHERE phone = %s AND match_id = %s AND can_score"
    is_missing = not queries.rows(sql, phone.name, match.pk)
    if is_missing:
        # The link may have been replaced since `match` was read, so the row's key decides.
        queries.execute(
            "INSERT INTO matches_bookmark (phone, match_id, can_score)"
            " SELECT %s, id, key = %s FROM matches_match WHERE id = %s"
            " ON CONFLICT (phone, match_id)"
            " DO UPDATE SET can_score = matches_bookmark.can_score OR excluded.can_score",
            *(phone.name, match.key, match.pk),
        )
    phone.opened = [key for key in phone.opened if key not in (match.key, match.watch_key)]
    return is_missing


def lead_to(request: HttpRequest, phone: Phone, match: Match) -> HttpResponse:
    """After starting a match. A repeat finds the same one, whose link may have been replaced."""
    known = bookmark(phone, match.pk)
    can_score = bool(known and known.can_score) or not match.changes.filter(kind=Kind.LINK).exists()
    if can_score:
        _store(phone, match)
        return redirect("match", match.key)
    remember(phone, match, can_score=False)
    messages.info(
        request, _("This match has a new scoring link, so you can only watch. Ask for it.")
    )
    return redirect("match", match.watch_key)
