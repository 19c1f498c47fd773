"""Finding a club by the key in its address, and what that key allows."""

from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from scoring.clubs.book import sheet_of
from scoring.clubs.models import Club, ClubMatch, Keeper
from scoring.clubs.presenters.matches import MatchLine, match_line
from scoring.clubs.sheet import ClubSheet, Scope
from scoring.matches.phones import Phone
from scoring.web import long_work
from scoring.web.forms import whole_number

MANY_MATCHES = 300


@dataclass(frozen=True)
class Visit:
    """Pages link with `key` and never with the club's own, which a reader must not see."""

    club: Club
    key: str
    manages: bool

    @cached_property
    def sheet(self) -> ClubSheet:
        return sheet_of(self.club)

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
        """A reader gets only the links that watch."""
        return [
            match_line(
                self.sheet,
                row.pk,
                row.match.key if self.manages and not row.result else row.match.watch_key,
                row.ended or row.match.started_at,
                row.match.game,
                list(zip(row.members, row.match.sides, strict=True)),
                row.table_result or (row.match.totals, row.match.winner),
                bool(row.result),
            )
            for row in rows.select_related("match")
        ]

    def set_aside_if_large(self, request: HttpRequest) -> "Visit":
        if self.club.matches.all()[MANY_MATCHES:].exists():
            long_work.set_aside(request)
        return self

    def is_first(self, phone: Phone) -> bool:
        """Whether the phone has not opened this link before. Ask before `remember`."""
        if self.key in phone.opened:
            return False
        return not (self.manages and self.club.keepers.filter(phone=phone.name).exists())

    def remember(self, phone: Phone) -> None:
        """Lists the club on the phone's home page."""
        if phone.is_new or not self.manages:
            phone.carry(self.key)
        else:
            self.club.keepers.get_or_create(phone=phone.name)


def to_read(key: str) -> Visit:
    club = get_object_or_404(Club, Q(key=key) | Q(public_key=key))
    return Visit(club, key, manages=key == club.key)


def to_manage(key: str) -> Visit:
    visit = to_read(key)
    if not visit.manages:
        raise PermissionDenied
    return visit


def on_phone(phone: Phone) -> list[tuple[Club, str]]:
    """Each with the best key that the phone has."""
    kept = set(Keeper.objects.filter(phone=phone.name).values_list("club", flat=True))
    if not (kept or phone.opened):
        return []
    found = Club.objects.filter(
        Q(pk__in=kept) | Q(key__in=phone.opened) | Q(public_key__in=phone.opened)
    )
    return [
        (club, club.key if club.pk in kept or club.key in phone.opened else club.public_key)
        for club in found.order_by("-changed_at")
    ]
