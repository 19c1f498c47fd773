"""Finding a match by the key in its address, and what that key allows."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.shortcuts import get_object_or_404

from scoring.matches.models import Match
from scoring.matches.scorebook import Scorebook, recent_scorebook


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
        return {"book": self.book, "key": self.key, "can_score": self.can_score, **more}


def to_watch(key: str) -> Visit:
    match = get_object_or_404(Match, Q(key=key) | Q(watch_key=key))
    return Visit(recent_scorebook(match), key, can_score=key == match.key)


def to_score(key: str) -> Visit:
    visit = to_watch(key)
    if not visit.can_score:
        raise PermissionDenied
    return visit
