"""What the pocket edition notes, so that a restore can tell an older state from a newer one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from scoring.disputes.models import FollowedDeal
from scoring.people.hooks import LockOrder, NameChange, around_name_change
from scoring.pocket.models import FollowedVersion, LastRespelling


@receiver(post_save, sender=FollowedDeal)
def note_version(instance: FollowedDeal, **_: Any) -> None:
    FollowedVersion.objects.get_or_create(match_id=instance.match_id, version=instance.version)


@around_name_change(LockOrder.POCKET)
@contextmanager
def note_respelling(change: NameChange) -> Iterator[None]:
    yield
    for person in change.people:
        LastRespelling.objects.update_or_create(of_id=person, defaults={"at": timezone.now()})
