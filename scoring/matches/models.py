"""What people entered. Scores are derived from it; see `scorebook`."""

from datetime import datetime

from django.db import models
from django.utils import timezone

from referee.formats.deals import MAX_ID_LENGTH
from scoring.keys import KEY_LENGTH, new_key
from scoring.wording.names import side_name


class Match(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    watch_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    idempotency_key = models.CharField(max_length=32, unique=True, default=new_key)
    """The fingerprint of the request that made it, so that a repeat finds it."""
    series = models.CharField(max_length=KEY_LENGTH, db_index=True, default=new_key)
    """Shared by matches between the same people, for their running tally."""

    setup = models.JSONField()
    """The match record without its deals."""
    target_by_hand = models.BooleanField(default=False)
    side_ids = models.JSONField()
    """Each side's number in the first match of the series. Colours and form fields follow it."""
    player_ids = models.JSONField(default=list)
    """By seat, each player's number in the series. See `series.players` for an empty one."""

    in_tournament = models.BooleanField(default=False)
    """Part of a tournament, so that its table cannot change who plays or by which rules."""
    confirmed = models.BooleanField(default=False)
    """Its result has been agreed, and its deals can no longer change."""
    ends_at = models.DateTimeField(null=True)
    """When the round clock runs out. Cleared once time has been called."""

    revision = models.PositiveIntegerField(default=1)
    pulse = models.PositiveIntegerField(default=1)
    """Moves with the revision, and with anything else that an open page should show."""
    started_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    # Copied from the score by every change, so that lists of matches need no deals.
    totals = models.JSONField()
    winner = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return " – ".join(map(side_name, self.sides))

    @property
    def game(self) -> str:
        return str(self.setup["rules"]["game"])

    @property
    def started(self) -> datetime:
        return self.started_at.replace(microsecond=0)

    @property
    def time_is_up(self) -> bool:
        """A match that is won keeps its clock, in case a correction opens it again."""
        return self.winner is None and self.ends_at is not None and self.ends_at <= timezone.now()

    @property
    def sides(self) -> list[list[str]]:
        return list(self.setup["sides"])


class Entry(models.Model):
    """One deal as it was sent. Corrected and removed ones stay, without a number."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entries")
    number = models.SmallIntegerField(null=True)
    client_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True)
    deal = models.JSONField()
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


class Bookmark(models.Model):
    """A phone has opened a match's scoring link, and lists it on its home page."""

    phone = models.CharField(max_length=KEY_LENGTH)
    match = models.ForeignKey(Match, models.CASCADE, related_name="bookmarks")
    can_score = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["phone", "match"], name="one_bookmark")]

    def __str__(self) -> str:
        return str(self.match)

    @property
    def key(self) -> str:
        return self.match.key if self.can_score else self.match.watch_key
