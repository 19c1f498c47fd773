"""Finding a tournament by the key in its address, and what that key allows."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from referee.fault_codes import Code
from referee.tournaments.records import System
from scoring.matches.phones import Phone
from scoring.tournaments.book import TournamentBook, recent_book
from scoring.tournaments.models import Link, Table, Tournament
from scoring.web import long_work
from scoring.web.errors import Forbidden

LARGE_FIELD, MANY_TABLES = 100, 500
QUICK_FIELD, QUICK_ROUNDS = 512, 15


@dataclass(frozen=True)
class Visit:
    """Pages link with `key` and never with the tournament's own, which the public must not see."""

    tournament: Tournament
    key: str
    link: Link

    @property
    def organises(self) -> bool:
        return self.link is Link.ORGANISER

    @property
    def helps(self) -> bool:
        """May check in, enter results and answer calls, as the organiser may."""
        return self.link in (Link.ORGANISER, Link.HELPER)

    @property
    def book(self) -> TournamentBook:
        return recent_book(self.tournament)

    def context(self, **more: object) -> dict[str, object]:
        known = {"tournament": self.tournament, "book": self.book, "organises": self.organises}
        return {**known, "helps": self.helps, "key": self.key, **more}

    def set_aside_if_large(self, request: HttpRequest) -> "Visit":
        """For a view whose work grows with the whole tournament."""
        tables = Table.objects.filter(round__tournament=self.tournament)
        if self.tournament.entrants.count() > LARGE_FIELD or tables[MANY_TABLES:].exists():
            long_work.set_aside(request)
        return self

    def set_aside_if_slow_to_draw(self, request: HttpRequest) -> "Visit":
        """Most draws take less time than starting a process does."""
        quick = (
            self.tournament.settings["system"] != System.ROUND_ROBIN
            and self.tournament.entrants.count() <= QUICK_FIELD
            and self.tournament.rounds.count() <= QUICK_ROUNDS
        )
        return self if quick else self.set_aside_if_large(request)

    def remember(self, phone: Phone) -> None:
        """Lists the tournament on an organiser's or a helper's home page, and nobody else's."""
        if phone.is_new or not self.organises:
            phone.carry(self.key)
        else:
            self.tournament.organisers.get_or_create(phone=phone.name)

    def check_round(self, number: int) -> None:
        """Only the organiser sees a draw before it is published."""
        book = self.book
        if not 0 < number <= book.current + bool(self.organises and book.draft):
            raise Http404

    def table(self, round_number: int, number: int, leg: int = 0) -> Table:
        tables = Table.objects.filter(round__tournament=self.tournament, round__published=True)
        found = tables.select_related("round", "match").filter(round__number=round_number)
        row = get_object_or_404(found, number=number, leg=leg)
        row.round.tournament = self.tournament
        return row


def to_read(key: str) -> Visit:
    tournament = get_object_or_404(Tournament, Q(key=key) | Q(public_key=key) | Q(helper_key=key))
    secret = {tournament.key: Link.ORGANISER, tournament.helper_key: Link.HELPER}
    link = tournament.reached_by = secret.get(key, Link.PUBLIC)
    return Visit(tournament, key, link)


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
