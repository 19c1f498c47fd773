"""Finding a match by the key in its address, and what that key allows."""

from dataclasses import dataclass
from functools import lru_cache

from django.core.exceptions import PermissionDenied
from django.http import Http404

from referee.fault_codes import Code
from scoring.matches import hooks, services
from scoring.matches.models import Match
from scoring.matches.presenters.overruling import Overruling
from scoring.matches.scorebook import Scorebook, recent_scorebook
from scoring.web import queries
from scoring.web.errors import Forbidden
from scoring.web.models import Role

_BY_KEY = "key = %s OR watch_key = %s"


@dataclass(frozen=True)
class Visit:
    """Pages link with `key` and never with the match's own, which a watcher must not see."""

    book: Scorebook
    key: str
    role: Role

    @property
    def can_score(self) -> bool:
        return self.role is Role.OWNER

    @property
    def match(self) -> Match:
        return self.book.match

    @property
    def can_enter(self) -> bool:
        return self.can_score and not self.book.is_confirmed

    def overruling(self) -> Overruling | None:
        result = self.book.result
        has_latecomers = result is not None and len(result.totals) > len(self.book.sides)
        return Overruling.of(self.book, hooks.LATECOMERS(self.match) if has_latecomers else ())

    def context(self, **more: object) -> dict[str, object]:
        return {
            "book": self.book,
            "key": self.key,
            "can_score": self.can_score,
            "can_enter": self.can_enter,
            "can_manage": self.can_enter and not self.match.in_tournament,
            **more,
        }


def to_watch(key: str) -> Visit:
    match = _find(key)
    check_not_deleted(match)
    return _visit(match, key, polling=False)


def to_poll(key: str) -> Visit:
    """Takes one query while the match is unchanged. Call `check_not_deleted` before showing it."""
    return _visit(_find(key), key, polling=True)


def check_not_deleted(match: Match) -> None:
    """Its rows stay for a while after its club or tournament is deleted."""
    if hooks.BEING_DELETED([match]):
        raise Http404


def _find(key: str) -> Match:
    version = "id, pulse, changed_at, people_changed_at, ends_at"
    sql = f"SELECT {version} FROM matches_match WHERE {_BY_KEY}"
    if not (found := queries.rows(sql, key, key)):
        raise Http404
    return _match_at(key, *found[0])


def _visit(match: Match, key: str, polling: bool) -> Visit:
    book = services.call_time(match, polling) if match.time_is_up else recent_scorebook(match)
    return Visit(book, key, match.role_of(key))


@lru_cache(maxsize=1024)
def _match_at(key: str, *version: object) -> Match:
    if not (found := queries.where(Match, _BY_KEY, key, key)):
        raise Http404
    return found[0]


def to_score(key: str) -> Visit:
    visit = to_watch(key)
    if not visit.can_score:
        raise PermissionDenied
    return visit


def to_enter(key: str) -> Visit:
    """For pages that lead to a change of the deals. The change itself checks again."""
    visit = to_score(key)
    services.check_open(visit.book)
    return visit


def to_manage(key: str) -> Visit:
    visit = to_score(key)
    if visit.match.in_tournament:
        raise Forbidden(Code.ORGANISER_ONLY)
    services.check_open(visit.book)
    return visit
