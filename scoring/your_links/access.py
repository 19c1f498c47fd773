"""Finding what a set of keys leads to today."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from scoring.clubs.models import Club
from scoring.matches import hooks
from scoring.matches.models import Match, load_sides
from scoring.tournaments.models import Tournament
from scoring.web import links
from scoring.web.locking import batches
from scoring.web.models import Linked, Role
from scoring.web.phones import Phone

L = TypeVar("L", bound=Linked, covariant=True)

KEYS_AT_ONCE = 500


@dataclass(frozen=True)
class LiveLink(Generic[L]):
    """A link that works now."""

    row: L
    role: Role

    @property
    def path(self) -> str:
        return self.row.path_for(self.role)


@dataclass(frozen=True)
class LiveLinks:
    """For each thing the link that allows most. The latest changed come first."""

    clubs: list[LiveLink[Club]]
    tournaments: list[LiveLink[Tournament]]
    matches: list[LiveLink[Match]]

    def all(self) -> list[LiveLink[Linked]]:
        return [*self.clubs, *self.tournaments, *self.matches]

    def __bool__(self) -> bool:
        return bool(self.all())

    def keys(self) -> list[str]:
        """Those that a phone keeps once it has opened these links."""
        return [key for link in self.all() for key in links.keys_to_keep(link.row, link.role)]

    def count_dead(self, keys: Collection[str]) -> int:
        """How many of `keys` lead to none of these."""
        rows = [link.row for link in self.all()]
        return len(set(keys) - {row.key_for(role) for row in rows for role in row.KEY_FIELDS})


def on_phone(phone: Phone) -> LiveLinks:
    return behind({*phone.opened, *phone.stored_keys().values_list("key", flat=True)})


def behind(keys: Collection[str]) -> LiveLinks:
    matches = []
    for batch in batches(_best_links(Match, keys), KEYS_AT_ONCE):
        rows = [link.row for link in batch]
        load_sides(rows)
        being_deleted = hooks.BEING_DELETED(rows)
        matches += [link for link in batch if link.row.pk not in being_deleted]
    return LiveLinks(_best_links(Club, keys), _best_links(Tournament, keys), matches)


def _best_links(model: type[L], keys: Collection[str]) -> list[LiveLink[L]]:
    best: dict[int, LiveLink[L]] = {}
    for role, field in model.KEY_FIELDS.items():
        for row in _rows_with(model, field, keys):
            best.setdefault(row.pk, LiveLink(row, role))
    return sorted(best.values(), key=lambda link: link.row.changed_at, reverse=True)


def _rows_with(model: type[L], field: str, keys: Collection[str]) -> Iterator[L]:
    for batch in batches(keys, KEYS_AT_ONCE):
        yield from model._default_manager.filter(**{f"{field}__in": batch})
