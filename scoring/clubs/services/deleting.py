"""Deleting a club. It is hidden at once, and its rows go in short turns."""

from django.db.models import QuerySet
from django.utils import timezone

from scoring.clubs.models import Club
from scoring.keys import new_key
from scoring.matches.models import Match
from scoring.tournaments.services.deleting import ABANDONED
from scoring.web.locking import batches, in_turns

MATCHES_AT_ONCE = 20


def delete(club: Club, only_among: QuerySet[Club] | None = None) -> bool:
    """With its matches. Its tournaments stay, with theirs."""
    found = (Club.objects if only_among is None else only_among).filter(pk=club.pk)
    hidden = found.update(hidden=True, idempotency_key=new_key(), changed_at=timezone.now())
    clear_away(Club.stored.filter(pk=club.pk))
    return bool(hidden)


def clear_abandoned() -> None:
    """What a crash left of an import or a deletion."""
    clear_away(Club.stored.filter(changed_at__lt=timezone.now() - ABANDONED))


def clear_away(clubs: QuerySet[Club]) -> None:
    """Those of them that are hidden."""
    for club in clubs.filter(hidden=True):
        own = Match.objects.filter(in_club__club=club, table=None).values_list("pk", flat=True)
        in_turns(list(batches(own, MATCHES_AT_ONCE)), _delete)
        club.delete()


def _delete(keys: list[int]) -> None:
    found = Match.objects.filter(pk__in=keys)
    list(found.select_for_update().values_list("pk"))  # a deal may be arriving
    found.delete()
