"""Reading every result of a club, a batch at a time, with only what a spreadsheet would hold."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from referee.clubs.members import Member, merges
from referee.seating import sides_of
from scoring.clubs.models import Club, ClubMatch, day_of
from scoring.matches.models import Seat
from scoring.web.locking import batches

_AT_ONCE = 900


class Seated(NamedTuple):
    member: Member | None
    """The one for whom the seat counts. None for a guest."""
    played_as: str


class PastResult(NamedTuple):
    day: date
    game: str
    sides: Sequence[Sequence[Seated]]
    """Without those who forfeited."""
    totals: Sequence[int] | None
    winner: int


def past_results(club: Club, rows: QuerySet[ClubMatch]) -> Iterator[PastResult]:
    """The finished ones among `rows`, in the order of play. Call it within `one_moment`."""
    roster = club.roster_by_person()
    by_number = {member.id: member for member in roster.values()}
    into = merges(roster.values())
    counted_as = {person: by_number[into.get(one.id, one.id)] for person, one in roster.items()}

    in_order = rows.filter(finished=True).order_by("ended", "pk")
    for ids in batches(in_order.values_list("pk", flat=True), _AT_ONCE):
        seats = _seats(ids, counted_as)
        found = ClubMatch.objects.filter(pk__in=ids).order_by("ended", "pk")
        for match, ended, dated, game, side_ids, totals, winner in found.values_list(
            "pk",
            "ended",
            "match__setup__date",
            "match__setup__rules__game",
            "match__side_ids",
            "match__result__totals",
            "match__result__winner",
        ):
            assert ended is not None
            assert winner is not None
            day = day_of(dated, ended, club.zone)
            sides = sides_of(seats[match], len(side_ids))
            if totals[winner] is None:
                yield PastResult(day, game, sides, None, winner)
            else:
                played = [n for n in range(len(sides)) if totals[n] is not None]
                points = [totals[n] for n in played]
                sides_that_played = [sides[n] for n in played]
                yield PastResult(day, game, sides_that_played, points, played.index(winner))


def _seats(matches: Sequence[int], counted_as: Mapping[int, Member]) -> dict[int, list[Seated]]:
    seated = defaultdict[int, list[Seated]](list)
    seats = Seat.objects.filter(match__in=matches).order_by("match", "number")
    for match, person, name in seats.values_list("match", "person", "name"):
        member = counted_as.get(person)
        if any(member is other.member for other in seated[match]):
            member = None  # nobody plays against themselves, so the table counts a guest
        seated[match].append(Seated(member, name))
    return seated
