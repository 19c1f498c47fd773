from typing import ClassVar

from django.db import models

from scoring.keys import KEY_LENGTH
from scoring.matches.models import Match
from scoring.people.models import Person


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


class LastRespelling(models.Model):
    """If a backup and the phone spell a name differently, the later spelling stands."""

    # A field called `person` would keep the person from being deleted with their last match.
    of = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField()

    objects: ClassVar[models.Manager["LastRespelling"]] = models.Manager()

    def __str__(self) -> str:
        return str(self.at)
