from typing import TypedDict

from django.db import models

from scoring.keys import KEY_LENGTH, new_key
from scoring.matches.models import Match


class Snapshot(TypedDict):
    """A followed deal on one side of a mend."""

    table: list[str]
    moves: list[object]
    undone: int
    trusted: int
    other_side: int
    """How many moves the deal has on the other side of it."""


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
    """A `Snapshot` from before each mend, the latest last, for Undo."""
    undone_mends = models.JSONField(default=list)
    """One from after each mend that was undone, for Redo."""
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
        return bool(self.mends) and self.mends[-1]["other_side"] == self.kept

    @property
    def made_after_undo(self) -> int:
        return len(self.mends[-1]["moves"]) if self.was_just_mended else self.made - 1

    @property
    def made_after_redo(self) -> int | None:
        """None if there is nothing to redo. Moves come back before a mend does."""
        if self.undone:
            return self.kept + 1
        if not self.undone_mends:
            return None
        mended: Snapshot = self.undone_mends[-1]
        return len(mended["moves"]) - mended["undone"]
