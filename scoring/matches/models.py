"""What people entered. Scores are derived from it; see `scorebook`."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from functools import cached_property

from django.db import models
from django.utils import timezone

from referee import read_record
from referee.formats.deals import MAX_ID_LENGTH
from referee.score.matches import Record
from referee.seating import Sides, sides_of
from scoring.keys import KEY_LENGTH, new_key
from scoring.matches.results import MatchResult, Source, Status
from scoring.people.models import Appearance, Mention, Person
from scoring.web import queries
from scoring.web.models import Linked, Role
from scoring.wording.names import side_name


class MatchQuerySet(models.QuerySet["Match"]):
    def unconfirmed(self) -> "MatchQuerySet":
        return self.exclude(result__status=Status.CONFIRMED)


class Match(Linked):
    KEY_FIELDS = {Role.OWNER: "key", Role.READER: "watch_key"}
    OWNERS_STAY_READERS = True
    VIEW = "match"

    watch_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    series = models.CharField(max_length=KEY_LENGTH, db_index=True, default=new_key)
    """Shared by a run of matches between the same people, for their running tally."""

    setup = models.JSONField()
    """The match record without its sides and its deals, which have rows of their own."""
    target_by_hand = models.BooleanField(default=False)
    side_ids = models.JSONField()
    """Each side's number in the first match of the series. Colours and form fields follow it."""

    stint = models.IntegerField(default=0)
    """Names the run of deals that the present players play; see `stints`."""
    in_tournament = models.BooleanField(default=False)
    """Its table cannot change who plays or by which rules, and its result must be confirmed."""
    ends_at = models.DateTimeField(null=True)
    """When the round clock runs out. Cleared once time has been called."""
    online_key = models.CharField(max_length=KEY_LENGTH, blank=True)
    """In the pocket edition: the key under which the match has gone to a site."""

    pulse = models.PositiveIntegerField(default=1)
    """Moves with the revision, and with anything else that an open page should show."""
    started_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)
    people_changed_at = models.DateTimeField(null=True)
    """A respelling is not play, so it leaves `changed_at` and the order of lists alone."""

    # Every change copies these from the score, so that lists of matches need no deals.
    totals = models.JSONField()
    played_out = models.BooleanField(default=False)
    """The deals have reached a winner."""

    objects = MatchQuerySet.as_manager()

    def __str__(self) -> str:
        return " – ".join(map(side_name, self.sides))

    @property
    def game(self) -> str:
        return str(self.setup["rules"]["game"])

    @property
    def started(self) -> datetime:
        return self.started_at.replace(microsecond=0)

    @property
    def day(self) -> date | None:
        """If the table has set one."""
        return date.fromisoformat(self.setup["date"]) if "date" in self.setup else None

    @property
    def is_put_away(self) -> bool:
        return "put_away" in self.setup and not self.played_out

    @property
    def is_over(self) -> bool:
        """Nobody is going on with it here."""
        return self.stored_result() is not None or self.is_put_away or bool(self.online_key)

    @property
    def time_is_up(self) -> bool:
        """A match that is won keeps its clock, in case a correction opens it again."""
        return not self.played_out and self.ends_at is not None and self.ends_at <= timezone.now()

    @cached_property
    def sides(self) -> Sides:
        """The names. For a list of matches, call `load_sides` first."""
        load_sides([self])
        return self.sides

    def record_without_deals(self) -> Record:
        """With the present players alone."""
        sides = [list(side) for side in self.sides]
        return read_record({**self.setup, "sides": sides, "earlier": None})

    def stored_result(self) -> MatchResult | None:
        """For a list of matches, use `select_related("result")`."""
        row: Result | None = getattr(self, "result", None)
        return row.value if row else None


class Seat(Appearance):
    """A person's place in a match, with the name that they played under."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    """From 0, clockwise through the sides' first players and then their partners."""
    side = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_seat")]


class EarlierSeat(Appearance):
    """A person's place in a match before its players changed."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="earlier_seats", db_index=False)
    stint = models.IntegerField()
    number = models.PositiveSmallIntegerField()
    side_id = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "stint", "number"], name="one_earlier_seat")
        ]


class EarlierWin(models.Model):
    """A winner of a match of the run that is not stored here, as it stayed in a pocket edition."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="earlier_wins")
    number = models.PositiveSmallIntegerField()
    """From 1. Partners who won together have the same."""
    person = models.ForeignKey(Person, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"win {self.number}"


class Result(models.Model):
    """A match has one once it is decided. `MatchResult` explains the fields."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="result")
    totals = models.JSONField()
    winner = models.PositiveSmallIntegerField(null=True)
    source = models.CharField(max_length=16, choices=Source)
    status = models.CharField(max_length=16, choices=Status)

    def __str__(self) -> str:
        return self.status

    @property
    def value(self) -> MatchResult:
        return MatchResult(tuple(self.totals), self.winner, self.source, self.status)


def load_sides(matches: Iterable[Match]) -> None:
    """Reads the names of many matches in one query."""
    by_id = {match.pk: match for match in matches}
    if not by_id:
        return
    names = defaultdict(list)
    among = queries.placeholders(by_id)
    sql = f"SELECT match_id, name FROM matches_seat WHERE match_id IN ({among}) ORDER BY number"
    for match_id, name in queries.rows(sql, *by_id):
        names[match_id].append(name)
    for match_id, match in by_id.items():
        match.sides = sides_of(names[match_id], len(match.side_ids))


class Entry(models.Model):
    """One deal as it was sent. Corrected and removed ones stay, without a number."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entries")
    number = models.SmallIntegerField(null=True)
    stint = models.IntegerField(default=0)
    """Says whose deal it is, where the players have changed."""
    client_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True)
    deal = models.JSONField()
    corrects = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    """The entry whose place it took. Entries are deleted only all together, with their match."""
    sweeps_unasked = models.BooleanField(default=False)
    """Sweeps did not score when it was entered, and a later change has made them."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_deal_per_number"),
            models.UniqueConstraint(
                fields=["match", "client_id"],
                condition=~models.Q(client_id=""),
                name="one_entry_per_client_id",
            ),
        ]

    def __str__(self) -> str:
        return f"deal {self.number}"


class OwnPile(models.Model):
    """One side's pile in the next deal, handed in from its own phone."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="own_piles")
    side_id = models.PositiveSmallIntegerField()
    pile = models.JSONField(null=True)
    """Null when the side has checked what the others leave."""
    sweeps = models.PositiveSmallIntegerField()
    last_capture_id = models.PositiveSmallIntegerField(null=True)
    most = models.JSONField(default=dict)
    """By side id."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "side_id"], name="one_own_pile")]

    def __str__(self) -> str:
        return f"side {self.side_id}"


class Receipt(models.Model):
    """The latest version of a slip that has arrived, and what it stored.

    A phone that missed the reply may go on to mend or withdraw the slip.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="receipts")
    token = models.CharField(max_length=MAX_ID_LENGTH)
    version = models.PositiveIntegerField()
    slip_id = models.CharField(max_length=MAX_ID_LENGTH)
    phone = models.CharField(max_length=KEY_LENGTH, blank=True)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    replaced = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    """What stood before `entry`, if the slip was a correction. For a mere copy, `entry` itself."""
    own_pile = models.ForeignKey(OwnPile, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "token"], name="one_receipt")]

    def __str__(self) -> str:
        return self.token


class Change(models.Model):
    """One line of a match's history."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="changes")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=16)
    revision = models.PositiveIntegerField(default=0)
    """The one that it brought the match to, so that a stale page can be told what it missed."""
    number = models.SmallIntegerField(null=True)
    before = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    after = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    details = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.kind


class ChangeMention(Mention):
    line = models.ForeignKey(Change, models.CASCADE, related_name="mentions")
