"""Reading a stored club. A process keeps what it has read, and adds only the matches since."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple, cast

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


_kept: dict[tuple[int, str], _Kept] = {}


def sheet_of(club: Club) -> ClubSheet:
    kept = _kept.get(name := (club.pk, club.idempotency_key))
    if kept and kept.revision >= club.revision:
        return kept.sheet
    with one_moment():
        club = Club.stored.filter(pk=club.pk).first() or club
        sheet = read(club, kept if kept and kept.revision >= club.rewritten else None)
    _kept.pop(name, None)
    _kept[name] = _Kept(club.revision, sheet)
    for oldest in list(_kept)[:-MOST_KEPT]:
        _kept.pop(oldest, None)
    return sheet


def read(club: Club, kept: _Kept | None = None) -> ClubSheet:
    roster = club.roster()
    rows, into = club.matches.filter(finished=True), merges(roster)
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
        stored = json.loads(text)
        stored["members"] = tuple(map(tuple, stored["members"]))
        stored |= {name: tuple(stored[name]) for name in ("places", "best_deals", "sweeps")}
        yield Outcome(match, cast(datetime, at), **stored)
