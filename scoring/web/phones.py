"""Which links a phone has opened. A random cookie names the phone; there are no accounts.

A link that can change something is stored as a `Bookmark`. A reader's stays in a second cookie, so
that watching stores nothing. So does any link of a new phone, which may be a program that keeps no
cookies.
"""

import re
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from scoring.keys import KEY_PATTERN, new_key
from scoring.web import queries
from scoring.web.api import View
from scoring.web.cookies import keep
from scoring.web.models import Bookmark

COOKIE, OPENED = "phone", "opened"
MOST_OPENED = 30


@dataclass
class Phone:
    name: str
    is_new: bool
    """It sent no cookie."""
    opened: list[str]
    """The keys in its cookie, the latest first."""

    @classmethod
    def of(cls, request: HttpRequest) -> "Phone":
        name = request.COOKIES.get(COOKIE, "")
        is_known = re.fullmatch(KEY_PATTERN, name)
        opened = re.findall(KEY_PATTERN, request.COOKIES.get(OPENED, ""))[:MOST_OPENED]
        return cls(name if is_known else new_key(), not is_known, opened)

    def has(self, key: str) -> bool:
        return key in self.opened or self._has_stored(key)

    def stored_keys(self) -> QuerySet[Any]:
        return Bookmark.objects.filter(phone=self.name).values("key")

    def has_key_in(self, field: str) -> Q:
        """Filters for the rows whose `field` is a key that this phone has."""
        return Q(**{f"{field}__in": self.stored_keys()}) | Q(**{f"{field}__in": self.opened})

    def carry(self, *keys: str) -> None:
        """Puts keys in the cookie."""
        self.opened = [*dict.fromkeys([*keys, *self.opened])][:MOST_OPENED]

    def store(self, *keys: str) -> bool:
        """Moves keys from the cookie to the database. Returns whether the first was not there."""
        is_missing = not self._has_stored(keys[0])
        if is_missing:
            store_bookmarks(self.name, *keys)
        self.opened = [key for key in self.opened if key not in keys]
        return is_missing

    def _has_stored(self, key: str) -> bool:
        sql = "SELECT 1 FROM web_bookmark WHERE phone = %s AND key = %s"
        return bool(queries.rows(sql, self.name, key))


def store_bookmarks(phone: str, *keys: str) -> None:
    bookmarks = [Bookmark(phone=phone, key=key) for key in keys]
    Bookmark.objects.bulk_create(bookmarks, ignore_conflicts=True)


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
