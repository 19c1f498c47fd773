"""The page that shows what a change would do to earlier deals, and asks first."""

from contextlib import AbstractContextManager

from django.http import HttpRequest

from scoring.matches import access, services
from scoring.matches.models import Match
from scoring.web.confirming import asks_with, confirmed_at

may_ask = asks_with("matches/rescoring.html", lambda key: access.to_score(key).context())


def confirm_first(request: HttpRequest, match: Match) -> AbstractContextManager[None]:
    """Goes around a change, in a view that `may_ask`."""
    return services.confirming(match, confirmed_at(request))
