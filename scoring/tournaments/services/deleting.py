"""Deleting a tournament. It is hidden at once, and its rows go in short steps."""

from collections.abc import Iterator
from functools import partial

from django.db import transaction
from django.db.models import Count
from django.shortcuts import get_object_or_404

from scoring.matches import services as matches
from scoring.people import services as persons
from scoring.tournaments import signals
from scoring.tournaments.models import Entrant, LogMention, Penalty, Player, Table, Tournament
from scoring.tournaments.services.changes import matches_of
from scoring.web.hidden import ROWS_AT_ONCE, HiddenWork, Step, delete_steps
from scoring.web.locking import batches

MATCH_ROWS_AT_ONCE = 5 * ROWS_AT_ONCE
"""Deleting matches takes some thirty queries, however few they are."""


def delete(tournament: Tournament) -> None:
    hide(tournament)
    HIDDEN.clear_away(tournament)


def hide(tournament: Tournament) -> None:
    with transaction.atomic():
        now = get_object_or_404(Tournament.objects.select_for_update(), pk=tournament.pk)
        HIDDEN.hide(now)
        signals.deleting.send(Tournament, tournament=now)


def _steps(tournament: Tournament) -> Iterator[Step]:
    sized = matches_of(tournament).values_list("pk", Count("entries")).order_by("-pk")
    for batch in batches(sized, MATCH_ROWS_AT_ONCE, lambda match: 5 + match[1]):
        yield partial(matches.delete_matches, [pk for pk, _ in batch])
    yield from delete_steps(Table.objects.filter(round__tournament=tournament))
    yield from delete_steps(Penalty.objects.filter(entrant__tournament=tournament))
    yield from delete_steps(tournament.rounds.all())
    for people in (
        LogMention.objects.filter(line__tournament=tournament),
        Player.objects.filter(entrant__tournament=tournament),
    ):
        yield from delete_steps(people, persons.delete_and_forget)
    yield from delete_steps(Entrant.stored.filter(tournament=tournament))
    yield from delete_steps(tournament.log.all())


HIDDEN = HiddenWork(Tournament, _steps)
