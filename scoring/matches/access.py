"""Finding a match by the key in its address, and what that key allows."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.shortcuts import get_object_or_404

from scoring.matches import transactions
from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook, recent_scorebook
from scoring.refusals import Forbidden


@dataclass(frozen=True)
class Visit:
    """Pages link with `key` and never with the match's own, which a watcher must not see."""

    book: Scorebook
    key: str
    can_score: bool

    @property
    def match(self) -> Match:
        return self.book.match

    def context(self, **more: object) -> dict[str, object]:
        return {
            "book": self.book,
            "key": self.key,
            "can_score": self.can_score,
            "can_enter": self.can_score and not self.match.confirmed,
            "can_manage": self.can_score and not self.match.refereed,
            **more,
        }


def to_watch(key: str) -> Visit:
    match = get_object_or_404(Match, Q(key=key) | Q(watch_key=key))
    book = transactions.call_time(match) if match.time_is_up else recent_scorebook(match)
    return Visit(book, key, can_score=key == match.key)


def to_score(key: str) -> Visit:
    visit = to_watch(key)
    if not visit.can_score:
        raise PermissionDenied
    return visit


def to_enter(key: str) -> Visit:
    """For pages that lead to a change of the deals. The change itself checks again."""
    visit = to_score(key)
    transactions.check_open(visit.book)
    return visit


def to_manage(key: str) -> Visit:
    visit = to_score(key)
    if visit.match.refereed:
        raise Forbidden("organiser_only")
    return visit
