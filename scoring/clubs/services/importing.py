"""Bringing an export in. It is written in short turns, and stays hidden until it is whole."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.db import IntegrityError, transaction
from django.http import Http404
from django.utils import timezone

from referee import score_match
from referee.clubs.outcomes import ended_at
from referee.formats import clubs
from scoring.clubs.models import Club, ClubMatch, Member
from scoring.clubs.services.deleting import clear_away
from scoring.clubs.services.matches import row_for, work_out
from scoring.keys import new_key
from scoring.matches import services as matches
from scoring.web.locking import batches, in_turns

ROWS_AT_ONCE = 200

Laid = tuple[matches.Unstored, ClubMatch]


def restore(export: clubs.Export, idempotency_key: str | None = None) -> Club:
    """As a new club, with new links. A repeat of `idempotency_key` gets the first one."""
    earlier = Club.objects.filter(idempotency_key=(idempotency_key := idempotency_key or new_key()))
    if club := earlier.first():
        return club
    played = list(export.matches)
    last = max([export.evening.number, *(match.evening or 0 for match in played)])
    club = Club.objects.create(
        name=export.name,
        house_rules=export.house_rules,
        season_starts=export.season_starts,
        tonight=export.evening._replace(number=last)._asdict(),
        hidden=True,
    )
    try:
        Member.objects.bulk_create(
            Member(club=club, number=member.id, **member._asdict() | {"id": None})
            for member in export.members
        )
        laid = (_laid(club, match) for match in played)
        in_turns(
            batches(laid, ROWS_AT_ONCE, lambda one: 4 + len(one[0].entries)), partial(_store, club)
        )
        with suppress(IntegrityError), transaction.atomic():  # a repeat may have finished first
            Club.stored.filter(pk=club.pk).update(hidden=False, idempotency_key=idempotency_key)
    finally:
        clear_away(Club.stored.filter(pk=club.pk))
    return earlier.get()


def _laid(club: Club, played: clubs.ClubMatch) -> Laid:
    """A tournament's result stays confirmed, though the tournament does not come along."""
    unstored = matches.for_referee(played.record, confirmed=bool(played.result))
    unstored.match.in_tournament = bool(played.result)
    fields = {"result": played.result, "evening": played.evening, "aside": played.aside}
    row = row_for(club, unstored.match, played.members, ended=played.ended, **fields)
    if played.result or unstored.match.winner is not None:
        row.ended = (
            row.ended
            or ended_at(played.record, score_match(played.record))
            or played.record.started
        )
    work_out(row, played.record)
    return unstored, row


def _store(club: Club, laid: Sequence[Laid]) -> None:
    # The time tells an import under way from one that a crash left behind.
    if not Club.stored.filter(pk=club.pk).update(changed_at=timezone.now()):
        raise Http404
    matches.start_in_tournament([unstored for unstored, _ in laid])
    ClubMatch.objects.bulk_create(row for _, row in laid)
