"""Reading a stored club. A process keeps what it has read, and adds only the matches since."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from referee.clubs.leagues import season_of
from referee.clubs.members import Member, merges
from referee.clubs.outcomes import Highlights, Outcome, TableResult, once_each, outcome_of
from referee.seating import sides_of
from scoring.clubs.models import Club, ClubMatch, day_of, event_of
from scoring.clubs.sheet import ClubSheet, Scope
from scoring.matches.models import Seat
from scoring.web.locking import one_moment

MOST_KEPT = 16

Mark = tuple[int, int, datetime | None]
"""A match's id, `revision` and `counted_at`."""


class _Kept(NamedTuple):
    club: Club
    sheet: ClubSheet
    last_counted: Mark | None


_kept: dict[tuple[int, str], _Kept] = {}


def sheet_of(club: Club) -> ClubSheet:
    name = (club.pk, club.idempotency_key)
    kept = _kept.get(name)
    # Restoring a backup makes revisions repeat, but not the times that go with them.
    if kept and (kept.club.revision, kept.club.changed_at) == (club.revision, club.changed_at):
        return kept.sheet
    with one_moment():
        club = Club.stored.filter(pk=club.pk).first() or club
        roster = club.roster_by_person()
        sheet = (kept and _continued(kept, club, roster)) or read(club)
        last_counted = _marks(club.matches.order_by("-revision")).first()
    _kept.pop(name, None)
    _kept[name] = _Kept(club, sheet, last_counted)
    for oldest in list(_kept)[:-MOST_KEPT]:
        _kept.pop(oldest, None)
    return sheet


def read(club: Club) -> ClubSheet:
    roster = club.roster_by_person()
    nothing = ClubSheet({}, [], club.season_starts, frozenset())
    return _with_more(nothing, club, roster, _outcomes(club.matches.all(), roster, club.zone))


def _continued(kept: _Kept, club: Club, roster: Mapping[int, Member]) -> ClubSheet | None:
    """The kept sheet with the matches that have ended since. None if anything earlier changed."""
    sheet, mark = kept.sheet, kept.last_counted
    was = (kept.club.match_removed_at, kept.club.time_zone, sheet.season_starts, sheet.merges)
    if was != (club.match_removed_at, club.time_zone, club.season_starts, merges(roster.values())):
        return None
    if mark and _marks(club.matches.filter(pk=mark[0])).first() != mark:
        return None  # it has been corrected, or a backup from before it has been restored

    since = club.matches.filter(revision__gt=mark[1]) if mark else club.matches.all()
    changed = set(since.values_list("pk", flat=True))
    if changed and any(outcome.match in changed for outcome in sheet.outcomes):
        return None
    new = _outcomes(since, roster, club.zone) if changed else []
    if new and sheet.outcomes and _order(new[0]) < _order(sheet.outcomes[-1]):
        return None  # an old match was brought in
    return _with_more(sheet, club, roster, new)


def _with_more(
    earlier: ClubSheet, club: Club, roster: Mapping[int, Member], new: list[Outcome]
) -> ClubSheet:
    scopes = {Scope(season_of(outcome.day, club.season_starts), outcome.game) for outcome in new}
    changed = {scope.season for scope in scopes}
    return ClubSheet(
        members={member.id: member for member in roster.values()},
        outcomes=[*earlier.outcomes, *new],
        season_starts=earlier.season_starts,
        scopes=earlier.scopes | scopes,
        tallies=dict(earlier.tallies),
        best_evenings=club.evenings_counted,
        seasons={year: one for year, one in dict(earlier.seasons).items() if year not in changed},
    )


def _marks(rows: QuerySet[ClubMatch]) -> QuerySet[ClubMatch, Mark]:
    return rows.values_list("pk", "revision", "counted_at")


def _order(outcome: Outcome) -> tuple[datetime, int]:
    return outcome.at, outcome.match


def _outcomes(
    rows: QuerySet[ClubMatch], roster: Mapping[int, Member], zone: tzinfo
) -> list[Outcome]:
    into = merges(roster.values())
    counted_as = {person: into.get(member.id, member.id) for person, member in roster.items()}
    return sorted(_read_outcomes(rows.filter(finished=True), counted_as, zone), key=_order)


def _read_outcomes(
    rows: QuerySet[ClubMatch], counted_as: Mapping[int, int], zone: tzinfo
) -> Iterator[Outcome]:
    seated = defaultdict[int, list[int | None]](list)
    seats = Seat.objects.filter(match__in=rows.values("pk")).order_by("match", "number")
    for match, person in seats.values_list("match", "person").iterator():
        seated[match].append(counted_as.get(person))

    found = rows.values_list(
        "pk",
        "ended",
        "match__setup__rules__game",
        Cast("match__side_ids", TextField()),
        Cast("match__result__totals", TextField()),
        "match__result__winner",
        Cast("highlights", TextField()),
        "match__setup__date",
        "match__started_at",
        "evening",
        "tournament",
        "former_tournament",
    )
    for match, ended, game, side_ids, totals, winner, highlights, *occasion in found.iterator():
        dated, started, evening, tournament, former_tournament = occasion
        is_at_evening = evening and not dated  # a date of its own must not move the others
        count = len(json.loads(side_ids))
        people = seated.pop(match)
        members = sides_of(people, count)
        if len(set(people)) < len(people):
            members = once_each(members)
        result = TableResult(tuple(json.loads(totals)[:count]), winner)
        yield outcome_of(
            match,
            ended,
            sys.intern(game),
            members,
            result,
            _highlights(highlights),
            day=day_of(dated, ended, zone),
            evening=evening if is_at_evening else None,
            tournament=event_of(tournament, former_tournament),
            began=min(started, ended).astimezone(zone).date() if is_at_evening else None,
        )


@lru_cache(maxsize=4096)
def _highlights(text: str) -> Highlights:
    best_deals, sweeps, comeback = json.loads(text) or Highlights()
    return Highlights(tuple(best_deals), tuple(sweeps), comeback)
