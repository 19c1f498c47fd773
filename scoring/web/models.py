"""What matches, tournaments and clubs have in common."""

from collections.abc import Mapping
from typing import ClassVar, Self, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from scoring.keys import KEY_LENGTH, new_key

M = TypeVar("M", bound=models.Model)


class Role(models.TextChoices):
    """What a link allows. There are no accounts: whoever has a link has its role."""

    OWNER = "owner"
    HELPER = "helper"
    READER = "reader"


class Linked(models.Model):
    """Something that people reach by secret links, with one key for each role."""

    KEY_FIELDS: ClassVar[Mapping[Role, str]]
    """The field that holds each role's key, beginning with the role that allows most."""
    OWNERS_STAY_READERS: ClassVar[bool] = False
    """Whether a phone keeps it on its list, to read, after the owner's link is replaced."""
    VIEW: ClassVar[str]
    """The name of the route that its links open."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    """The owner's."""
    idempotency_key = models.CharField(max_length=32, unique=True, default=new_key)
    """Names the request that created it, so that a repeat of that request finds it."""
    link_replaced = models.BooleanField(default=False)
    """From then on, a repeat of the request that created it is not told its links."""
    revision = models.PositiveIntegerField(default=1)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def key_for(self, role: Role) -> str:
        """Empty while there is no link with that role."""
        return getattr(self, self.KEY_FIELDS[role]) or ""

    def path_for(self, role: Role) -> str:
        return reverse(self.VIEW, args=[self.key_for(role)])

    def role_of(self, key: str) -> Role:
        return next(role for role in self.KEY_FIELDS if self.key_for(role) == key)


class Shown(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(hidden=False)


class Hideable(Linked):
    """Something too large to import or delete in one transaction. See `hidden`."""

    hidden = models.BooleanField(default=False, db_default=False)

    objects: ClassVar[models.Manager[Self]] = Shown()
    stored: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True


class LogLine(models.Model):
    """One change to a tournament or a club. See `log`."""

    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=40)
    details = models.JSONField(default=dict)
    """Texts by name. The sentence around them is made in the reader's language."""

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.kind


class Bookmark(models.Model):
    """A phone has opened a link, and lists what it leads to on its home page."""

    phone = models.CharField(max_length=KEY_LENGTH)
    key = models.CharField(max_length=KEY_LENGTH, db_index=True)
    """The link's own, so that a phone never gains the link that replaces it."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["phone", "key"], name="one_bookmark_a_key")]

    def __str__(self) -> str:
        return self.phone
