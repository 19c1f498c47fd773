"""What was drawn, and who plays. Results are the matches' own, and standings are derived."""

from collections.abc import Sequence
from typing import ClassVar

from django.db import models

from referee.formats.tournament_tables import MAX_REASON_LENGTH
from referee.formats.tournaments import MAX_NOTE_LENGTH, MAX_PLACE_LENGTH, Occasion
from referee.score.matches import MAX_NAME_LENGTH
from referee.tournaments import records
from referee.tournaments.best_of import of_legs
from scoring.keys import KEY_LENGTH, new_key
from scoring.matches.models import Match
from scoring.matches.results import Status
from scoring.people.mentions import mention
from scoring.people.models import Appearance, Mention
from scoring.people.who import Who
from scoring.tournaments.table_results import mark_of, table_result
from scoring.web import models as shared
from scoring.web.models import Role
from scoring.wording.names import stored_name


class Via(models.TextChoices):
    """The link through which a change was made, as the log and the export name it."""

    ORGANISER = "organiser"
    HELPER = "helper"
    TABLE = "table"
    PUBLIC = "public"


class Tournament(shared.Hideable):
    KEY_FIELDS = {Role.OWNER: "key", Role.HELPER: "helper_key", Role.READER: "public_key"}
    VIEW = "tournament"

    public_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    # Null while there is none, as many may be and it is unique.
    helper_key = models.CharField(max_length=KEY_LENGTH, unique=True, null=True)  # noqa: DJ001

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    date = models.DateField(null=True)
    place = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    sign_up_open = models.BooleanField(default=False)
    cap = models.PositiveSmallIntegerField(null=True)
    settings = models.JSONField()
    play_offs = models.JSONField(default=list)

    draw_revision = models.PositiveIntegerField(default=0)
    """The revision at which the draw on the desk last changed. Sign-ups and calls leave it."""
    draw_dropped = models.BooleanField(default=False)
    """A draw was dropped, and the next one has not been made yet."""

    via: Via = Via.ORGANISER
    """Not stored, and gives no access. The log names it beside each change to this instance."""

    def __str__(self) -> str:
        return self.name

    @property
    def occasion(self) -> Occasion:
        return Occasion(self.date, self.place, self.note)


class Unpaired(models.Manager["Entrant"]):
    def get_queryset(self) -> models.QuerySet["Entrant"]:
        return super().get_queryset().filter(pair=None)


class Entrant(models.Model):
    """One line of the standings: a single player or a fixed pair."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    number = models.PositiveIntegerField()
    """The id that tables and exports know the entrant by."""
    seed = models.PositiveIntegerField()
    """The place in the list, which seeds a knockout."""
    withdrawn = models.BooleanField(default=False)
    sits_out = models.JSONField(default=list)
    fixed_table = models.PositiveSmallIntegerField(null=True)
    struck_out = models.BooleanField(default=False)
    group = models.PositiveSmallIntegerField(null=True)
    """Null until the organiser has chosen it or a round is published: see `with_groups`."""
    arrived = models.BooleanField(default=False)
    waits = models.CharField(max_length=16, blank=True)
    """Why they are on the waiting list, and so no part of the tournament's record."""
    pair = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    """The pair that this single player was drawn into. The row is kept for splitting it again."""

    objects: ClassVar[Unpaired] = Unpaired()
    stored: ClassVar[models.Manager["Entrant"]] = models.Manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"], condition=models.Q(pair=None), name="one_entrant"
            )
        ]

    def __str__(self) -> str:
        return f"entrant {self.number}"

    def people(self) -> list[Who]:
        """Those who play for it now."""
        return [player.who for player in self.players.filter(until=None).order_by("position")]

    def mention(self) -> str:
        return stored_name(map(mention, self.people()))


class Player(Appearance):
    """A person who plays for an entrant."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="players")
    position = models.PositiveSmallIntegerField()
    """0, or 1 for the second of a pair."""
    until = models.PositiveSmallIntegerField(null=True)
    """Their last round, if a substitute has taken their place."""


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    knockout = models.BooleanField(default=False)
    published = models.BooleanField(default=False)
    swapped = models.BooleanField(default=False)
    """The organiser has changed the draw by hand."""
    ends_at = models.DateTimeField(null=True)
    plan = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round")]

    def __str__(self) -> str:
        return f"round {self.number}"


class Table(models.Model):
    """Entrants who were drawn together in a round. One entrant alone is a bye, or sits out."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    slot = models.PositiveSmallIntegerField()
    """Its place in the round, from 0."""
    number = models.PositiveSmallIntegerField(null=True)
    """In the hall. A bye has none."""
    entrants = models.JSONField()
    """Their numbers, clockwise from the first dealer."""
    third_place = models.BooleanField(default=False)
    rests = models.BooleanField(default=False)
    partners = models.BooleanField(default=False)
    best_of = models.PositiveSmallIntegerField(default=1)
    """How many legs it has once its round is published."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "slot"], name="one_table_a_slot")]

    def __str__(self) -> str:
        return f"table {self.number}"

    @property
    def as_drawn(self) -> records.Table:
        return records.Table(
            tuple(self.entrants),
            third_place=self.third_place,
            rests=self.rests,
            partners=self.partners,
        )

    def all_legs(self) -> list["Leg"]:
        return list(self.legs.select_related("match__result").order_by("index"))


class Leg(models.Model):
    """One match of a table. A best of three has all three from the start, and others have one."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="legs", db_index=False)
    index = models.PositiveSmallIntegerField(default=0)
    match = models.OneToOneField(Match, models.CASCADE, related_name="leg")
    absent = models.JSONField(default=list)
    """The numbers of the entrants who forfeit."""
    decides_table = models.BooleanField(default=False)
    """A program gave its result for the whole best of three."""
    same_phone = models.BooleanField(default=False)
    """The result was confirmed on the phone that entered the last deal."""
    call = models.CharField(max_length=16, blank=True)
    call_note = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "index"], name="one_leg_an_index")]

    def __str__(self) -> str:
        return f"leg {self.index}"

    @property
    def number_shown(self) -> str:
        """From 1. Empty where the table has only this match."""
        return str(self.index + 1) if self.table.best_of > 1 else ""

    def seated(self) -> list[int]:
        """The entrants in its match. Any who were absent before it began come after them."""
        entrants = self.table.entrants
        return list(entrants if self.table.partners else entrants[: len(self.match.side_ids)])

    def never_sat(self) -> records.Seats:
        """The entrants who were absent before its match began."""
        return tuple(self.table.entrants[len(self.seated()) :])

    @property
    def record(self) -> records.Table:
        """As the engine sees it: a table of its own, with the match's result if that is agreed."""
        drawn = self.table.as_drawn
        result = table_result(drawn, self.match.stored_result(), self.decides_table)
        return drawn._replace(result=result, absent=tuple(self.absent))

    @property
    def mark(self) -> str:
        result = self.match.stored_result()
        is_reopened = result is not None and result.status == Status.REOPENED
        return mark_of(self.record, self.call, self.call_note, is_reopened)


def table_record(legs: Sequence[Leg]) -> records.Table:
    """A table as the engine sees it, with the result that all its legs add up to."""
    return of_legs([leg.record for leg in legs])


class Penalty(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="penalties")
    single = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    """The player of a drawn pair who had it before the draw, and gets it back after a split."""
    idempotency_key = models.CharField(max_length=32, unique=True, default=new_key)
    points = models.PositiveSmallIntegerField()
    reason = models.CharField(max_length=MAX_REASON_LENGTH)

    def __str__(self) -> str:
        return self.reason


class LogLine(shared.LogLine):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")


class LogMention(Mention):
    line = models.ForeignKey(LogLine, models.CASCADE, related_name="mentions")
