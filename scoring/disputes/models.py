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
    """How many of `moves` stand. While one is being mended, it and those after it wait."""
    undone = models.SmallIntegerField(default=0)
    """How many at the end of `moves` were undone. They can be redone until a new move is made."""
    mends = models.JSONField(default=list)
    """The deal as it was before each mend, the latest last, so that Undo can bring it back."""
    trusted = models.SmallIntegerField(default=0)
    """How many of `moves` were accepted without a look at what other hands must hold."""
    version = models.CharField(max_length=KEY_LENGTH, default=new_key)
    """New with every change, so that a page knows when it has gone stale."""

    def __str__(self) -> str:
        return f"deal {self.number}"

    @property
    def kept(self) -> int:
        """How many of `moves` were not undone."""
        return len(self.moves) - self.undone

    @property
    def was_just_mended(self) -> bool:
        return bool(self.mends) and self.mends[-1]["left"] == self.kept
