"""Reading the evening that is under way, or the last one."""

from datetime import timedelta
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from referee.clubs.evenings import Proposal, Sitting, propose
from referee.clubs.members import Member, merges
from referee.clubs.outcomes import Members, merged
from referee.formats.clubs import HouseRules
from referee.games import GAMES
from referee.games.game import Game
from referee.games.options import Value
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.played import Played, read_played
from scoring.keys import fingerprint

SHOWN = 16
NIGHT = timedelta(hours=10)
"""After so long without a match, everyone has gone home."""


def table_rules(house_rules: HouseRules) -> tuple[Game, dict[str, Value]]:
    """The game that was played last, and its house rules."""
    chosen = dict(house_rules[0])
    return GAMES[str(chosen.pop("game"))], chosen


class Tonight:
    def __init__(self, club: Club) -> None:
        self.club, self.evening = club, club.evening

    def matches(self) -> QuerySet[ClubMatch]:
        return self.club.matches.filter(evening=self.evening.number).order_by("pk")

    @cached_property
    def played(self) -> list[Played]:
        return read_played(self.matches())

    @cached_property
    def roster(self) -> list[Member]:
        return self.club.roster()

    @cached_property
    def is_over(self) -> bool:
        times = [self.club.gathered_at, *(one.match.started_at for one in self.played)]
        return not (
            self.evening.present and any(at and timezone.now() - at < NIGHT for at in times)
        )

    @cached_property
    def present(self) -> tuple[int, ...]:
        playing, into = {m.id for m in self.roster if not m.retired}, merges(self.roster)
        here = dict.fromkeys(into.get(member, member) for member in self.evening.present)
        return () if self.is_over else tuple(member for member in here if member in playing)

    @cached_property
    def sittings(self) -> list[Sitting]:
        into = merges(self.roster)
        return [Sitting(merged(one.members, into), tuple(one.row.aside)) for one in self.played]

    @cached_property
    def in_play(self) -> list[Sitting]:
        both = zip(self.sittings, self.played, strict=True)
        return [sitting for sitting, played in both if played.is_in_play]

    @cached_property
    def free(self) -> list[int]:
        busy = {member for one in self.in_play for side in one.members for member in side}
        return [member for member in self.present if member not in busy]

    @cached_property
    def proposal(self) -> Proposal:
        tables = self.evening.tables and self.evening.tables - len(self.in_play)
        return propose(self.free, self.evening.way, tables, self.sittings)

    @property
    def mark(self) -> str:
        shown = [self.evening.number, [one.match.pk for one in self.played], self.proposal]
        return f"{fingerprint(self.club.idempotency_key, shown)[:SHOWN]}{self.club.revision}"

    def still_proposes(self, mark: str) -> bool:
        """The rest of a mark only keeps a match that was taken out from passing for a repeat."""
        return mark[:SHOWN] == self.mark[:SHOWN] and bool(self.proposal.tables)

    def beside(self, members: Members) -> dict[str, object]:
        """For a match that was not proposed: it is the evening's if any who are here play in it."""
        players = {member for side in merged(members, merges(self.roster)) for member in side}
        if players.isdisjoint(self.present):
            return {}
        aside = [member for member in self.free if member not in players]
        return {"evening": self.evening.number, "aside": aside}

    @property
    def pulse(self) -> str:
        pulses = self.matches().values_list("match__pulse", flat=True)
        return f"{self.club.revision}-{sum(pulses)}"
