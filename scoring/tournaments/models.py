"""What was drawn and decided. Standings are derived from it; see `book`."""

from django.db import models
from django.utils import timezone

from referee.formats.tournament_rounds import MAX_REASON_LENGTH
from referee.score.matches import MAX_NAME_LENGTH
from referee.tournaments import records
from scoring.keys import KEY_LENGTH, new_key
from scoring.matches.models import Match
from scoring.wording.names import side_name


class Shown(models.Manager["Tournament"]):
    def get_queryset(self) -> models.QuerySet["Tournament"]:
        return super().get_queryset().filter(hidden=False)


class Tournament(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    public_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    started_by = models.CharField(max_length=32, unique=True, default=new_key)
    """The fingerprint of the request that made it, so that a repeat finds it."""
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    settings = models.JSONField()
    play_offs = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=1)
    changed_at = models.DateTimeField(default=timezone.now)
    hidden = models.BooleanField(default=False, db_default=False)
    """While it is being imported or deleted, which takes many transactions."""

    objects = Shown()
    stored = models.Manager["Tournament"]()

    def __str__(self) -> str:
        return self.name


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

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_entrant")]

    def __str__(self) -> str:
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
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    slot = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField(null=True)
    """In the hall. A bye has none."""
    entrants = models.JSONField()
    absent = models.JSONField(default=list)
    third_place = models.BooleanField(default=False)
    rests = models.BooleanField(default=False)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="table")

    result = models.JSONField(null=True)
    """As it was last confirmed. It stands while the match is reopened, until confirmed anew."""
    same_phone = models.BooleanField(default=False)
    """The result was confirmed on a phone that had entered deals of the match."""
    call = models.CharField(max_length=16, blank=True)
    call_note = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "slot"], name="one_table_per_slot")]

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
        }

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
