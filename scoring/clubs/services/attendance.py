"""Who is at the evening: beginning it, coming and going, ending it and resuming it."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from referee.clubs.evenings import PRESENT, Evening, Way
from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.clubs import HouseRules
from scoring.clubs.models import Club
from scoring.clubs.services import members
from scoring.clubs.services.changes import changing
from scoring.clubs.tonight import Tonight
from scoring.people import services as persons


class Comings(NamedTuple):
    """Only what one phone has changed, so that two can both tick."""

    coming: Set[int]
    going: Set[int]
    guests: Sequence[str] = ()
    new_members: Sequence[str] = ()


def come_and_go(club: Club, comings: Comings, house_rules: HouseRules, way: Way) -> None:
    """The first to come begin a new evening, and the last to go end it.

    A club that has chosen no `house_rules` or `way` takes these, so that every phone sees the same.
    """
    with changing(club) as now:
        now.house_rules = now.house_rules or house_rules
        if not now.tonight:
            keep(now, Evening(way=way))
        if Tonight(now).is_over:
            if not (comings.coming or comings.guests or comings.new_members):
                return
            _begin(now)
        coming = {*comings.coming, *_admit(now, comings.new_members, comings.guests)}

        tonight = Tonight(now)
        staying = [person for person in tonight.present if person not in comings.going]
        known = [person for person in tonight.names if person in coming]
        present = tuple(dict.fromkeys([*staying, *known]))
        if len(present) > PRESENT[-1]:
            raise refuse(Code.TOO_MANY_PRESENT, limit=PRESENT[-1])
        if not present:
            now.evening_ended_at = now.changed_at
            return
        were_here = (*now.evening.left, *tonight.present)
        left = tuple(person for person in were_here if person not in present)
        now.gathered_at = now.changed_at
        keep(now, now.evening._replace(present=present, left=left))


def end(club: Club, number: int) -> None:
    """`number` is the evening that the page showed, so a stale page cannot end a later one."""
    with changing(club) as now:
        if now.evening.number == number and not Tonight(now).is_over:
            now.evening_ended_at = now.changed_at


def resume(club: Club) -> None:
    with changing(club) as now:
        if Tonight(now).can_be_resumed:
            now.evening_ended_at = None
            now.gathered_at = now.changed_at


def guest_was_member(club: Club, name: str, member: int) -> None:
    """Under the club's lock. The member takes the place of the evening's guest of that name."""
    evening = club.evening
    for guest in club.guests.all():
        if guest.name.casefold() == name.casefold():
            swap = {guest.number: member}
            present, left = (
                tuple(dict.fromkeys(swap.get(person, person) for person in people))
                for people in (evening.present, evening.left)
            )
            keep(club, evening._replace(present=present, left=left))
            persons.delete_and_forget(club.guests.filter(pk=guest.pk))


def keep(club: Club, evening: Evening) -> None:
    club.tonight = evening._asdict()


def _begin(club: Club) -> None:
    persons.delete_and_forget(club.guests.all())
    club.evening_ended_at = None
    keep(club, club.evening._replace(number=club.evening.number + 1, present=(), left=()))


def _admit(club: Club, new_members: Sequence[str], guests: Sequence[str]) -> list[int]:
    """Returns their numbers. Whoever is known by that name already is not added again."""
    members.enrol(club, new_members)
    known = Tonight(club).by_name
    for name in new_members:
        members.bring_back(club, known[name.casefold()])
        guest_was_member(club, name, known[name.casefold()])
    for who in persons.introduce(name for name in guests if name.casefold() not in known):
        known[who.name.casefold()] = club.guests.create(person_id=who.person, name=who.name).number
    return [known[name.casefold()] for name in (*new_members, *guests)]
