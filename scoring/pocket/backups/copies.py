"""One match with all its rows, as a backup has it or as the phone has it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from django.db.models import F, Model, QuerySet

from scoring.disputes.models import FollowedDeal
from scoring.matches.models import (
    Change,
    ChangeMention,
    EarlierSeat,
    EarlierWin,
    Entry,
    Match,
    OwnPile,
    Receipt,
    Result,
    Seat,
)
from scoring.people.models import Person
from scoring.pocket.models import FollowedVersion

M = TypeVar("M", bound=Model)

PARTS: tuple[type[Model], ...] = (
    Seat,
    EarlierSeat,
    EarlierWin,
    Result,
    Entry,
    OwnPile,
    Receipt,
    Change,
    FollowedVersion,
    FollowedDeal,  # saving it notes its version, unless that is there already
)
"""The models that point to a match, each after those that it points to."""


@dataclass(eq=False)
class Copy:
    match: Match
    parts: list[Any] = field(default_factory=list)
    people: dict[int, Person] = field(default_factory=dict)
    """By their ids in the database that it was read from."""

    def rows(self, model: type[M]) -> list[M]:
        return [row for row in self.parts if isinstance(row, model)]

    @property
    def history(self) -> list[tuple[datetime, str]]:
        """Each line, by what stays the same from phone to phone."""
        return [(line.at, line.kind) for line in self.rows(Change)]

    @property
    def followed(self) -> FollowedDeal | None:
        return next(iter(self.rows(FollowedDeal)), None)

    def has_seen(self, deal: FollowedDeal) -> bool:
        """Whether it has held the followed deal in this very state, now or earlier."""
        return any(row.version == deal.version for row in self.rows(FollowedVersion))


def copies_of(matches: QuerySet[Match]) -> list[Copy]:
    """Takes the same few queries however many there are."""
    copies = {match.pk: Copy(match) for match in matches.order_by("pk")}
    for model in PARTS:
        for row in model._default_manager.filter(match__in=matches).order_by("pk"):
            copies[vars(row)["match_id"]].parts.append(row)
    mentions = ChangeMention.objects.filter(line__match__in=matches).order_by("pk")
    for mention in mentions.annotate(of_match=F("line__match")):
        copies[mention.of_match].parts.append(mention)
    people = Person.objects.in_bulk({one for copy in copies.values() for one in _people_in(copy)})
    for copy in copies.values():
        copy.people = {person: people[person] for person in _people_in(copy)}
    return list(copies.values())


def _people_in(copy: Copy) -> set[int]:
    return {row.person_id for row in copy.parts if hasattr(row, "person_id")}
