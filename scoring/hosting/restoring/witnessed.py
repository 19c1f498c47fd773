"""What a later database can tell of erased names. It has a stand-in wherever one of them stood."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.migrations.recorder import MigrationRecorder

from scoring.clubs.models import Club, LogMention, Member
from scoring.clubs.services import guests
from scoring.clubs.services.erasing import typed_by_place
from scoring.matches.models import EarlierSeat, Seat
from scoring.people.models import Person
from scoring.tournaments.models import Player

Place = tuple[str | int, ...]
"""A seat in a match, or a place in a tournament, named so that it is the same in every copy."""


class Occupant(NamedTuple):
    place: Place
    person: int
    name: str


class WitnessedClub(NamedTuple):
    names: set[str]
    """Of its members and guests."""
    texts: dict[tuple[str, int], set[str]]
    """As `typed_by_place` names the places."""


@dataclass
class Witnessed:
    uuids_made_at: datetime
    stand_ins: dict[UUID, str]
    stand_ins_of_members: dict[tuple[str, int], str]
    """By the club's idempotency key and the number, for members who are older than the uuids."""
    stand_ins_of_places: dict[Place, str]
    """Empty for a place whose name is not erased."""
    still_playing: set[UUID]
    """Those who have a place under a name that is not erased."""
    clubs: dict[str, WitnessedClub]
    """By idempotency key."""

    def of(self, club: Club) -> WitnessedClub:
        return self.clubs.get(club.idempotency_key, WitnessedClub(set(), {}))


def read_witnessed() -> Witnessed | None:
    """None if nobody is erased."""
    erased = Person.objects.filter(erased=True)
    by_id = dict(erased.values_list("pk", "name"))
    if not by_id:
        return None
    seated = list(occupants())
    playing = {occupant.person for occupant in seated} - by_id.keys()
    return Witnessed(
        uuids_made_at=uuids_made_at(),
        stand_ins=dict(erased.values_list("uuid", "name")),
        stand_ins_of_members=_stand_ins_of_early_members(),
        stand_ins_of_places={one.place: by_id.get(one.person, "") for one in seated},
        still_playing={uuid for pk, uuid in uuids().items() if pk in playing},
        clubs={club.idempotency_key: _read_club(club) for club in Club.stored.all()},
    )


def occupants() -> Iterator[Occupant]:
    who = ("person", "name")
    sources = [
        Seat.objects.values_list("match__watch_key", "match__stint", "number", *who),
        EarlierSeat.objects.values_list("match__watch_key", "stint", "number", *who),
        Player.objects.values_list("entrant__tournament__public_key", "pk", *who),
    ]
    for rows in sources:
        for *place, person, name in rows:
            yield Occupant(tuple(place), person, name)


def uuids() -> dict[int, UUID]:
    return dict(Person.objects.values_list("pk", "uuid"))


def uuids_made_at() -> datetime:
    """An upgrade made up the uuids of those who were there. Another upgrade makes up others."""
    applied = MigrationRecorder.Migration.objects.filter(app="people").order_by("applied")
    made_at: datetime = applied.values_list("applied", flat=True)[0]
    return made_at


def _stand_ins_of_early_members() -> dict[tuple[str, int], str]:
    enrolled_later = LogMention.objects.filter(line__kind="enrolled", line__at__gt=uuids_made_at())
    erased = Member.objects.filter(person__erased=True)
    early = erased.exclude(person__in=enrolled_later.values("person"))
    rows = early.values_list("club__idempotency_key", "number", "person__name")
    return {(club, number): name for club, number, name in rows}


def _read_club(club: Club) -> WitnessedClub:
    roster = club.members.values_list("person__name", flat=True)
    return WitnessedClub(
        names={*roster, *guests.names_off_the_roster(club, but_for=())},
        texts={name: place.texts() for name, place in typed_by_place(club).items()},
    )
