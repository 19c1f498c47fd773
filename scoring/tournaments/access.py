"""Finding a tournament by the key in its address, and what that key allows."""

from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from referee.fault_codes import Code
from referee.tournaments.records import System
from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.models import Leg, Table, Tournament, Via
from scoring.web import links, long_work
from scoring.web.errors import Forbidden
from scoring.web.models import Role
from scoring.web.phones import Phone

LARGE_FIELD, MANY_TABLES = 100, 500
QUICK_FIELD, QUICK_ROUNDS = 512, 15

VIA = {Role.OWNER: Via.ORGANISER, Role.HELPER: Via.HELPER, Role.READER: Via.PUBLIC}


@dataclass(frozen=True)
class Visit:
    """Pages link with `key` and never with the tournament's own, which the public must not see."""

    tournament: Tournament
    key: str
    role: Role

    @property
    def organises(self) -> bool:
        return self.role is Role.OWNER

    @property
    def helps(self) -> bool:
        """May check in, enter results and answer calls, as the organiser may."""
        return self.role is not Role.READER

    @cached_property
    def book(self) -> TournamentBook:
        """Kept, because reading it again in the middle of a change could see that change."""
        return recent_book(self.tournament)

    def context(self, **more: object) -> dict[str, object]:
        return {
            "tournament": self.tournament,
            "book": self.book,
            "organises": self.organises,
            "helps": self.helps,
            "key": self.key,
            "manifest": reverse("tournament-manifest", args=[self.key]),
            **more,
        }

    def in_own_process_if_large(self, request: HttpRequest) -> "Visit":
        """For a view whose work grows with the whole tournament."""
        tables = Table.objects.filter(round__tournament=self.tournament)
        if self.tournament.entrants.count() > LARGE_FIELD or tables[MANY_TABLES:].exists():
            long_work.run_in_own_process(request)
        return self

    def in_own_process_if_slow_to_draw(self, request: HttpRequest) -> "Visit":
        """Most draws take less time than starting a process does."""
        quick = (
            self.tournament.settings["system"] != System.ROUND_ROBIN
            and self.tournament.entrants.count() <= QUICK_FIELD
            and self.tournament.rounds.count() <= QUICK_ROUNDS
        )
        return self if quick else self.in_own_process_if_large(request)

    def remember(self, phone: Phone) -> bool:
        return links.remember(phone, self.tournament, self.role)

    def check_round(self, number: int) -> None:
        """Only the organiser sees a draw before it is published."""
        book = self.book
        if not 0 < number <= book.current + bool(self.organises and book.draft):
            raise Http404

    def leg(self, round_number: int, table_number: int, index: int = 0) -> Leg:
        leg = get_object_or_404(
            Leg.objects.select_related("table__round", "match__result"),
            table__round__tournament=self.tournament,
            table__round__number=round_number,
            table__number=table_number,
            index=index,
        )
        leg.table.round.tournament = self.tournament
        return leg


def to_read(key: str) -> Visit:
    tournament, role = links.find(Tournament, key)
    tournament.via = VIA[role]
    return Visit(tournament, key, role)


def to_help(key: str) -> Visit:
    visit = to_read(key)
    if not visit.helps:
        raise PermissionDenied
    return visit


def to_organise(key: str) -> Visit:
    visit = to_help(key)
    if not visit.organises:
        raise Forbidden(Code.NOT_FOR_A_HELPER)
    return visit
