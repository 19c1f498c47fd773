"""Erasing from a restored database the names that a witness has erased.

Nothing stores an erased name, or the answers that the club gave when it erased one. So both are
worked out by comparing the two databases.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.migrations.recorder import MigrationRecorder

from scoring.clubs.models import Club, Member
from scoring.clubs.services import guests, members
from scoring.clubs.services.erasing import PeopleErasure, typed_in
from scoring.hosting.restoring.spared_words import were_spared
from scoring.matches.models import EarlierSeat, Seat
from scoring.people import services as persons
from scoring.people.models import Person
from scoring.tournaments.models import Player

Place = tuple[str | int, ...]
"""A seat in a match, or a place in a tournament, named so that it is the same in every copy."""


class Occupant(NamedTuple):
    place: Place
    person: int
    name: str


@dataclass
class Witnessed:
    """What a witness holds. A stand-in is what it shows in the place of an erased name."""

    uuids_made_at: datetime
    stand_ins: dict[UUID, str]
    stand_ins_of_members: dict[tuple[str, int], str]
    """By the club's idempotency key and the member's number."""
    stand_ins_of_places: dict[Place, str]
    """Empty for a place whose name is not erased."""
    still_playing: set[UUID]
    """Those who have a place under a name that is not erased."""
    names: dict[str, set[str]]
    """With `texts`: the players' names and the typed texts of each club, by its idempotency key."""
    texts: dict[str, set[str]]


def read() -> Witnessed | None:
    """None if nobody is erased."""
    erased = Person.objects.filter(erased=True)
    by_id = dict(erased.values_list("pk", "name"))
    if not by_id:
        return None
    occupants = list(_occupants())
    playing = {occupant.person for occupant in occupants} - by_id.keys()
    clubs = list(Club.stored.all())
    erased_members = Member.objects.filter(person__erased=True)
    rows = erased_members.values_list("club__idempotency_key", "number", "person__name")
    return Witnessed(
        uuids_made_at=_uuids_made_at(),
        stand_ins=dict(erased.values_list("uuid", "name")),
        stand_ins_of_members={(club, number): name for club, number, name in rows},
        stand_ins_of_places={one.place: by_id.get(one.person, "") for one in occupants},
        still_playing={uuid for pk, uuid in _uuids().items() if pk in playing},
        names={club.idempotency_key: _names_in(club) for club in clubs},
        texts={club.idempotency_key: _texts_in(club) for club in clubs},
    )


def erase_again(witnessed: Witnessed | None) -> None:
    if witnessed is None:
        return
    occupants = list(_occupants())
    stand_ins = _people_to_erase(witnessed, occupants)
    # A player whose match or tournament has been deleted may be anybody, so is spared.
    never_seen = {one.name for one in occupants if one.place not in witnessed.stand_ins_of_places}
    for club in Club.objects.all():
        groups = defaultdict(set)
        for person in guests.people_of(club) & stand_ins.keys():
            groups[stand_ins.pop(person)].add(person)
        while groups:
            stand_in, people = groups.popitem()
            still_to_come = persons.names_of(set().union(*groups.values()))
            _separate_from_others(club, people)
            erasure = PeopleErasure(club, people, stand_in)
            _erase_in_club(erasure, witnessed, never_seen, still_to_come)
    for person, stand_in in stand_ins.items():  # their matches joined a club after the backup
        persons.erase([person], stand_in)


def _people_to_erase(witnessed: Witnessed, occupants: list[Occupant]) -> dict[int, str]:
    """Each one's stand-in, by their id in the restored database."""
    uuids = _uuids()
    found = {pk: witnessed.stand_ins.get(uuid, "") for pk, uuid in uuids.items()}

    roster = Member.objects.values_list("person", "club__idempotency_key", "number")
    numbers = {person: (club, number) for person, club, number in roster}
    # A number can be given out again, so it is trusted only where the uuids cannot be compared.
    if witnessed.uuids_made_at != _uuids_made_at():
        for person, number in numbers.items():
            found[person] = witnessed.stand_ins_of_members.get(number, "")

    # A guest may have been recognised as a member later, who then took over all of their places.
    for place, person, _name in occupants:
        if person not in numbers and uuids[person] not in witnessed.still_playing:
            found[person] = found[person] or witnessed.stand_ins_of_places.get(place, "")

    already = set(Person.objects.filter(erased=True).values_list("pk", flat=True))
    return {person: name for person, name in found.items() if name and person not in already}


def _separate_from_others(club: Club, people: set[int]) -> None:
    """A merge may have been undone before one of the two was erased."""
    merged = club.members.exclude(person__merged_into=None)
    for number, person, into in merged.values_list("number", "person", "person__merged_into"):
        if (person in people) != (into in people):
            members.separate(club, number)


def _erase_in_club(
    erasure: PeopleErasure, witnessed: Witnessed, never_seen: set[str], still_to_come: set[str]
) -> None:
    """Answers the questions of the erasing page as the club must have done.

    `still_to_come` holds the names of others, who get stand-ins of their own afterwards.
    """
    club = erasure.club.idempotency_key
    spared_names = witnessed.names.get(club, set()) | never_seen
    texts = witnessed.texts.get(club, set())
    stand_ins = set(witnessed.stand_ins.values())
    agreed = set()
    for question in erasure.questions():
        if question.words in still_to_come:
            is_spared = True
        elif question.is_a_player:
            is_spared = question.words in spared_names
        else:
            is_spared = were_spared(question, texts, stand_ins)
        if not is_spared:
            agreed.add(question.id)
    erasure.erase(agreed)


def _occupants() -> Iterator[Occupant]:
    who = ("person", "name")
    sources = [
        Seat.objects.values_list("match__watch_key", "match__stint", "number", *who),
        EarlierSeat.objects.values_list("match__watch_key", "stint", "number", *who),
        Player.objects.values_list("entrant__tournament__public_key", "pk", *who),
    ]
    for rows in sources:
        for *place, person, name in rows:
            yield Occupant(tuple(place), person, name)


def _uuids() -> dict[int, UUID]:
    return dict(Person.objects.values_list("pk", "uuid"))


def _uuids_made_at() -> datetime:
    """An upgrade made up the uuids of those who were there. Another upgrade makes up others."""
    applied = MigrationRecorder.Migration.objects.filter(app="people").order_by("applied")
    made_at: datetime = applied.values_list("applied", flat=True)[0]
    return made_at


def _names_in(club: Club) -> set[str]:
    roster = club.members.values_list("person__name", flat=True)
    return {*roster, *guests.names_off_the_roster(club, but_for=())}


def _texts_in(club: Club) -> set[str]:
    return {text for place in typed_in(club) for text in place.texts()}
