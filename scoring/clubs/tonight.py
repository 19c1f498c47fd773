"""Reading the evening that is under way, or the last one."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from referee.clubs.evenings import Sitting
from referee.clubs.members import Member, merges
from referee.clubs.outcomes import Members
from referee.clubs.rooms import Room, Table, players_of
from referee.formats.clubs import HouseRules
from referee.games import GAMES
from referee.games.game import Game
from referee.games.options import Value
from referee.seating import Sides
from scoring.clubs.models import Club, ClubMatch, Guest
from scoring.clubs.played import Played, read_played
from scoring.keys import fingerprint
from scoring.matches.models import Match
from scoring.people.namesakes import told_apart

TABLES_MARK_LENGTH = 16
LONGEST_PAUSE = timedelta(hours=10)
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
    def guests(self) -> list[Guest]:
        return list(self.club.guests.order_by("pk"))

    @cached_property
    def names(self) -> dict[int, str]:
        """Of members and guests, by the numbers that the room knows them by."""
        members = {member.id: member.name for member in self.roster}
        # A member may have been given a guest's name since the guest came.
        guests = told_apart([(guest.name,) for guest in self.guests], [*zip(members.values())])
        return members | {
            one.number: name for one, (name,) in zip(self.guests, guests, strict=True)
        }

    @cached_property
    def is_over(self) -> bool:
        if self.club.evening_ended_at or not self.evening.present:
            return True
        long_ago = timezone.now() - LONGEST_PAUSE
        if self.club.gathered_at and self.club.gathered_at > long_ago:
            return False
        return not self.matches().filter(match__started_at__gt=long_ago).exists()

    @property
    def can_be_resumed(self) -> bool:
        ended = self.club.evening_ended_at
        return ended is not None and timezone.now() - ended < LONGEST_PAUSE

    @cached_property
    def room(self) -> Room:
        """Nobody is in it once the evening is over."""
        present = () if self.is_over else self._playing_among(self.evening.present)
        came = () if self.is_over else self._as_counted(self.evening.left + self.evening.present)
        left = tuple(person for person in came if person not in present)
        tables = []
        for played in self.played:
            sitting = Sitting(self.people_in(played), tuple(played.row.aside))
            tables.append(Table(played.match.pk, played.row.table, sitting, played.is_in_play))
        return Room(self.evening._replace(present=present, left=left), tables)

    @property
    def present(self) -> tuple[int, ...]:
        return self.room.evening.present

    def people_in(self, played: Played) -> Members:
        """A guest who was typed into the match itself is another row, and is known by name."""
        by_person = {guest.person_id: guest.number for guest in self.guests}

        def number_of(member: int | None, person: int, name: str) -> int | None:
            if member:
                return self._merges.get(member, member)
            return by_person.get(person) or self.by_name.get(name.casefold())

        sides = zip(played.members, played.people, played.sides, strict=True)
        return tuple(tuple(map(number_of, *side)) for side in sides)

    @cached_property
    def by_name(self) -> dict[str, int]:
        """Guests and members, by their names in lower case."""
        guests = {guest.name.casefold(): guest.number for guest in self.guests}
        listed = (member for member in self.roster if not (member.merged_into or member.erased))
        return guests | {member.name.casefold(): member.id for member in listed}

    @property
    def mark(self) -> str:
        """Names the proposal that a page shows, and then the matches that are started from it.

        It ends in the revision. Otherwise, once a match is taken out and the same tables are
        proposed again, starting them would pass for a repeat.
        """
        return f"{self._tables_mark()}{self.club.revision}"

    def still_proposes(self, mark: str) -> bool:
        return mark.startswith(self._tables_mark()) and bool(self.room.next_tables)

    def _tables_mark(self) -> str:
        begun = [played.match.pk for played in self.played]
        shown = [self.evening.number, begun, self.room.next_tables, self.club.house_rules[:1]]
        return fingerprint(self.club.idempotency_key, shown)[:TABLES_MARK_LENGTH]

    @property
    def day(self) -> date:
        """The one on which its first match began."""
        if not self.played:
            return self.club.today()
        return self.played[0].match.started_at.astimezone(self.club.zone).date()

    @property
    def guests_by_name(self) -> dict[str, int]:
        """Their persons, for seating them."""
        return {self.names[guest.number]: guest.person_id for guest in self.guests}

    def with_guests(self, members: Members, names: Sides) -> Members:
        """A guest who is typed by name gets the number of the evening's guest of that name."""

        def number_of(member: int | None, name: str) -> int | None:
            return member or self.by_name.get(name.casefold())

        return tuple(tuple(map(number_of, *side)) for side in zip(members, names, strict=True))

    def has_any_of(self, members: Members) -> bool:
        return not set(self._as_counted(players_of(members))).isdisjoint(self.present)

    def open_table_of(self, members: Members) -> Table | None:
        """The match in play that has just these members, if nobody has scored in it."""
        players = set(self._as_counted(players_of(members)))
        unscored = {played.match.pk for played in self.played if not played.is_scored}
        tables = (table for table in self.room.in_play if table.match in unscored)
        return next((table for table in tables if set(table.players) == players), None)

    def place_for(self, members: Members) -> dict[str, object]:
        """`ClubMatch` fields for a match that was not proposed.

        It is the evening's if any who are here play in it.
        """
        if not self.has_any_of(members):
            return {}
        players = self._as_counted(players_of(members))
        aside = [person for person in self.room.free if person not in players]
        [table] = self.room.free_numbers(1)
        return {"evening": self.evening.number, "table": table, "aside": aside}

    @property
    def pulse(self) -> str:
        pulses = self.matches().values_list("match__pulse", flat=True)
        return f"{self.club.revision}-{sum(pulses)}-{self.is_over:d}"

    @cached_property
    def _merges(self) -> dict[int, int]:
        return merges(self.roster)

    def _as_counted(self, people: Iterable[int]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self._merges.get(person, person) for person in people))

    def _playing_among(self, people: Iterable[int]) -> tuple[int, ...]:
        playing = self.names.keys() - {member.id for member in self.roster if member.retired}
        return tuple(person for person in self._as_counted(people) if person in playing)


def evening_of(match: Match, or_just_ended: bool = False) -> Tonight | None:
    """The evening at which it was played, while that is still under way."""
    rows = ClubMatch.objects.filter(pk=match.pk, club__hidden=False).exclude(table=None)
    for row in rows.select_related("club"):
        tonight = Tonight(row.club)
        is_wanted = not tonight.is_over or (or_just_ended and tonight.can_be_resumed)
        if row.evening == tonight.evening.number and is_wanted:
            return tonight
    return None
