"""Putting right who played: a guest who was a member, or a member's seat that was somebody else's.

A guest is any person in the club's matches and tournaments who is not on its roster.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from scoring.clubs.models import Club, LogMention, Member
from scoring.clubs.services.changes import changing, log
from scoring.clubs.services.members import guest_was_member
from scoring.matches import services as matches
from scoring.matches.models import ChangeMention, EarlierSeat, Match, Seat
from scoring.people import services as persons
from scoring.people.mentions import mention
from scoring.people.who import Who
from scoring.tournaments import models as tournaments
from scoring.tournaments.models import Player
from scoring.tournaments.services import players
from scoring.web.locking import in_turns


class OtherName(NamedTuple):
    """A member has played under a name that is not the one on the roster."""

    member: int
    person: int
    name: str
    matches: int


def guest_names(club: Club) -> Counter[str]:
    """Each with its number of matches. An entrant who has not played yet has none."""
    names = Counter(dict.fromkeys(_guests(_players(club)).values_list("name", flat=True), 0))
    names.update(dict(_guests(_seats(club)).values_list("name").annotate(Count("pk"))))
    names.update(who.name for _match, who in _leavers(_guests(_earlier_seats(club))))
    return names


def other_names(club: Club) -> list[OtherName]:
    seats = _seats(club).filter(person__member__club=club, person__erased=False)
    unlike = seats.exclude(name=F("person__name"))
    rows = unlike.values_list("person__member__number", "person", "name").annotate(Count("pk"))
    counts = Counter({(member, person, name): count for member, person, name, count in rows})
    numbers = dict(club.members.filter(person__erased=False).values_list("person", "number"))
    earlier = _earlier_seats(club).filter(person__in=numbers).exclude(name=F("person__name"))
    counts.update((numbers[who.person], *who) for _match, who in _leavers(earlier))
    return sorted(OtherName(*played_as, count) for played_as, count in counts.items())


def claim(club: Club, number: int, name: str) -> int:
    """The guest of that name was this member. Returns in how many matches."""
    member = _member(club, number)
    themselves = persons.counted_as([member.person_id])
    spellings = [guest for guest in guest_names(club) if guest.casefold() == name.casefold()]

    guests_seats = _guests(_seats(club)).filter(name__in=spellings)
    guests_left = _guests(_earlier_seats(club)).filter(name__in=spellings)
    before = guests_seats.count() + len(_leavers(guests_left))

    # Where the member is entered already, an entrant of that name is a namesake.
    entrants = _guests(_players(club)).filter(name__in=spellings)
    for player in entrants.select_related("entrant"):
        fellow_players = Player.objects.filter(entrant__tournament=player.entrant.tournament_id)
        if not fellow_players.filter(person__in=themselves).exists():
            players.identify(player, member.person_id)
    # A rematch that was taken out of the club has the same guest, and so goes along.
    people = guests_seats.exclude(person__in=entrants.values("person")).values("person")
    seats = Seat.objects.filter(_in_runs(club, "match"), person__in=people, name__in=spellings)
    matches.give_seats(seats, member.person_id)
    for match, who in _leavers(guests_left):
        matches.give_earlier_seats(match, who.person, member.person_id)
    claimed = before - guests_seats.count() - len(_leavers(guests_left))
    if claimed:
        with changing(club) as now:
            guest_was_member(now, name, number)
            log(now, "claimed", name=mention(member.who))
    return claimed


def disown(club: Club, number: int, name: str) -> int:
    """Whoever played under that name was not this member, but a guest. Returns how often."""
    member = _member(club, number)
    if name == member.person.name:
        return 0
    seats = list(_seats(club).filter(person=member.person_id, name=name).select_related("match"))
    entrants = list(_players(club).filter(person=member.person_id, name=name))
    left = _leavers(_earlier_seats(club).filter(person=member.person_id, name=name))
    if not (seats or entrants or left):
        return 0
    # A guest belongs to one run of matches, or one match's link could respell them in all.
    guest_in = defaultdict[str, int](lambda: persons.introduce([name])[0].person)

    def disown_seat(seat: Seat) -> None:
        with matches.locked(seat.match) as book:
            if book.people[seat.number] == seat.who:
                guest = guest_in[seat.match.series]
                matches.correct_people(seat.match, {seat.number: guest}, only_as=name)

    for player in entrants:
        players.identify(player, persons.introduce([name])[0].person)
    in_turns(seats, disown_seat)
    for match, who in left:
        matches.give_earlier_seats(match, who.person, guest_in[match.series], only_as=name)
    with changing(club) as now:
        _drop_alias(member, name)
        log(now, "disowned", name=mention(member.who))
    return len(seats) + len(left)


def names_off_the_roster(club: Club, but_for: Collection[int]) -> set[str]:
    """Guests' names, and members' other ones, wherever the club's links lead."""
    names: set[str] = set()
    for rows in _off_the_roster(club, but_for):
        names.update(rows.values_list("name", flat=True).distinct())
    for member in club.members.exclude(person__in=but_for):
        names.update(member.aliases)
    return names


def people_of(club: Club) -> set[int]:
    """Its members, and everybody else who is named wherever its links lead."""
    people = set(club.members.values_list("person", flat=True))
    for rows in _off_the_roster(club, but_for=()):
        people.update(rows.values_list("person", flat=True))
    return people


def set_apart_all_called(club: Club, name: str, but_for: Collection[int]) -> set[int]:
    """Returns people who go by this name and no other, so that erasing them harms nobody else.

    Whoever also has another name keeps that one, and a new person takes their rows with this one.
    """
    for other in other_names(club):
        if other.name == name and other.person not in but_for:
            disown(club, other.member, name)
    for member in club.members.all():
        _drop_alias(member, name)

    people: set[int] = set()
    for rows in _off_the_roster(club, but_for):
        people.update(rows.filter(name=name).values_list("person", flat=True))
    # Before people were rows, two guests who took turns in one seat were stored as one.
    seats_under_other_names = Seat.objects.filter(person__in=people).exclude(name=name)
    have_another_name = {
        *seats_under_other_names.values_list("person", flat=True),
        *club.members.filter(person__in=people).values_list("person", flat=True),
    }
    split_off = {persons.split_off(Who(person, name)) for person in have_another_name}
    return (people - have_another_name) | split_off


def _drop_alias(member: Member, name: str) -> None:
    aliases = [alias for alias in member.aliases if alias.casefold() != name.casefold()]
    if aliases != member.aliases:
        member.aliases = aliases
        member.save(update_fields=["aliases"])


def _member(club: Club, number: int) -> Member:
    members = club.members.select_related("person")
    return get_object_or_404(members, number=number, person__erased=False)


def _seats(club: Club) -> QuerySet[Seat]:
    return Seat.objects.filter(match__in_club__club=club)


def _earlier_seats(club: Club) -> QuerySet[EarlierSeat]:
    return EarlierSeat.objects.filter(match__in_club__club=club)


def _leavers(seats: QuerySet[EarlierSeat]) -> list[tuple[Match, Who]]:
    """Those of them who did not finish the match under that name, once for each match."""
    stayed = Seat.objects.filter(
        match=OuterRef("match"), person=OuterRef("person"), name=OuterRef("name")
    )
    left = seats.exclude(Exists(stayed)).select_related("match").order_by("match")
    return list(dict.fromkeys((seat.match, seat.who) for seat in left))


def _players(club: Club) -> QuerySet[Player]:
    return Player.objects.filter(entrant__tournament__in_club__club=club)


def _in_runs(club: Club, match: str) -> Q:
    """The club's matches, and their rematches that are in no club. `match` is the path to one."""
    series = club.matches.values("match__series")
    is_outside = Q(**{f"{match}__series__in": series, f"{match}__in_club": None})
    return Q(**{f"{match}__in_club__club": club}) | is_outside


def _off_the_roster(club: Club, but_for: Collection[int]) -> list[QuerySet[Any]]:
    everywhere: list[QuerySet[Any]] = [
        Seat.objects.filter(_in_runs(club, "match")),
        EarlierSeat.objects.filter(_in_runs(club, "match")),
        _players(club),
        club.guests.all(),
        ChangeMention.objects.filter(_in_runs(club, "line__match")),
        tournaments.LogMention.objects.filter(line__tournament__in_club__club=club),
        LogMention.objects.filter(line__club=club),
    ]
    is_a_guest = Q(person__member=None, person__erased=False)
    is_another_name = Q(person__member__club=club) & ~Q(name=F("person__name"))
    return [
        rows.filter(is_a_guest | is_another_name).exclude(person__in=but_for) for rows in everywhere
    ]


def _guests(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.filter(person__member=None, person__erased=False)
