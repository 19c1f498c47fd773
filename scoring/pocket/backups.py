"""Restoring a backup, which is the phone's database as a file. It adds, and takes nothing away."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import DatabaseError, transaction
from django.db.models import F, Model
from django.utils.translation import gettext as _

from scoring.disputes.models import FollowedDeal
from scoring.keys import KEY_PATTERN, new_key
from scoring.matches.history import Kind
from scoring.matches.models import (
    Change,
    ChangeMention,
    EarlierSeat,
    Entry,
    Match,
    OwnPile,
    Receipt,
    Result,
    Seat,
)
from scoring.matches.results import MatchResult
from scoring.matches.scorebook import Scorebook, changes_of
from scoring.matches.services import delete_matches
from scoring.people.models import Person
from scoring.pocket import database
from scoring.web.phones import store_bookmarks
from scoring.web.queries import rows

PARTS: tuple[type[Model], ...] = (Seat, EarlierSeat, Entry, OwnPile, Receipt, Change, FollowedDeal)
"""What belongs to a match, each after those that it points to."""
UNIQUE = ("key", "watch_key", "idempotency_key")


class Outcome(Enum):
    ADDED = auto()
    UPDATED = auto()
    """The backup had gone on from where the phone's match stood."""
    BESIDE = auto()
    """Each had changes that the other lacked, so both are kept."""
    HERE = auto()


class Progress(NamedTuple):
    """How far one copy of a match has come."""

    history: list[tuple[datetime, str]]
    followed: list[object]
    """The table and then the moves of a deal that is being followed. They leave no history."""

    @classmethod
    def of(cls, parts: Sequence[Model]) -> "Progress":
        history = [(row.at, row.kind) for row in parts if isinstance(row, Change)]
        deals = (row for row in parts if isinstance(row, FollowedDeal))
        return cls(
            history, [step for deal in deals for step in (deal.table, *deal.moves[: deal.made])]
        )

    def covers(self, other: "Progress") -> bool:
        """Whether nothing is lost when `other` gives way to this."""
        if self.history[: len(other.history)] != other.history:
            return False
        entered_since = any(kind == Kind.ENTERED for _, kind in self.history[len(other.history) :])
        if entered_since and not self.followed:
            return True
        return self.followed[: len(other.followed)] == other.followed


class BackedUp(NamedTuple):
    match: Match
    parts: list[Any]
    people: dict[int, Person]
    """Those of the whole backup, by their ids in it."""


def read_backup(chunks: Iterable[bytes]) -> list[BackedUp]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "backup"
        with path.open("wb") as file:
            file.writelines(chunks)
        with database.instead(path):
            _check_is_backup(path)
            try:
                if rows("PRAGMA integrity_check") != [("ok",)] or rows("PRAGMA foreign_key_check"):
                    raise DatabaseError
                database.migrate()
                return list(_matches())
            except database.Newer:
                raise ValidationError(
                    _("That backup is from a newer version. Open this app with a signal first.")
                ) from None
            except Exception as error:  # a damaged row can fail in any way
                raise _damaged() from error


def _check_is_backup(path: Path) -> None:
    with path.open("rb") as file:
        is_database = file.read(16) == b"SQLite format 3\0"
    try:
        if is_database and database.is_pocket():
            return
    except DatabaseError as error:
        raise _damaged() from error
    raise ValidationError(
        _(
            "That is not a backup from the pocket edition. "
            "A match record is imported from the ⋯ menu on the home page."
        )
    )


def _damaged() -> ValidationError:
    return ValidationError(_("That backup is damaged or cut short. Nothing was changed."))


def _matches() -> Iterator[BackedUp]:
    people = Person.objects.in_bulk()
    found = {match.pk: BackedUp(match, [], people) for match in Match.objects.order_by("pk")}
    for model in PARTS:
        for row in model._default_manager.order_by("pk"):
            found[vars(row)["match_id"]].parts.append(row)
    for mention in ChangeMention.objects.annotate(of_match=F("line__match")).order_by("pk"):
        found[mention.of_match].parts.append(mention)
    for backed_up in found.values():
        changes_of([row for row in backed_up.parts if isinstance(row, Change)])
        Progress.of(backed_up.parts)
        _check_and_score(backed_up)
        yield backed_up


def _check_and_score(backed_up: BackedUp) -> None:
    """One match that cannot be shown would take the home page with it."""
    match = backed_up.match
    score = Scorebook.of(match).score
    has_keys = all(re.fullmatch(KEY_PATTERN, key) for key in (match.key, match.watch_key))
    if not has_keys or len(match.totals) != len(score.totals):
        raise DatabaseError
    match.totals = list(score.totals)
    match.played_out = score.winner is not None
    if result := MatchResult.of_deals(score):
        backed_up.parts.append(Result(match_id=match.pk, **result._asdict()))


@transaction.atomic
def restore(backup: Iterable[BackedUp]) -> Counter[Outcome]:
    here = defaultdict(list)
    for match in Match.objects.all():
        here[match.started_at].append(match)
    return Counter(_restore(one, here[one.match.started_at]) for one in backup)


def _restore(backed_up: BackedUp, started_together: list[Match]) -> Outcome:
    """Copies of a match are known by their first line of history, as they may have other keys."""
    match, theirs = backed_up.match, Progress.of(backed_up.parts)
    found = {own: _progress_of(own) for own in started_together}
    copies = {own: ours for own, ours in found.items() if ours.history[:1] == theirs.history[:1]}
    if any(ours.covers(theirs) for ours in copies.values()):
        return Outcome.HERE
    if own := next((own for own, ours in copies.items() if theirs.covers(ours)), None):
        for name in (*UNIQUE, "series"):
            setattr(match, name, getattr(own, name))
        match.pulse = max(match.pulse, own.pulse + 1)  # so that open pages look again
        started_together.remove(own)
        delete_matches([own.pk])
    elif any(Match.objects.filter(**{name: getattr(match, name)}).exists() for name in UNIQUE):
        for name in (*UNIQUE, "series"):
            setattr(match, name, new_key())
    _add(backed_up)
    return Outcome.UPDATED if own else Outcome.BESIDE if copies else Outcome.ADDED


def _progress_of(match: Match) -> Progress:
    return Progress.of([*match.changes.order_by("pk"), *FollowedDeal.objects.filter(match=match)])


def _add(backed_up: BackedUp) -> None:
    """Under new ids, as the old ones may be another match's here."""
    ids: dict[tuple[object, int], int] = {}
    for person in {row.person_id for row in backed_up.parts if hasattr(row, "person_id")}:
        ids[Person, person] = _person_here(backed_up.people[person]).pk
    whole: list[Any] = [backed_up.match, *backed_up.parts]
    for row in whole:
        was = row.pk
        if not isinstance(row, Result):  # its key is its match's
            row.pk = None
        for field in row._meta.concrete_fields:
            if field.is_relation and (old := getattr(row, field.attname)):
                setattr(row, field.attname, ids[field.related_model, old])
        row.save(force_insert=True)
        ids[type(row), was] = row.pk
    store_bookmarks(database.PHONE, backed_up.match.key, backed_up.match.watch_key)


def _person_here(backed_up: Person) -> Person:
    """A run of matches may be partly on this phone already, and its tally goes by person."""
    here = Person.objects.filter(uuid=backed_up.uuid).first()
    return here or Person.objects.create(uuid=backed_up.uuid, name=backed_up.name)
