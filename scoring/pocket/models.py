from typing import ClassVar

from django.db import models

from scoring.keys import KEY_LENGTH
from scoring.matches.models import Match


class FollowedVersion(models.Model):
    """A state that the match's followed deal has been in.

    A backup that holds one of these is behind the phone, even if it has more moves.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    version = models.CharField(max_length=KEY_LENGTH)

    objects: ClassVar[models.Manager["FollowedVersion"]] = models.Manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "version"], name="one_version")]

    def __str__(self) -> str:
        return self.version
