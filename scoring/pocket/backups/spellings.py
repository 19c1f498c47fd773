"""A name that is put right in one match changes in all of its run, and only that one says so."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from scoring.matches.history import Kind
from scoring.matches.models import Change, ChangeMention, EarlierSeat, Match, Seat
from scoring.people import services as persons
from scoring.people.models import Person
from scoring.people.who import Who
from scoring.pocket.backups.copies import Copy, copies_of


class Respelling(NamedTuple):
    at: datetime
    was: str
    name: str


def use_latest_spellings() -> None:
    """After a restore, when a run's matches may have come from before and after a respelling."""
    with_respellings = Match.objects.filter(changes__kind=Kind.PLAYERS).distinct()
    for uuid, respellings in _respellings(copies_of(with_respellings)).items():
        person, latest = Person.objects.get(uuid=uuid), max(respellings).name
        for former in {one.was for one in respellings} & _names_in_use(person):
            persons.respell(Who(person.pk, former), latest)


def _respellings(copies: Iterable[Copy]) -> dict[UUID, list[Respelling]]:
    """A line about the players names each as they were spelled before it, and then after it."""
    found = defaultdict(list)
    for copy in copies:
        times = {line.pk: line.at for line in copy.rows(Change) if line.kind == Kind.PLAYERS}
        spellings = defaultdict(list)
        for mention in copy.rows(ChangeMention):
            if mention.line_id in times:
                spellings[mention.line_id, mention.person_id].append(mention.name)
        for (line, person), names in spellings.items():
            if names[0] != names[-1]:
                found[copy.people[person].uuid].append(Respelling(times[line], names[0], names[-1]))
    return found


def _names_in_use(person: Person) -> set[str]:
    seats = Seat.objects.filter(person=person).values_list("name", flat=True)
    earlier_seats = EarlierSeat.objects.filter(person=person).values_list("name", flat=True)
    return {person.name, *seats, *earlier_seats}
