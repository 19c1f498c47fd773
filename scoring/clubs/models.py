"""Who is in a club, and which matches are its own. Every figure is derived; see `book`."""

from django.db import models

from referee.clubs import members as records
from referee.clubs.evenings import Evening, Way
from referee.score.matches import MAX_NAME_LENGTH
from scoring.keys import KEY_LENGTH, new_key
from scoring.matches.models import Match
from scoring.people.models import Mention, Person
from scoring.people.who import Who
from scoring.tournaments.models import Tournament
from scoring.web import models as shared
from scoring.web.models import Role


class Club(shared.Hideable):
    KEY_FIELDS = {Role.OWNER: "key", Role.READER: "public_key"}
    VIEW = "club"

    public_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    house_rules = models.JSONField(default=list)
    season_starts = models.PositiveSmallIntegerField(default=1)
    tonight = models.JSONField(default=dict)
    gathered_at = models.DateTimeField(null=True)
    """When somebody last came or went."""
    match_removed_at = models.DateTimeField(null=True)
    """When a match last left it. Figures from before then must be worked out from the start."""

    def __str__(self) -> str:
        return self.name

    @property
    def evening(self) -> Evening:
        stored = Evening(**self.tonight)
        return stored._replace(present=tuple(stored.present), way=Way(stored.way))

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

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_member")]

    def __str__(self) -> str:
        return f"member {self.number}"

    @property
    def who(self) -> Who:
        return Who(self.person_id, self.person.name)


class ClubTournament(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="in_club")

    def __str__(self) -> str:
        return str(self.tournament)


class ClubMatch(models.Model):
    """A match counts for a club. Who played it, and who won, are the match's own rows."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="matches")
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="in_club")
    tournament = models.ForeignKey(ClubTournament, models.CASCADE, null=True, related_name="+")
    evening = models.PositiveIntegerField(null=True)
    aside = models.JSONField(default=list)
    """The members whose turn it was to sit out when it began."""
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


class LogLine(shared.LogLine):
    club = models.ForeignKey(Club, models.CASCADE, related_name="log")


class LogMention(Mention):
    line = models.ForeignKey(LogLine, models.CASCADE, related_name="mentions")
