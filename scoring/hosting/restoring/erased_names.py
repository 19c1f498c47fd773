"""Erasing from a restored database the names that a witness has erased.

Nothing stores an erased name, or the answers that the club gave when it erased one. So both are
worked out by comparing the two databases.
"""

from collections import defaultdict

from scoring.clubs.models import Club, Member
from scoring.clubs.services import guests, members
from scoring.clubs.services.erasing import PeopleErasure
from scoring.hosting.restoring.typed_words import take_over_erased_texts, were_spared
from scoring.hosting.restoring.witnessed import (
    Occupant,
    Witnessed,
    occupants,
    uuids,
    uuids_made_at,
)
from scoring.people import services as persons
from scoring.people.models import Person

StandIns = dict[int, str]
"""By a person's id in the restored database."""


def erase_again(witnessed: Witnessed | None) -> None:
    if witnessed is None:
        return
    seated = list(occupants())
    stand_ins = _people_to_erase(witnessed, seated)
    never_seen = _names_in_deleted_places(witnessed, seated)
    for club in Club.objects.all():
        in_club = {one: stand_ins[one] for one in guests.people_of(club) & stand_ins.keys()}
        _erase_in_club(club, in_club, witnessed, never_seen)
        take_over_erased_texts(club, witnessed)
    # Those who are left had matches that joined a club only after the backup.
    for person in stand_ins.keys() - _erased_already():
        persons.erase([person], stand_ins[person])


def _people_to_erase(witnessed: Witnessed, seated: list[Occupant]) -> StandIns:
    by_uuid = {pk: witnessed.stand_ins.get(uuid, "") for pk, uuid in uuids().items()}
    found = _guests_by_place(witnessed, seated)
    for stand_ins in (by_uuid, _members_by_number(witnessed)):
        found |= {person: name for person, name in stand_ins.items() if name}
    return {person: found[person] for person in found.keys() - _erased_already()}


def _members_by_number(witnessed: Witnessed) -> StandIns:
    """A number can be given out again, so it is trusted only where the uuids cannot be compared."""
    if witnessed.uuids_made_at == uuids_made_at():
        return {}
    roster = Member.objects.values_list("person", "club__idempotency_key", "number")
    return {
        person: witnessed.stand_ins_of_members.get((club, number), "")
        for person, club, number in roster
    }


def _guests_by_place(witnessed: Witnessed, seated: list[Occupant]) -> StandIns:
    """A guest may have been recognised as a member later, who then took over all their places."""
    on_a_roster = set(Member.objects.values_list("person", flat=True))
    uuid_of = uuids()
    return {
        person: stand_in
        for place, person, _name in seated
        if (stand_in := witnessed.stand_ins_of_places.get(place))
        and person not in on_a_roster
        and uuid_of[person] not in witnessed.still_playing
    }


def _erased_already() -> set[int]:
    return set(Person.objects.filter(erased=True).values_list("pk", flat=True))


def _names_in_deleted_places(witnessed: Witnessed, seated: list[Occupant]) -> set[str]:
    """The club was never asked about these, unless the name was erased from another place."""
    later = witnessed.stand_ins_of_places
    deleted = {one.name for one in seated if one.place not in later}
    return deleted - {one.name for one in seated if later.get(one.place)}


def _erase_in_club(
    club: Club, stand_ins: StandIns, witnessed: Witnessed, never_seen: set[str]
) -> None:
    humans = defaultdict(set)
    for person, stand_in in stand_ins.items():
        humans[stand_in].add(person)
    still_to_come = set(stand_ins)
    for stand_in, people in humans.items():
        still_to_come -= people
        _separate_from_others(club, people)
        erasure = PeopleErasure(club, people, stand_in)
        erasure.erase(_agreed(erasure, witnessed, never_seen, persons.names_of(still_to_come)))


def _separate_from_others(club: Club, people: set[int]) -> None:
    """A merge may have been undone before one of the two was erased."""
    merged = club.members.exclude(person__merged_into=None)
    for number, person, into in merged.values_list("number", "person", "person__merged_into"):
        if (person in people) != (into in people):
            members.separate(club, number)


def _agreed(
    erasure: PeopleErasure, witnessed: Witnessed, never_seen: set[str], still_to_come: set[str]
) -> set[str]:
    """Answers the questions of the erasing page as the club must have done.

    `still_to_come` holds the names of others, who get stand-ins of their own afterwards.
    """
    # A player whose match has been deleted may be anybody, but the very name must not return.
    spared_names = witnessed.of(erasure.club).names | (never_seen - erasure.names)
    agreed = set()
    for question in erasure.questions():
        if question.words in still_to_come:
            is_spared = True
        elif question.is_a_player:
            is_spared = question.words in spared_names
        else:
            is_spared = were_spared(question, erasure.club, witnessed)
        if not is_spared:
            agreed.add(question.id)
    return agreed
