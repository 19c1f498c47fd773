from django.db import models

from scoring.keys import KEY_LENGTH, new_key
from scoring.matches.models import Match


class FollowedDeal(models.Model):
    """A deal that is being followed. Once it is entered, the match holds its moves."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="followed")
    number = models.SmallIntegerField()
    played_before = models.SmallIntegerField()
    """So many deals in turn lead from the first dealer to this one's, whatever is removed later."""
    table = models.JSONField()
    moves = models.JSONField(default=list)
    made = models.SmallIntegerField(default=0)
    """How many of `moves` stand. The others were undone, and can be redone."""
    trusted = models.SmallIntegerField(default=0)
    """How many of `moves` were accepted without a look at what other hands must hold."""
    version = models.CharField(max_length=KEY_LENGTH, default=new_key)
    """New with every change, so that a page knows when it has gone stale."""

    def __str__(self) -> str:
        return f"deal {self.number}"
