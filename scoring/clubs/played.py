"""Reading some of a club's matches with their people and results, for lists and the evening."""

from collections import defaultdict
from datetime import date, tzinfo
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from referee.clubs.outcomes import Members
from referee.seating import Sides, sides_of
from scoring.clubs.models import ClubMatch, Member, day_of
from scoring.keys import fingerprint
from scoring.matches.models import Entry, Match, Seat
from scoring.matches.results import MatchResult, Source


class Played(NamedTuple):
    row: ClubMatch
    match: Match
    sides: Sides
    members: Members
    result: MatchResult | None
    people: tuple[tuple[int, ...], ...]
    """The persons' ids, by side."""
    has_deals: bool

    @property
    def is_scored(self) -> bool:
        """Deals can add up to nil, and a match can begin with points and no deal."""
        return self.has_deals or any(self.match.totals)

    def day(self, zone: tzinfo) -> date:
        return day_of(self.match.setup.get("date"), self.row.ended or self.match.started_at, zone)

    @property
    def is_from_paper(self) -> bool:
        """Typed in at the club. A tournament's result from paper is the tournament's."""
        is_typed = self.result is not None and self.result.source == Source.PAPER
        return is_typed and self.row.event is None

    @property
    def is_only_a_result(self) -> bool:
        """It was added from paper, so there is no match that could be played on."""
        is_agreed = self.result is not None and self.result.is_agreed
        return is_agreed and self.row.table is None and not self.is_scored

    @property
    def is_in_play(self) -> bool:
        return self.result is None and not self.match.is_put_away


def result_mark(match: Match, result: MatchResult | None) -> str:
    """Changes with a match's deals, players and result, so that a stale form can be noticed."""
    return fingerprint("result", [match.revision, result])[:12]


def read_played(rows: QuerySet[ClubMatch]) -> list[Played]:
    deals = Entry.objects.filter(match=OuterRef("pk"), number__isnull=False)
    found = list(rows.select_related("match__result").annotate(has_deals=Exists(deals)))
    if not found:
        return []
    numbers = dict(Member.objects.filter(club=found[0].club_id).values_list("person", "number"))
    seats = Seat.objects.filter(match__in=[row.pk for row in found]).order_by("number")
    names, seated = defaultdict(list), defaultdict(list)
    for match, person, name in seats.values_list("match", "person", "name"):
        names[match].append(name)
        seated[match].append(person)

    played = []
    for row in found:
        if row.pk in names:  # or it was deleted between the two queries
            count = len(row.match.side_ids)
            sides = sides_of(names[row.pk], count)
            people = sides_of(seated[row.pk], count)
            row.match.sides = sides
            members = tuple(tuple(map(numbers.get, side)) for side in people)
            result = row.match.stored_result()
            played.append(Played(row, row.match, sides, members, result, people, row.has_deals))
    return played
