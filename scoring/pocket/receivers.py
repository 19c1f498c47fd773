"""What the pocket edition does when a match or a followed deal changes."""

from collections.abc import Collection
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from scoring.disputes.models import FollowedDeal
from scoring.matches import signals
from scoring.matches.models import Match
from scoring.pocket.models import FollowedVersion
from scoring.pocket.versions import versions_of


@receiver(post_save, sender=FollowedDeal)
def note_version(instance: FollowedDeal, **_: Any) -> None:
    FollowedVersion.objects.get_or_create(match_id=instance.match_id, version=instance.version)


@receiver(signals.deleting)
def hand_on_the_place_in_the_run(match_ids: Collection[int], **_: Any) -> None:
    """Only a match's first version counts in the running tally, so the second then takes over."""
    for first, second, *_others in versions_of(list(Match.objects.filter(pk__in=match_ids))):
        if first.pk in match_ids:
            Match.objects.filter(series=second.series).update(series=first.series)
