"""Finding a club by the key in its address, and what that key allows."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.clubs.book import sheet_of
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.played import Played, read_played
from scoring.clubs.presenters.evenings import EveningBoard
from scoring.clubs.presenters.matches import MatchLine, side_lines
from scoring.clubs.sheet import ClubSheet, Scope
from scoring.clubs.tonight import Tonight
from scoring.tournaments.models import Tournament
from scoring.web import links, long_work
from scoring.web.forms import whole_number
from scoring.web.models import Role
from scoring.web.phones import Phone
from scoring.wording.games import game_name

MANY_MATCHES = 300
FAMILY = 7
"""Up to so many members seldom fill two tables, and are not shown a league unless they look."""


@dataclass(frozen=True)
class Visit:
    """Pages link with `key` and never with the club's own, which a reader must not see."""

    club: Club
    key: str
    role: Role

    @property
    def manages(self) -> bool:
        return self.role is Role.OWNER

    @property
    def plays(self) -> bool:
        """Whether the link may start and score matches, and run an evening."""
        return self.role is not Role.READER

    @cached_property
    def sheet(self) -> ClubSheet:
        return sheet_of(self.club).in_readers_language()

    def context(self, **more: object) -> dict[str, object]:
        playing = self.club.members.filter(retired=False, person__merged_into=None)
        return {
            "club": self.club,
            "key": self.key,
            "manifest": reverse("club-manifest", args=[self.key]),
            "manages": self.manages,
            "plays": self.plays,
            "is_family": playing.count() <= FAMILY,
            **more,
        }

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

    def may_type_result(self, played: Played) -> bool:
        return self.may_change_results_of(played.day(self.club.zone))

    def may_change_results_of(self, day: date) -> bool:
        return self.manages or (self.plays and self.club.is_recent(day))

    def key_of(self, played: Played) -> str:
        """A reader gets only the link that watches, and so does everyone for an agreed result."""
        if played.result is None:
            may_score = self.plays
        else:
            may_score = not played.result.is_agreed and self.may_type_result(played)
        return played.match.key if may_score else played.match.watch_key

    def key_to(self, tournament: Tournament) -> str:
        return tournament.key if self.manages else tournament.public_key

    def board(self, tonight: Tonight) -> EveningBoard:
        lines = {played.match.pk: self.line(played) for played in tonight.played}
        return EveningBoard(tonight.room, tonight.names, lines)

    def line(self, played: Played) -> MatchLine:
        match, result = played.match, played.result
        may_type = self.may_type_result(played)
        is_agreed = result is not None and result.is_agreed
        origin = ""
        if is_agreed:
            origin = _("From paper") if played.is_from_paper else _("Tournament")
        return MatchLine(
            id=match.pk,
            key=self.key_of(played),
            day=played.day(self.club.zone),
            game=game_name(match.game),
            sides=side_lines(self.sheet, played.members, played.sides, match.totals, result),
            finished=result is not None,
            origin=origin,
            can_be_taken_out=played.is_from_paper or not is_agreed,
            is_deleted_if_taken_out=played.is_from_paper and not played.is_scored,
            is_put_away=match.is_put_away,
            can_be_retyped=played.is_from_paper and may_type,
            awaits_paper=played.row.table is not None and played.is_in_play and may_type,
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


def to_play(key: str) -> Visit:
    visit = to_read(key)
    if not visit.plays:
        raise PermissionDenied
    return visit


def to_manage(key: str) -> Visit:
    visit = to_read(key)
    if not visit.manages:
        raise PermissionDenied
    return visit


def on_phone(phone: Phone) -> list[tuple[Club, str]]:
    """Each with the best key that the phone has."""
    secret, members, public = map(phone.has_key_in, Club.KEY_FIELDS.values())
    found = Club.objects.filter(secret | members | public)
    return [(club, links.best_key(phone, club)) for club in found.order_by("-changed_at")]
