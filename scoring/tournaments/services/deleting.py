"""Deleting a tournament. It is hidden at once, and its rows go in short turns."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone

from scoring.keys import new_key
from scoring.matches.models import Match
from scoring.tournaments.models import Penalty, Table, Tournament
from scoring.tournaments.services.changes import locked, matches_of
from scoring.web.locking import batches, in_turns

ROWS_AT_ONCE = 200
ABANDONED = timedelta(minutes=10)


def delete(tournament: Tournament) -> None:
    with locked(tournament) as now:
        hide(now)
    clear_away(Tournament.stored.filter(pk=tournament.pk))


def hide(tournament: Tournament) -> None:
    """Under its lock. The file that it came from can be imported again from here on."""
    tournament.hidden, tournament.idempotency_key = True, new_key()
    tournament.changed_at = timezone.now()
    tournament.save()


def clear_abandoned() -> None:
    """What a crash left of an import or a deletion."""
    clear_away(Tournament.stored.filter(changed_at__lt=timezone.now() - ABANDONED))


def clear_away(tournaments: QuerySet[Tournament]) -> None:
    """Those of them that are hidden."""
    for tournament in tournaments.filter(hidden=True):
        in_turns(list(_parts(tournament)), _delete)


def _delete(rows: QuerySet[Any]) -> None:
    list(rows.select_for_update().values_list("pk"))  # a deal may be arriving
    rows.delete()


def _parts(tournament: Tournament) -> Iterator[QuerySet[Any]]:
    """The latest matches first, as those are the ones whose links are in use."""
    sized = matches_of(tournament).values_list("pk", Count("entries")).order_by("-pk")
    for batch in batches(sized, ROWS_AT_ONCE, lambda match: 3 + match[1]):
        yield Match.objects.filter(pk__in=[pk for pk, _ in batch])
    for rows in (
        Table.objects.filter(round__tournament=tournament),
        Penalty.objects.filter(entrant__tournament=tournament),
        *(tournament.rounds.all(), tournament.entrants.all(), tournament.log.all()),
    ):
        for keys in batches(rows.values_list("pk", flat=True), ROWS_AT_ONCE):
            yield rows.model._default_manager.filter(pk__in=keys)
    yield Tournament.stored.filter(pk=tournament.pk)
