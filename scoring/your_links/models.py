from datetime import timedelta

from django.db import models
from django.utils import timezone

from scoring.keys import KEY_LENGTH, new_key

CODE_LENGTH = 12
"""Short enough to type. Its 60 bits cannot be guessed in the time that it works."""
CODE_MINUTES = 10


def new_code() -> str:
    return new_key()[:CODE_LENGTH]


class HandoverQuerySet(models.QuerySet["Handover"]):
    def fresh(self) -> "HandoverQuerySet":
        return self.filter(made_at__gt=timezone.now() - timedelta(minutes=CODE_MINUTES))

    def expired(self) -> "HandoverQuerySet":
        return self.exclude(pk__in=self.fresh())


class Handover(models.Model):
    """A phone's links, waiting for the one other phone that has the code."""

    phone = models.CharField(max_length=KEY_LENGTH, unique=True)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    keys = models.JSONField()
    """As they were when the code was made, so it never leads to a link that replaces one."""
    made_at = models.DateTimeField(default=timezone.now)
    taken_by = models.CharField(max_length=KEY_LENGTH, blank=True)

    objects = HandoverQuerySet.as_manager()

    def __str__(self) -> str:
        return self.phone

    @property
    def code_in_groups(self) -> str:
        return " ".join(self.code[start : start + 4] for start in range(0, CODE_LENGTH, 4))
