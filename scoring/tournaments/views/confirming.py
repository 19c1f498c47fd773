"""The page that says what a change would do, and sends its form again."""

from contextlib import AbstractContextManager

from django.http import HttpRequest

from scoring.tournaments import access
from scoring.tournaments.services.confirming import confirming
from scoring.web.confirming import asks_with, confirmed_at

may_ask = asks_with("tournaments/effects.html", lambda key: access.to_help(key).context())


def confirm_first(
    request: HttpRequest, visit: access.Visit, ranks: bool = False
) -> AbstractContextManager[None]:
    """Goes around a change, in a view that `may_ask`. Only the organiser can confirm."""
    confirmed = confirmed_at(request) if visit.organises else None
    return confirming(visit.tournament, confirmed, ranks)
