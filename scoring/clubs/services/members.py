"""The roster: adding, renaming, retiring and merging."""

from collections.abc import Sequence
from itertools import count

from django.shortcuts import get_object_or_404

from referee.clubs.members import MAX_ALIASES, MAX_MEMBERS, merges
from referee.fault_codes import Code
from referee.faults import refuse
from scoring.clubs.models import Club, Member
from scoring.clubs.services.changes import changing

NEW_MEMBER = 0


def add(club: Club, names: Sequence[str]) -> None:
    """One who is on the roster already is left as they are, so a repeat is harmless."""
    with changing(club) as now:
        enrol(now, names)


def enrol(club: Club, names: Sequence[str]) -> list[Member]:
    """Under the club's lock."""
    taken = _taken(club)
    new = list({name.casefold(): name for name in names if name.casefold() not in taken}.values())
    if club.members.count() + len(new) > MAX_MEMBERS:
        raise refuse(Code.TOO_MANY_MEMBERS, limit=MAX_MEMBERS)
    used = set(club.members.values_list("number", flat=True))
    numbers = (number for number in count(1) if number not in used)
    return Member.objects.bulk_create(
        Member(club=club, number=number, name=name)
        for name, number in zip(new, numbers, strict=False)
    )


def known_as(club: Club, name: str, member: int | None) -> int | None:
    """Under the club's lock. The name is remembered for `member`, which may be `NEW_MEMBER`."""
    if member == NEW_MEMBER:
        enrol(club, [name])
        return _taken(club)[name.casefold()]
    for row in club.members.filter(number=member or 0, erased=False):
        _alias(row, name)
        row.save()
    return member


def rename(club: Club, number: int, name: str) -> None:
    with changing(club) as now:
        row = get_object_or_404(now.members, number=number, erased=False)
        if _taken(now).get(name.casefold(), number) != number:
            raise refuse(Code.MEMBER_NAME_TAKEN, name=name)
        before, row.name = row.name, name
        _alias(row, before)
        row.save()


def set_retired(club: Club, number: int, retired: bool) -> None:
    with changing(club) as now:
        now.members.filter(number=number, erased=False).update(retired=retired)


def merge(club: Club, number: int, into: int) -> None:
    with changing(club) as now:
        roster = {member.id: member for member in now.roster()}
        one, other = roster.get(number), roster.get(into)
        if one and one.merged_into == into:
            return  # a double tap
        if (
            not (one and other)
            or one is other
            or any(m.merged_into or m.erased for m in (one, other))
        ):
            raise refuse(Code.CLUB_CHANGED)
        counted = merges(roster.values())
        for players in now.matches.values_list("players", flat=True):
            if {counted.get(member, member) for member in players.values()} >= {number, into}:
                raise refuse(Code.PLAYED_TOGETHER)
        now.members.filter(number=number).update(merged_into=into)
        now.rewritten = now.revision


def unmerge(club: Club, number: int) -> None:
    with changing(club) as now:
        for row in now.members.filter(number=number, erased=False).exclude(merged_into=None):
            if row.name.casefold() in _taken(now):
                row.name = f"{row.name[:50]} ({number})"
            row.merged_into, now.rewritten = None, now.revision
            row.save()


def _taken(club: Club) -> dict[str, int]:
    listed = club.members.filter(merged_into=None).values_list("name", "number")
    return {name.casefold(): number for name, number in listed}


def _alias(row: Member, name: str) -> None:
    others = {alias.casefold(): alias for alias in [*row.aliases, name]}
    others.pop(row.name.casefold(), None)
    row.aliases = list(others.values())[-MAX_ALIASES:]
