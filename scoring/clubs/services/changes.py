"""What every change goes through: the lock, the revision and the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from scoring.clubs.models import Club, LogLine
from scoring.people.mentions import save_line
from scoring.web.log import as_details


@contextmanager
def changing(club: Club) -> Iterator[Club]:
    """The club as it is now, at its next revision. It is saved afterwards."""
    with changing_unless_deleted(club.pk) as now:
        if now is None:
            raise Http404
        yield now


@contextmanager
def changing_unless_deleted(club_id: int) -> Iterator[Club | None]:
    with transaction.atomic():
        now = Club.objects.select_for_update().filter(pk=club_id).first()
        if now:
            now.revision += 1
            now.changed_at = timezone.now()
        yield now
        if now:
            now.save()


def log(club: Club, kind: str, **details: object) -> None:
    save_line(LogLine(club=club, kind=kind, details=as_details(**details)))
