"""Giving a restored match, tournament or club the links that it had last.

A backup can be newer than a witness, as when it comes from another laptop. So the key that stands
is the one with more replacements behind it, which the histories and logs tell.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from scoring.clubs.models import Club
from scoring.matches.history import Kind
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from scoring.web.links import forget_keys
from scoring.web.models import Bookmark, Role
from scoring.web.phones import store_bookmarks


class Replaceable(NamedTuple):
    identity: str
    """A field that is the same in every copy. Ids are not: a restore gives them out again."""
    log: str
    """The relation that holds its history."""
    kinds: Mapping[Role, set[str]]
    """For each link that can be replaced, the kinds of line that say so."""


REPLACEABLE: dict[Any, Replaceable] = {
    Match: Replaceable("watch_key", "changes", {Role.OWNER: {Kind.LINK}}),
    Tournament: Replaceable(
        "public_key",
        "log",
        {
            Role.OWNER: {"organiser_link"},
            Role.HELPER: {"organiser_link", "helper_link", "no_helper_link"},
        },
    ),
    Club: Replaceable(
        "idempotency_key",
        "log",
        {Role.OWNER: {"secret_link"}, Role.HELPER: {"member_link"}, Role.READER: {"public_link"}},
    ),
}


class LinkName(NamedTuple):
    """The same in every copy, whatever the link's key."""

    model: Any
    identity: str
    role: Role


class Replacement(NamedTuple):
    """A line of a history or a log."""

    at: datetime
    kind: str
    details: dict[str, str]


@dataclass
class Link:
    key: str | None
    replacements: list[Replacement]
    changed_at: datetime
    """Of what it leads to."""
    link_replaced: bool
    phones: list[str]

    @property
    def lateness(self) -> tuple[int, datetime]:
        """The time decides between two members' links that separate upgrades have made up."""
        return len(self.replacements), self.changed_at


Links = dict[LinkName, Link]


def has_members_links() -> bool:
    """Ask before migrating, which makes up keys for them that nobody has ever held."""
    applied = MigrationRecorder(connection).applied_migrations()
    return ("clubs", "0007_fill_keys_and_days") in applied


def read(with_members_links: bool = True) -> Links:
    phones = defaultdict(list)
    for key, phone in Bookmark.objects.values_list("key", "phone"):
        phones[key].append(phone)
    links: Links = {}
    for model, sort in REPLACEABLE.items():
        for role in sort.kinds:
            if with_members_links or (model, role) != (Club, Role.HELPER):
                links |= _links_of(model, role, phones)
    return links


def latest(newer: Links, older: Links) -> Links:
    """Of two witnesses. A tie goes to the newer."""
    links = older | newer
    for name in newer.keys() & older.keys():
        if older[name].lateness > newer[name].lateness:
            links[name] = older[name]
    return links


@transaction.atomic
def replace_again(restored: Links, witnessed: Links) -> None:
    for name in restored.keys() & witnessed.keys():
        old, new = restored[name], witnessed[name]
        # A link that was made and then switched off has the key that it had before: none.
        has_changed = (new.key, len(new.replacements)) != (old.key, len(old.replacements))
        if has_changed and new.lateness >= old.lateness:
            _replace(name, old, new)


def _links_of(model: Any, role: Role, phones: Mapping[str, list[str]]) -> Links:
    sort, rows = REPLACEABLE[model], model._base_manager
    line = [f"{sort.log}__{field}" for field in Replacement._fields]
    replacements = defaultdict(list)
    logged = rows.filter(**{f"{sort.log}__kind__in": sort.kinds[role]})
    for identity, *values in logged.values_list(sort.identity, *line):
        replacements[identity].append(Replacement(*values))
    fields = (sort.identity, model.KEY_FIELDS[role], "changed_at", "link_replaced")
    return {
        LinkName(model, identity, role): Link(
            key, replacements[identity], changed_at, link_replaced, phones.get(key, [])
        )
        for identity, key, changed_at, link_replaced in rows.values_list(*fields)
    }


def _replace(name: LinkName, old: Link, new: Link) -> None:
    """The lines come along, so that the next restore can count them."""
    sort, role = REPLACEABLE[name.model], name.role
    row = name.model._base_manager.get(**{sort.identity: name.identity})
    setattr(row, row.KEY_FIELDS[role], new.key)
    row.link_replaced |= new.link_replaced
    row.changed_at = max(row.changed_at, new.changed_at)  # or an older witness could outdate it
    row.save()
    for at, kind, details in new.replacements:
        getattr(row, sort.log).get_or_create(at=at, kind=kind, defaults={"details": details})
    forget_keys([old.key or ""])
    for phone in new.phones:
        store_bookmarks(phone, row.key_for(role))
