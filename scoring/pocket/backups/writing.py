"""Storing a backup's copy of a match. Its rows get new ids, as theirs may be taken here."""

from collections.abc import Iterable
from copy import copy as duplicate
from dataclasses import dataclass
from typing import Any

from scoring.disputes.models import FollowedDeal
from scoring.keys import new_key
from scoring.matches.models import Change, Entry, Match, Result
from scoring.matches.services import touch
from scoring.people import services as persons
from scoring.people.models import Person
from scoring.pocket import database
from scoring.pocket.backups.copies import PARTS, Copy
from scoring.pocket.backups.joining import Joined
from scoring.pocket.models import FollowedVersion
from scoring.web.phones import store_bookmarks

UNIQUE = ("key", "watch_key", "idempotency_key")

Ids = dict[tuple[object, int], int]
"""By a row's model and its id in the backup, its id on the phone."""


@dataclass
class Landing:
    """Where a backup's copy has ended up on the phone."""

    match: Match
    ids: Ids
    revisions: dict[int, int]
    """By the revision that a line of the history has in the backup, the one that it has here."""


def add(theirs: Copy) -> Landing:
    match = duplicate(theirs.match)
    match.pk = None
    for name in UNIQUE:
        if Match.objects.filter(**{name: getattr(match, name)}).exists():
            setattr(match, name, new_key())
    match.save(force_insert=True)
    store_bookmarks(database.PHONE, match.key, match.watch_key)
    ids = _people_here(theirs) | {(Match, theirs.match.pk): match.pk}
    _insert(theirs.parts, ids)
    return Landing(match, ids, {line.revision: line.revision for line in theirs.rows(Change)})


def merge(ours: Copy, theirs: Copy, joined: Joined) -> Landing:
    """The match keeps its addresses and the ids of its deals, which its slips refer to."""
    match, ids = ours.match, _shared_rows(ours, theirs)
    lines = zip(theirs.rows(Change), ours.rows(Change), strict=False)
    revisions = {their.revision: our.revision for their, our in lines}
    if joined.longer is theirs:
        revisions = _later_revisions(ours, theirs) | revisions
        match = _catch_up(ours, theirs, ids, revisions)
    if joined.followed is not ours.followed:
        FollowedDeal.objects.filter(match=match).delete()
        _insert([joined.followed] if joined.followed else [], ids)
        if joined.longer is ours:
            touch(match)
    seen = (FollowedVersion(match=match, version=v.version) for v in theirs.rows(FollowedVersion))
    FollowedVersion.objects.bulk_create(seen, ignore_conflicts=True)
    return Landing(match, ids, revisions)


def _shared_rows(ours: Copy, theirs: Copy) -> Ids:
    """The lines that both histories have, and the deals that those name."""
    ids: Ids = {(Match, theirs.match.pk): ours.match.pk}
    imported = ours.rows(Change)[0].number or 0  # these have no lines of their own
    for their_entry, our_entry in zip(
        theirs.rows(Entry)[:imported], ours.rows(Entry), strict=False
    ):
        ids[Entry, their_entry.pk] = our_entry.pk
    for their, our in zip(theirs.rows(Change), ours.rows(Change), strict=False):
        ids[Change, their.pk] = our.pk
        if their.after_id and our.after_id:
            ids[Entry, their.after_id] = our.after_id
    return ids


def _later_revisions(ours: Copy, theirs: Copy) -> dict[int, int]:
    """They must be news to any slip on this phone, where a respelling may have counted on."""
    later = theirs.rows(Change)[len(ours.history) :]
    shift = max(0, ours.match.revision + 1 - later[0].revision)
    return {line.revision: line.revision + shift for line in later}


def _catch_up(ours: Copy, theirs: Copy, ids: Ids, revisions: dict[int, int]) -> Match:
    match = duplicate(theirs.match)
    for name in ("pk", "series", *UNIQUE):
        setattr(match, name, getattr(ours.match, name))
    match.revision = max(match.revision, *revisions.values())
    match.pulse = max(match.pulse, ours.match.pulse + 1)  # so that open pages look again
    match.save()

    following = (FollowedDeal, FollowedVersion)
    for model in reversed(PARTS):
        if model not in following:
            model._default_manager.filter(match=match).delete()
    parts = [duplicate(row) for row in theirs.parts if not isinstance(row, following)]
    for row in parts:
        if isinstance(row, Change):
            row.revision = revisions[row.revision]
    ids.update(_people_here(theirs))
    _insert(parts, ids)
    persons.forget_unused(ours.people)
    return match


def _people_here(theirs: Copy) -> Ids:
    """A run of matches may be partly on this phone already, and its tally goes by person."""
    ids: Ids = {}
    for id_there, person in theirs.people.items():
        here = Person.objects.filter(uuid=person.uuid).first()
        here = here or Person.objects.create(uuid=person.uuid, name=person.name)
        ids[Person, id_there] = here.pk
    return ids


def _insert(parts: Iterable[Any], ids: Ids) -> None:
    """A row that is in `ids` gets that id, and any other is added to them."""
    for original in parts:
        row, name = duplicate(original), (type(original), original.pk)
        for field in row._meta.concrete_fields:
            if field.is_relation and (id_there := getattr(row, field.attname)):
                setattr(row, field.attname, ids[field.related_model, id_there])
        if not isinstance(row, Result):  # its id is its match's
            row.pk = ids.get(name)
        row.save(force_insert=True)
        ids[name] = row.pk
