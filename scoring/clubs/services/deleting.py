"""Deleting a club with its matches. It is hidden at once, and its rows go in short steps."""

from collections.abc import Iterator
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from scoring.clubs.models import Club, LogMention
from scoring.matches import services as matches
from scoring.people import services as persons
from scoring.web.hidden import HiddenWork, Step, delete_steps
from scoring.web.locking import batches

MATCHES_AT_ONCE = 40


def delete(club: Club, only_among: QuerySet[Club] | None = None) -> bool:
    """Its tournaments stay, with their matches. Returns whether this call deleted it."""
    among = Club.objects.all() if only_among is None else only_among
    with transaction.atomic():
        list(Club.objects.select_for_update().filter(pk=club.pk))
        now = among.filter(pk=club.pk).first()
        if now:
            HIDDEN.hide(now)
    HIDDEN.clear_away(club)
    return now is not None


def _steps(club: Club) -> Iterator[Step]:
    own = club.matches.filter(tournament=None).values_list("pk", flat=True)
    for batch in batches(own, MATCHES_AT_ONCE):
        yield partial(matches.delete_matches, batch)
    yield from delete_steps(club.matches.exclude(tournament=None))
    yield from delete_steps(LogMention.objects.filter(line__club=club), persons.delete_and_forget)
    yield from delete_steps(club.log.all())
    yield from delete_steps(club.guests.all(), persons.delete_and_forget)
    yield from delete_steps(club.members.all(), persons.delete_and_forget)


HIDDEN = HiddenWork(Club, _steps)
