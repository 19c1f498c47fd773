"""What was drawn and decided. Standings are derived from it; see `book`."""

from enum import StrEnum
from operator import attrgetter
from typing import Any

from django.db import models
from django.utils import timezone

from referee.formats.tournament_tables import MAX_REASON_LENGTH
from referee.formats.tournaments import MAX_NOTE_LENGTH, MAX_PLACE_LENGTH, Occasion
from referee.score.matches import MAX_NAME_LENGTH
from referee.tournaments import records
from scoring.keys import KEY_LENGTH, new_key
from scoring.matches.models import Match
from scoring.wording.names import side_name, stored_name


class Link(StrEnum):
    """Through which a change was made."""

    ORGANISER = "organiser"
    HELPER = "helper"
    TABLE = "table"
    PUBLIC = "public"


class Shown(models.Manager["Tournament"]):
    def get_queryset(self) -> models.QuerySet["Tournament"]:
        return super().get_queryset().filter(hidden=False)


class Tournament(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    public_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    # Null while there is none, as many may be and it is unique.
    helper_key = models.CharField(max_length=KEY_LENGTH, unique=True, null=True)  # noqa: DJ001
    idempotency_key = models.CharField(max_length=32, unique=True, default=new_key)
    """The fingerprint of the request that made it, so that a repeat finds it."""
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    date = models.DateField(null=True)
    place = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    sign_up_open = models.BooleanField(default=False)
    cap = models.PositiveSmallIntegerField(null=True)
    settings = models.JSONField()
    play_offs = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=1)
    changed_at = models.DateTimeField(default=timezone.now)
    hidden = models.BooleanField(default=False, db_default=False)
    """While it is being imported or deleted, which takes many transactions."""

    reached_by: Link = Link.ORGANISER
    """Not stored, and gives no access. The log names it beside each change to this instance."""

    objects = Shown()
    stored = models.Manager["Tournament"]()

    def __str__(self) -> str:
        return self.name

    @property
    def occasion(self) -> Occasion:
        return Occasion(self.date, self.place, self.note)


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    number = models.PositiveIntegerField()
    """The id that tables and exports know the entrant by."""
    seed = models.PositiveIntegerField()
    """The place in the list, which seeds a knockout."""
    players = models.JSONField()
    withdrawn = models.BooleanField(default=False)
    sits_out = models.JSONField(default=list)
    fixed_table = models.PositiveSmallIntegerField(null=True)
    struck_out = models.BooleanField(default=False)
    group = models.PositiveSmallIntegerField(null=True)
    """Null until the organiser has chosen it or a round is published: see `with_groups`."""
    arrived = models.BooleanField(default=False)
    singles = models.JSONField(default=list)
    """Of a pair that was drawn: its players' rows as they were, for splitting it again."""
    waits = models.CharField(max_length=16, blank=True)
    """Why they are on the waiting list, and so no part of the tournament's record."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_entrant")]

    def __str__(self) -> str:
        """As the log has it."""
        return stored_name(self.players)

    @property
    def name(self) -> str:
        return side_name(self.players)


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    knockout = models.BooleanField(default=False)
    published = models.BooleanField(default=False)
    ends_at = models.DateTimeField(null=True)
    plan = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round")]

    def __str__(self) -> str:
        return f"round {self.number}"


class Table(models.Model):
    """A best of three has a row for each leg, all in one slot."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    slot = models.PositiveSmallIntegerField()
    leg = models.PositiveSmallIntegerField(default=0)
    best_of = models.PositiveSmallIntegerField(default=1)
    number = models.PositiveSmallIntegerField(null=True)
    """In the hall. A bye has none."""
    entrants = models.JSONField()
    absent = models.JSONField(default=list)
    third_place = models.BooleanField(default=False)
    rests = models.BooleanField(default=False)
    partners = models.BooleanField(default=False)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="table")

    result = models.JSONField(null=True)
    """As it was last confirmed. It stands while the match is reopened, until confirmed anew."""
    same_phone = models.BooleanField(default=False)
    """The result was confirmed on a phone that had entered deals of the match."""
    call = models.CharField(max_length=16, blank=True)
    call_note = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)

    FIELDS = ("entrants", "result", "absent", "third_place", "rests", "partners")
    """What `from_fields` takes, in its order."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "slot", "leg"], name="one_leg")]

    def __str__(self) -> str:
        return f"table {self.number}"

    @staticmethod
    def fields_of(table: records.Table) -> dict[str, object]:
        return {
            "entrants": list(table.entrants),
            "result": table.result and table.result._asdict(),
            "absent": list(table.absent),
            "third_place": table.third_place,
            "rests": table.rests,
            "partners": table.partners,
        }

    @staticmethod
    def from_fields(
        entrants: list[int], result: Any, absent: list[int], *flags: bool
    ) -> records.Table:
        third_place, rests, partners = flags
        decided = result and records.Result(**result | {"totals": tuple(result["totals"])})
        seats = tuple(entrants)
        return records.Table(seats, decided, tuple(absent), third_place, rests, partners=partners)

    @property
    def record(self) -> records.Table:
        return self.from_fields(*attrgetter(*self.FIELDS)(self))

    def legs(self) -> list["Table"]:
        """This row, and any others of its table."""
        if self.best_of == 1:
            return [self]
        found = self.round.tables.filter(slot=self.slot).select_related("match").order_by("leg")
        return [self if row.pk == self.pk else row for row in found]

    @property
    def reopened(self) -> bool:
        return bool(self.result and self.match and not self.match.confirmed)


class Penalty(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="penalties")
    given_by = models.CharField(max_length=32, unique=True, default=new_key)
    """The fingerprint of the request, so that a double click gives one penalty."""
    points = models.PositiveSmallIntegerField()
    reason = models.CharField(max_length=MAX_REASON_LENGTH)

    def __str__(self) -> str:
        return self.reason


class LogLine(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=40)
    details = models.JSONField(default=dict)
    """Names and figures as text. The sentence is made in the reader's language."""

    def __str__(self) -> str:
        return self.kind


class Organiser(models.Model):
    """A browser has opened the organiser's link, and lists it on its home page."""

    phone = models.CharField(max_length=KEY_LENGTH)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="organisers")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["phone", "tournament"], name="one_organiser")
        ]

    def __str__(self) -> str:
        return str(self.tournament)
