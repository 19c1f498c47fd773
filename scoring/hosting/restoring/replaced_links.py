"""Giving a restored match, tournament or club the links that it had last.

A backup can be newer than a witness, as when it comes from another laptop. So the key that stands
is the one with more replacements behind it, which the histories and logs tell.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction

from scoring.clubs.models import Club
from scoring.matches.history import Kind
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from scoring.web.links import forget_keys
from scoring.web.models import Bookmark, Role
from scoring.web.phones import store_bookmarks


class Replaceable(NamedTuple):
    model: Any
    identity: str
    """A field that is the same in every copy. Ids are not: a restore gives them out again."""
    log: str
    """The relation that holds its history."""
    kinds: Mapping[Role, set[str]]
    """For each link that can be replaced, the kinds of line that say so."""


REPLACEABLE = [
    Replaceable(Match, "watch_key", "changes", {Role.OWNER: {Kind.LINK}}),
    Replaceable(
        Tournament,
        "public_key",
        "log",
        {
            Role.OWNER: {"organiser_link"},
            Role.HELPER: {"organiser_link", "helper_link", "no_helper_link"},
        },
    ),
    Replaceable(
        Club,
        "idempotency_key",
        "log",
        {Role.OWNER: {"secret_link"}, Role.HELPER: {"member_link"}, Role.READER: {"public_link"}},
    ),
]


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

    def supersedes(self, other: "Link") -> bool:
        """The time decides between two members' links that separate upgrades have made up."""
        own = (len(self.replacements), self.changed_at)
        return self.key != other.key and own >= (len(other.replacements), other.changed_at)


Links = dict[tuple[str, Role], Link]
"""By the identity of what they lead to, and their role."""


def read() -> list[Links]:
    """In the order of `REPLACEABLE`."""
    phones = defaultdict(list)
    for key, phone in Bookmark.objects.values_list("key", "phone"):
        phones[key].append(phone)
    return [_links_of(sort, phones) for sort in REPLACEABLE]


@transaction.atomic
def replace_again(witnessed: list[Links]) -> None:
    for sort, restored, later in zip(REPLACEABLE, read(), witnessed, strict=True):
        for identity, role in restored.keys() & later.keys():
            old, new = restored[identity, role], later[identity, role]
            if new.supersedes(old):
                _replace(sort, identity, role, old, new)


def _links_of(sort: Replaceable, phones: Mapping[str, list[str]]) -> Links:
    rows, links = sort.model._base_manager, {}
    line = [f"{sort.log}__{field}" for field in Replacement._fields]
    for role, kinds in sort.kinds.items():
        replacements = defaultdict(list)
        logged = rows.filter(**{f"{sort.log}__kind__in": kinds})
        for identity, *values in logged.values_list(sort.identity, *line):
            replacements[identity].append(Replacement(*values))
        fields = (sort.identity, sort.model.KEY_FIELDS[role], "changed_at", "link_replaced")
        for identity, key, changed_at, link_replaced in rows.values_list(*fields):
            links[identity, role] = Link(
                key, replacements[identity], changed_at, link_replaced, phones.get(key, [])
            )
    return links


def _replace(sort: Replaceable, identity: str, role: Role, old: Link, new: Link) -> None:
    """The lines come along, so that the next restore can count them."""
    row = sort.model._base_manager.get(**{sort.identity: identity})
    setattr(row, row.KEY_FIELDS[role], new.key)
    row.link_replaced |= new.link_replaced
    row.changed_at = max(row.changed_at, new.changed_at)  # or an older witness could outdate it
    row.save()
    for at, kind, details in new.replacements:
        getattr(row, sort.log).get_or_create(at=at, kind=kind, defaults={"details": details})
    forget_keys([old.key or ""])
    for phone in new.phones:
        store_bookmarks(phone, row.key_for(role))
