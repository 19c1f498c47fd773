"""The matches whose links a phone has opened."""

from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scoring.matches import hooks
from scoring.matches.models import Match, load_sides
from scoring.web import creating
from scoring.web.models import Bookmark
from scoring.web.phones import Phone

MOST_LISTED = 100


class OpenedMatch(NamedTuple):
    match: Match
    can_score: bool

    @property
    def key(self) -> str:
        return self.match.key if self.can_score else self.match.watch_key


def opened_matches(phone: Phone) -> list[OpenedMatch]:
    """Those in play first, then the latest."""
    found = _among(phone, Match.objects.all())
    found.sort(key=lambda one: one.match.changed_at, reverse=True)
    found.sort(key=lambda one: one.match.is_over)
    return found[:MOST_LISTED]


def opened_match(phone: Phone, match_id: int | None) -> OpenedMatch | None:
    found = _among(phone, Match.objects.filter(pk=match_id)) if match_id else []
    return found[0] if found else None


def lead_to(request: HttpRequest, phone: Phone, match: Match) -> HttpResponse:
    """After starting a match."""
    if_replaced = _("This match has a new scoring link, so you can only watch. Ask for it.")
    return creating.lead_to(request, phone, match, if_replaced)


def _among(phone: Phone, matches: QuerySet[Match]) -> list[OpenedMatch]:
    """A phone that has a match's scoring key always has its watch key too."""
    matches = matches.select_related("result")
    is_over = ExpressionWrapper(
        Q(result__isnull=False) | Q(setup__has_key="put_away") | ~Q(online_key=""), BooleanField()
    )
    stored = matches.filter(watch_key__in=phone.stored_keys()).order_by(is_over, "-changed_at")
    # Two queries, because PostgreSQL would read every match to answer them as one.
    found = {match.pk: match for match in stored[:MOST_LISTED]}
    if phone.opened:
        found |= {match.pk: match for match in matches.filter(watch_key__in=phone.opened)}
    for match_id in hooks.BEING_DELETED(list(found.values())):
        del found[match_id]
    load_sides(found.values())
    keys = set(phone.opened)
    if found:
        keys.update(Bookmark.objects.filter(phone=phone.name).values_list("key", flat=True))
    return [OpenedMatch(match, match.key in keys) for match in found.values()]
