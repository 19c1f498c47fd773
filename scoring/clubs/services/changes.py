"""What every change goes through: the lock and the revision."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from scoring.clubs.models import Club


@contextmanager
def changing(club: Club) -> Iterator[Club]:
    """The club as it is now, at its next revision. It is saved afterwards."""
    with transaction.atomic():
        now = get_object_or_404(Club.objects.select_for_update(), pk=club.pk)
        now.revision, now.changed_at = now.revision + 1, timezone.now()
        yield now
        now.save()
