"""Finding a club by the key in its address, and what that key allows."""

from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest

from scoring.clubs.book import sheet_of
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.played import Played, read_played
from scoring.clubs.presenters.matches import MatchLine, match_line
from scoring.clubs.sheet import ClubSheet, Scope
from scoring.web import links, long_work
from scoring.web.forms import whole_number
from scoring.web.models import Role
from scoring.web.phones import Phone

MANY_MATCHES = 300


@dataclass(frozen=True)
class Visit:
    """Pages link with `key` and never with the club's own, which a reader must not see."""

    club: Club
    key: str
    role: Role

    @property
    def manages(self) -> bool:
        return self.role is Role.OWNER

    @cached_property
    def sheet(self) -> ClubSheet:
        return sheet_of(self.club).in_readers_language()

    def context(self, **more: object) -> dict[str, object]:
        return {"club": self.club, "key": self.key, "manages": self.manages, **more}

    def scope(self, request: HttpRequest) -> Scope:
        """One in which nothing was played counts as all."""
        season, game = whole_number(request.GET.get("season")), request.GET.get("game")
        played = self.sheet.scopes
        return Scope(
            season if any(season == scope.season for scope in played) else None,
            game if any(game == scope.game for scope in played) else None,
        )

    def lines(self, rows: QuerySet[ClubMatch]) -> list[MatchLine]:
        return [self.line(played) for played in read_played(rows)]

    def line(self, played: Played) -> MatchLine:
        """A reader gets only the links that watch, and so does everyone for an agreed result."""
        match, result = played.match, played.result
        may_score = self.manages and not (result and result.is_agreed)
        return match_line(
            self.sheet,
            id_=match.pk,
            key=match.key if may_score else match.watch_key,
            at=played.at,
            game=match.game,
            sides=list(zip(played.members, played.sides, strict=True)),
            totals=match.totals,
            result=result,
            at_a_table=played.row.tournament_id is not None,
            is_put_away=match.is_put_away,
        )

    def in_own_process_if_large(self, request: HttpRequest) -> "Visit":
        if self.club.matches.all()[MANY_MATCHES:].exists():
            long_work.run_in_own_process(request)
        return self

    def remember(self, phone: Phone) -> bool:
        return links.remember(phone, self.club, self.role)


def to_read(key: str) -> Visit:
    club, role = links.find(Club, key)
    return Visit(club, key, role)


def to_manage(key: str) -> Visit:
    visit = to_read(key)
    if not visit.manages:
        raise PermissionDenied
    return visit


def on_phone(phone: Phone) -> list[tuple[Club, str]]:
    """Each with the best key that the phone has."""
    found = Club.objects.filter(phone.has_key_in("key") | phone.has_key_in("public_key"))
    return [(club, links.best_key(phone, club)) for club in found.order_by("-changed_at")]
