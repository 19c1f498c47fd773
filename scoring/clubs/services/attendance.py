"""Who is at the evening: beginning it, coming and going, ending it and resuming it."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from django.db.models import QuerySet

from referee.clubs.evenings import PRESENT, Evening, Way
from referee.fault_codes import Code
from referee.faults import refuse
from referee.formats.clubs import HouseRules
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.played import read_played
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
            now.evening = Evening(way=way)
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
        were_here = dict.fromkeys((*now.evening.left, *now.evening.present))
        left = tuple(person for person in were_here if person not in present)
        now.gathered_at = now.changed_at
        now.evening = now.evening._replace(present=present, left=left)


def end(club: Club, number: int) -> None:
    """`number` is the evening that the page showed, so a stale page cannot end a later one."""
    with changing(club) as now:
        if now.evening.number == number and not Tonight(now).is_over:
            now.evening_ended_at = now.changed_at


def resume(club: Club) -> None:
    with changing(club) as now:
        if Tonight(now).can_be_resumed:
            begun_since = now.matches.filter(match__started_at__gte=now.evening_ended_at)
            now.evening_ended_at = None
            now.gathered_at = now.changed_at
            _take_in(now, begun_since.filter(evening=None, tournament=None, finished=False))


def _take_in(club: Club, rows: QuerySet[ClubMatch]) -> None:
    """A table may have begun another match meanwhile, and its players must not be seated twice."""
    for played in read_played(rows.order_by("pk")):
        tonight = Tonight(club)
        if place := tonight.place_for(tonight.people_in(played)):
            club.matches.filter(pk=played.match.pk).update(**place)


def _begin(club: Club) -> None:
    persons.delete_and_forget(club.guests.all())
    club.evening_ended_at = None
    club.evening = club.evening._replace(number=club.evening.number + 1, present=(), left=())


def _admit(club: Club, new_members: Sequence[str], guests: Sequence[str]) -> list[int]:
    """Returns their numbers. Whoever is known by that name already is not added again."""
    members.enrol(club, new_members)
    known = Tonight(club).by_name
    for name in new_members:
        members.bring_back(club, known[name.casefold()])
    for who in persons.introduce(name for name in guests if name.casefold() not in known):
        known[who.name.casefold()] = club.guests.create(person_id=who.person, name=who.name).number
    return [known[name.casefold()] for name in (*new_members, *guests)]
