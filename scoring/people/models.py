"""A person is a row. A name is only how that person is written."""

from uuid import uuid4

from django.db import models

from referee.score.matches import MAX_NAME_LENGTH
from scoring.people.who import Who


class Person(models.Model):
    """One human, within the club, tournament or run of matches that knows them."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="merged")
    """Their matches count for the other person. Nothing is moved, so it can be undone."""
    erased = models.BooleanField(default=False)
    uuid = models.UUIDField(default=uuid4)
    """Recognises the person when the pocket edition restores a backup, whose ids are its own."""

    def __str__(self) -> str:
        return self.name


class Appearance(models.Model):
    """A place where a person is named, such as a seat in a match.

    Respelling and erasing update every model that inherits from this one.
    """

    person = models.ForeignKey(Person, models.PROTECT, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    """It can differ from the person's own, as when a member has played under a nickname."""

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def who(self) -> Who:
        return Who(self.person_id, self.name)


class Mention(Appearance):
    """A person in a line of a log or a history. A subclass adds the foreign key `line`."""

    as_spelled = models.BooleanField(default=False)
    """The line is about this very spelling, so a later respelling leaves it alone."""

    class Meta:
        abstract = True
