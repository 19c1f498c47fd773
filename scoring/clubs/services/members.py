"""The roster: adding, respelling, retiring and merging."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from django.shortcuts import get_object_or_404

from referee.clubs.members import MAX_ALIASES, MAX_MEMBERS
from referee.fault_codes import Code
from referee.faults import refuse
from scoring.clubs.models import Club, Guest, Member
from scoring.clubs.services.changes import changing, changing_unless_deleted, log
from scoring.clubs.tonight import Tonight
from scoring.matches.models import EarlierSeat, Seat
from scoring.people import services as persons
from scoring.people.hooks import LockOrder, NameChange, around_name_change
from scoring.people.mentions import mention, respelling_details
from scoring.people.namesakes import told_apart
from scoring.people.who import Who
from scoring.tournaments.models import Player

NEW_MEMBER = 0


def add(club: Club, names: Sequence[str]) -> None:
    """One who is on the roster already is left as they are, so a repeat is harmless."""
    with changing(club) as now:
        enrol(now, names)


def enrol(club: Club, names: Sequence[str]) -> None:
    """Under the club's lock."""
    if people := put_on_roster(club, names):
        log(club, "enrolled", names=", ".join(map(mention, people)))


def put_on_roster(club: Club, names: Sequence[str]) -> list[Who]:
    """As `enrol`, with no line in the log. Returns those who are new."""
    taken = _taken(club)
    new = {name.casefold(): name for name in names if name.casefold() not in taken}
    if club.members.count() + len(new) > MAX_MEMBERS:
        raise refuse(Code.TOO_MANY_MEMBERS, limit=MAX_MEMBERS)
    used = set(club.members.values_list("number", flat=True))
    numbers = (number for number in count(1) if number not in used)
    guests = {guest.name.casefold(): guest for guest in _tonights_guests(club)}
    strangers = iter(persons.introduce(name for key, name in new.items() if key not in guests))
    people = [guests[key].who if key in guests else next(strangers) for key in new]
    rows = Member.objects.bulk_create(
        Member(club=club, number=next(numbers), person_id=who.person) for who in people
    )
    for key, member in zip(new, rows, strict=True):
        if key in guests:  # it is the same person, so tonight's matches count for the member
            guest_was_member(club, guests[key].name, member.number)
            club.match_removed_at = club.changed_at
    return people


def guest_was_member(club: Club, name: str, member: int) -> None:
    """Under the club's lock. The member takes the place of the evening's guest of that name."""
    for guest in club.guests.all():
        if guest.name.casefold() == name.casefold():
            evening, swap = club.evening, {guest.number: member}
            present = tuple(dict.fromkeys(swap.get(one, one) for one in evening.present))
            left = tuple(swap.get(one, one) for one in evening.left)
            club.evening = evening._replace(present=present, left=left)
            persons.delete_and_forget(club.guests.filter(pk=guest.pk))


def _tonights_guests(club: Club) -> list[Guest]:
    tonight = Tonight(club)
    guests = club.guests.filter(person__member=None, person__erased=False)
    return list(guests) if tonight.can_be_resumed or not tonight.is_over else []


def known_as(club: Club, name: str, member: int | None) -> int | None:
    """Under the club's lock. The name is remembered for `member`, which may be `NEW_MEMBER`."""
    if member == NEW_MEMBER:
        enrol(club, [name])
        return _taken(club)[name.casefold()]
    for row in club.members.filter(number=member or 0, person__erased=False):
        _add_alias(row, name, own_name=row.person.name)
    return member


def rename(club: Club, number: int, name: str) -> None:
    """`_check_and_log_members_name` checks that the name is free, and logs the change."""
    member = get_object_or_404(club.members, number=number, person__erased=False)
    persons.respell(member.who, name)


def set_retired(club: Club, number: int, retired: bool) -> None:
    with changing(club) as now:
        _mark_retired(now, number, retired)


def bring_back(club: Club, number: int) -> None:
    """Under the club's lock."""
    _mark_retired(club, number, retired=False)


def _mark_retired(club: Club, number: int, retired: bool) -> None:
    for member in club.members.filter(number=number, person__erased=False, retired=not retired):
        member.retired = retired
        member.save()
        log(club, "retired" if retired else "returned", name=mention(member.who))


def merge(club: Club, number: int, into: int) -> None:
    with changing(club) as now:
        one = now.members.filter(number=number).first()
        other = now.members.filter(number=into).first()
        if not (one and other) or one == other:
            raise refuse(Code.CLUB_CHANGED)
        if one.person.merged_into == other.person:
            return  # a double tap
        if any(member.person.merged_into or member.person.erased for member in (one, other)):
            raise refuse(Code.CLUB_CHANGED)
        _check_never_met(now, one, other)
        persons.merge(one.person_id, other.person_id)
        log(now, "merged", name=mention(one.who), other=mention(other.who))


def _check_never_met(club: Club, one: Member, other: Member) -> None:
    """Two entrants of one tournament may yet be drawn together, so that counts as meeting."""
    first = persons.counted_as([one.person_id])
    second = persons.counted_as([other.person_id])
    seats = Seat.objects.filter(match__in_club__club=club)
    firsts_matches = seats.filter(person__in=first).values("match")
    if seats.filter(person__in=second, match__in=firsts_matches).exists():
        raise refuse(Code.PLAYED_TOGETHER)
    earlier = EarlierSeat.objects.filter(match__in_club__club=club).values_list("match", "stint")
    if set(earlier.filter(person__in=first)) & set(earlier.filter(person__in=second)):
        raise refuse(Code.PLAYED_TOGETHER)
    entered = Player.objects.filter(entrant__tournament__in_club__club=club, until=None)
    firsts_tournaments = entered.filter(person__in=first).values("entrant__tournament")
    if entered.filter(person__in=second, entrant__tournament__in=firsts_tournaments).exists():
        raise refuse(Code.IN_ONE_TOURNAMENT)


def separate(club: Club, number: int) -> None:
    with changing(club) as now:
        merged = now.members.exclude(person__merged_into=None)
        for member in merged.filter(number=number, person__erased=False):
            # Only the roster needs to tell them from somebody who has taken their name since.
            [(name,)] = told_apart([(member.person.name,)], [(name,) for name in _taken(now)])
            persons.separate(member.person_id, name)
            log(now, "separated", name=mention(member.who._replace(name=name)))


@around_name_change(LockOrder.CLUB)
@contextmanager
def _check_and_log_members_name(change: NameChange) -> Iterator[None]:
    """Also when a tournament respells a member."""
    members = Member.objects.filter(person__in=change.people)
    club_id = members.values_list("club", flat=True).first()
    if club_id is None:
        yield
        return
    with changing_unless_deleted(club_id) as club:
        member = members.select_related("person").order_by("number").first()
        if club and member and not change.erases:
            _check_name_is_free(club, member, change.name)
        yield
        if club and member and change.erases:
            members.update(aliases=[], retired=True)
            log(club, "erased", name=mention(member.who._replace(name=change.name)))
        elif club and member and member.person.name == change.was:
            _add_alias(member, member.person.name, own_name=change.name)
            log(club, "renamed", **respelling_details(member.who, change.name))


def _check_name_is_free(club: Club, member: Member, name: str) -> None:
    is_taken = _taken(club).get(name.casefold(), member.number) != member.number
    if is_taken and not member.person.merged_into_id:
        raise refuse(Code.MEMBER_NAME_TAKEN, name=name)


def _taken(club: Club) -> dict[str, int]:
    listed = club.members.filter(person__merged_into=None, person__erased=False)
    return {name.casefold(): n for name, n in listed.values_list("person__name", "number")}


def _add_alias(member: Member, alias: str, own_name: str) -> None:
    aliases = {name.casefold(): name for name in [*member.aliases, alias]}
    aliases.pop(own_name.casefold(), None)
    member.aliases = list(aliases.values())[-MAX_ALIASES:]
    member.save(update_fields=["aliases"])
