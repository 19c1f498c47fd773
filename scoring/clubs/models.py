"""Who is in a club, and which matches are its own. Every figure is derived; see `book`."""

from django.db import models
from django.utils import timezone

from referee.clubs import members as records
from referee.clubs.evenings import Evening, Way
from referee.clubs.outcomes import Members, TableResult
from referee.score.matches import MAX_NAME_LENGTH
from scoring.keys import KEY_LENGTH, new_key
from scoring.matches import series
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament


class Shown(models.Manager["Club"]):
    def get_queryset(self) -> models.QuerySet["Club"]:
        return super().get_queryset().filter(hidden=False)


class Club(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    public_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    idempotency_key = models.CharField(max_length=32, unique=True, default=new_key)
    """The fingerprint of the request that made it, so that a repeat finds it."""
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    house_rules = models.JSONField(default=list)
    season_starts = models.PositiveSmallIntegerField(default=1)
    tonight = models.JSONField(default=dict)
    gathered_at = models.DateTimeField(null=True)
    """When somebody last came or went."""
    revision = models.PositiveIntegerField(default=1)
    rewritten = models.PositiveIntegerField(default=0)
    """The last revision after which the figures had to be worked out from the start."""
    changed_at = models.DateTimeField(default=timezone.now)
    hidden = models.BooleanField(default=False)
    """While it is being imported or deleted, which takes many transactions."""

    objects = Shown()
    stored = models.Manager["Club"]()

    def __str__(self) -> str:
        return self.name

    @property
    def evening(self) -> Evening:
        stored = Evening(**self.tonight)
        return stored._replace(present=tuple(stored.present), way=Way(stored.way))

    def roster(self) -> list[records.Member]:
        fields = {name: name for name in records.Member._fields} | {"id": "number"}
        rows = map(
            records.Member._make, self.members.order_by("number").values_list(*fields.values())
        )
        return [member._replace(aliases=tuple(member.aliases)) for member in rows]


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    number = models.PositiveIntegerField()
    """The id that matches and exports know the member by."""
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    retired = models.BooleanField(default=False)
    merged_into = models.PositiveIntegerField(null=True)
    aliases = models.JSONField(default=list)
    erased = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_member")]

    def __str__(self) -> str:
        return self.name


class ClubMatch(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="matches")
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="in_club")
    players = models.JSONField()
    """By player id, which follows a player from seat to seat: the member, or null for a guest."""
    names = models.JSONField()
    """By player id, as they were last seen, so that a change of name is noticed."""
    result = models.JSONField(null=True)
    """A tournament's, which stands whatever the deals give."""
    evening = models.PositiveIntegerField(null=True)
    aside = models.JSONField(default=list)

    # Written by every change to the match, so that no page of a club reads a deal.
    ended = models.DateTimeField(null=True)
    """When it first ended, which is its place in the order of play."""
    finished = models.BooleanField(default=False)
    outcome = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)
    """The club's, when the outcome last changed."""

    class Meta:
        indexes = [
            models.Index(fields=["club", "revision"]),
            models.Index(fields=["club", "finished"]),
            models.Index(fields=["club", "evening"]),
        ]

    def __str__(self) -> str:
        return str(self.match)

    @property
    def members(self) -> Members:
        seats = [self.players.get(str(player)) for player in series.players(self.match)]
        count = len(self.match.sides)
        return tuple(tuple(seats[side::count]) for side in range(count))

    @property
    def table_result(self) -> TableResult | None:
        return TableResult(tuple(self.result[0]), self.result[1]) if self.result else None


class ClubTournament(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="in_club")
    entered = models.JSONField(default=dict)
    """The members who were tapped, by the names in lower case that they entered under."""

    def __str__(self) -> str:
        return str(self.tournament)


class Keeper(models.Model):
    """A browser has opened the club's secret link, and lists it on its home page."""

    phone = models.CharField(max_length=KEY_LENGTH)
    club = models.ForeignKey(Club, models.CASCADE, related_name="keepers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["phone", "club"], name="one_keeper")]

    def __str__(self) -> str:
        return str(self.club)
