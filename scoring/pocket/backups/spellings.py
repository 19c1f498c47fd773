"""A name that is put right in one match changes in all of its run, and only that one says so."""

from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from scoring.matches.models import Seat
from scoring.people import services as persons
from scoring.people.models import Person
from scoring.people.who import Who
from scoring.pocket.models import LastRespelling

NEVER = datetime.min.replace(tzinfo=UTC)


class Spelling(NamedTuple):
    since: datetime
    name: str


def read_spellings() -> dict[UUID, Spelling]:
    times = dict(LastRespelling.objects.values_list("of", "at"))
    people = Person.objects.values_list("pk", "uuid", "name")
    return {uuid: Spelling(times.get(pk, NEVER), name) for pk, uuid, name in people}


def use_latest_spellings(theirs: dict[UUID, Spelling]) -> None:
    """After a restore, when a run's matches may have come from before and after a respelling."""
    for uuid, own in read_spellings().items():
        other = theirs.get(uuid, own)
        if other.since == own.since:
            continue
        person = Person.objects.get(uuid=uuid)
        former, latest = sorted([own, other])
        is_seated_so = Seat.objects.filter(person=person, name=former.name).exists()
        if is_seated_so or person.name == former.name:
            persons.respell(Who(person.pk, former.name), latest.name)
        LastRespelling.objects.update_or_create(of=person, defaults={"at": latest.since})
