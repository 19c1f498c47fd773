"""Who is in a club, and which matches are its own. Every figure is derived; see `book`."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from referee.clubs import members as records
from referee.clubs.evenings import Evening, Way
from referee.clubs.leagues import season_of
from referee.score.matches import MAX_NAME_LENGTH
from scoring.keys import KEY_LENGTH, new_key
from scoring.matches.models import Match
from scoring.people.models import Appearance, Mention, Person
from scoring.people.who import Who
from scoring.tournaments.models import Tournament
from scoring.web import models as shared
from scoring.web.models import Role

MEMBERS_REACH = timedelta(days=7)


class Club(shared.Hideable):
    KEY_FIELDS = {Role.OWNER: "key", Role.HELPER: "member_key", Role.READER: "public_key"}
    VIEW = "club"

    member_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    public_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    house_rules = models.JSONField(default=list)
    season_starts = models.PositiveSmallIntegerField(default=1)
    time_zone = models.CharField(max_length=64, blank=True)
    """An IANA name. Empty, which counts as UTC, until a browser has told one."""
    best_evenings = models.JSONField(default=dict)
    """How many evenings count in the league, by the season from which that holds."""
    tonight = models.JSONField(default=dict)
    gathered_at = models.DateTimeField(null=True)
    """When somebody last came or went."""
    evening_ended_at = models.DateTimeField(null=True)
    """Ending an evening sets only this, so that it can be resumed."""
    match_removed_at = models.DateTimeField(null=True)
    """When a match last left it, or many changed at once. Figures must then be worked out anew."""

    def __str__(self) -> str:
        return self.name

    @property
    def evening(self) -> Evening:
        stored = Evening(**self.tonight)
        return stored._replace(
            present=tuple(stored.present), left=tuple(stored.left), way=Way(stored.way)
        )

    @evening.setter
    def evening(self, evening: Evening) -> None:
        self.tonight = evening._asdict()

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else UTC

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    def this_season(self) -> int:
        return season_of(self.today(), self.season_starts)

    def is_recent(self, day: date) -> bool:
        """Whether the members' link reaches results of that day. It must not rewrite history."""
        return self.today() - day <= MEMBERS_REACH

    @property
    def evenings_counted(self) -> dict[int, int | None]:
        """`best_evenings` with its seasons as numbers, which JSON cannot have as keys."""
        return {int(season): best for season, best in self.best_evenings.items()}

    @evenings_counted.setter
    def evenings_counted(self, counted: Mapping[int, int | None]) -> None:
        self.best_evenings = {str(season): best for season, best in counted.items()}

    def roster(self) -> list[records.Member]:
        return list(self.roster_by_person().values())

    def roster_by_person(self) -> dict[int, records.Member]:
        rows = self.members.order_by("number").values_list(
            "person",
            "number",
            "person__name",
            "retired",
            "person__merged_into",
            "aliases",
            "person__erased",
        )
        numbers = {person: number for person, number, *_ in rows}
        return {
            person: records.Member(number, name, retired, numbers.get(into), tuple(aliases), erased)
            for person, number, name, retired, into, aliases, erased in rows
        }


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    person = models.OneToOneField(Person, models.PROTECT, related_name="member")
    number = models.PositiveIntegerField()
    """The id that the club's pages and exports know the member by."""
    retired = models.BooleanField(default=False)
    aliases = models.JSONField(default=list)
    """Other names that they have gone by, for suggesting who a typed name is."""
    from_sheet = models.BooleanField(default=False)
    """An import of past results made them a member, so undoing one may remove them."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_member")]

    def __str__(self) -> str:
        return f"member {self.number}"

    @property
    def who(self) -> Who:
        return Who(self.person_id, self.person.name)


class Guest(Appearance):
    """Somebody at the latest evening who is not a member."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="guests")

    @property
    def number(self) -> int:
        """What the evening knows them by. It is negative, so that it is no member's."""
        return -self.pk


class ClubTournament(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="in_club")

    def __str__(self) -> str:
        return str(self.tournament)


class ResultImport(models.Model):
    """The past results that one sheet added. It holds no name, so erasing need not look here."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    digest = models.CharField(max_length=32)
    given_day = models.DateField(null=True)
    """For the rows that had none. The same sheet gets the same day, so that it adds nothing."""
    at_work = models.BooleanField(default=True)
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"import {self.pk}"


class ClubMatch(models.Model):
    """A match counts for a club. Who played it, and who won, are the match's own rows."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="matches")
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="in_club")
    tournament = models.ForeignKey(ClubTournament, models.CASCADE, null=True, related_name="+")
    former_tournament = models.PositiveIntegerField(null=True)
    """In an imported club, which has no tournaments: a number that one's matches share."""
    imported = models.ForeignKey(ResultImport, models.SET_NULL, null=True, related_name="matches")
    evening = models.PositiveIntegerField(null=True)
    table = models.PositiveSmallIntegerField(null=True)
    """Its number at that evening."""
    aside = models.JSONField(default=list)
    """Those whose turn it was to sit out when it began."""
    ended = models.DateTimeField(null=True)
    """When it first ended, which is its place in the order of play however it is mended later."""

    # `counting` writes these whenever the result changes, so that no page of a club reads a deal.
    finished = models.BooleanField(default=False)
    highlights = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=0)
    counted_at = models.DateTimeField(null=True)
    """With `revision`: the club's own, when this match was last counted."""

    class Meta:
        indexes = [
            models.Index(fields=["club", "revision"]),
            models.Index(fields=["club", "finished"]),
            models.Index(fields=["club", "evening"]),
        ]

    def __str__(self) -> str:
        return f"match {self.pk}"

    @property
    def event(self) -> int | None:
        return event_of(self.tournament_id, self.former_tournament)


def day_of(dated: str | None, at: datetime, zone: tzinfo) -> date:
    """A match's day: the `date` in its setup, or else that of `at` in the club's time zone."""
    return date.fromisoformat(dated) if dated else at.astimezone(zone).date()


def event_of(tournament: int | None, former_tournament: int | None) -> int | None:
    """One number for a match's tournament. It is negative where only the results are left."""
    return -former_tournament if former_tournament else tournament


class LogLine(shared.LogLine):
    club = models.ForeignKey(Club, models.CASCADE, related_name="log")


class LogMention(Mention):
    line = models.ForeignKey(LogLine, models.CASCADE, related_name="mentions")
