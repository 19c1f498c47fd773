from django.db import models
from django.utils import timezone


class Creation(models.Model):
    """A new match or tournament, or a wrong guess, which counts against its address for an hour."""

    source = models.CharField(max_length=64)
    """A keyed hash of the address and of what was made."""
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["source", "at"], name="creations_by_source")]

    def __str__(self) -> str:
        return self.source
