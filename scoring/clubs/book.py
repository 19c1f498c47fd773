"""Reading a stored club. A process keeps what it has read, and adds only the matches since."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from referee.clubs.members import merges
from referee.clubs.outcomes import Outcome
from scoring.clubs.models import Club, ClubMatch
from scoring.clubs.sheet import ClubSheet, Scope, season_of
from scoring.web.locking import one_moment

MOST_KEPT = 16


class _Kept(NamedTuple):
    revision: int
    sheet: ClubSheet


_kept: dict[str, _Kept] = {}


def sheet_of(club: Club) -> ClubSheet:
    kept = _kept.get(club.started_by)
    if kept and kept.revision >= club.revision:
        return kept.sheet
    with one_moment():
        club = Club.stored.filter(pk=club.pk).first() or club
        sheet = read(club, kept if kept and kept.revision >= club.rewritten else None)
    _kept.pop(club.started_by, None)
    _kept[club.started_by] = _Kept(club.revision, sheet)
    for name in list(_kept)[:-MOST_KEPT]:
        _kept.pop(name, None)
    return sheet


def read(club: Club, kept: _Kept | None = None) -> ClubSheet:
    roster = club.roster()
    rows, into = club.matches.filter(ended__isnull=False), merges(roster)
    new = _outcomes(rows.filter(revision__gt=kept.revision) if kept else rows)
    new = sorted((outcome.merged(into) for outcome in new), key=_order)
    earlier = kept.sheet if kept else ClubSheet({}, [], club.season_starts, frozenset())
    if new and earlier.outcomes and _order(new[0]) < _order(earlier.outcomes[-1]):
        return read(club)  # an old match was brought in
    scopes = {Scope(season_of(outcome.at, club.season_starts), outcome.game) for outcome in new}
    members, outcomes = {member.id: member for member in roster}, [*earlier.outcomes, *new]
    return ClubSheet(
        members, outcomes, club.season_starts, earlier.scopes | scopes, dict(earlier.tallies)
    )


def _order(outcome: Outcome) -> tuple[object, int]:
    return outcome.at, outcome.match


def _outcomes(rows: QuerySet[ClubMatch]) -> Iterable[Outcome]:
    for match, at, text in rows.values_list("pk", "ended", Cast("outcome", TextField())):
        game, members, places, best_deals, sweeps, comeback = json.loads(text)
        sides = tuple(map(tuple, members))
        assert at
        yield Outcome(match, at, game, sides, (*places,), (*best_deals,), (*sweeps,), comeback)
