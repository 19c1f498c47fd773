"""Secret links: finding what one leads to, remembering it on a phone, and replacing it."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404

from scoring.keys import new_key
from scoring.web.models import Bookmark, Linked, Role
from scoring.web.phones import Phone, store_bookmarks

L = TypeVar("L", bound=Linked)


def find(model: type[L], key: str) -> tuple[L, Role]:
    by_any_key = Q()
    for field in model.KEY_FIELDS.values():
        by_any_key |= Q(**{field: key})
    row = get_object_or_404(model, by_any_key)
    return row, row.role_of(key)


def remember(phone: Phone, row: Linked, role: Role) -> bool:
    """Lists it on the phone's home page. Returns whether it is new to the phone."""
    keys = keys_to_keep(row, role)
    was_carried = not set(keys).isdisjoint(phone.opened)
    if role is not Role.READER and not phone.is_new:
        return phone.store(*keys) and not was_carried
    phone.carry(*keys)
    return not was_carried


def keys_to_keep(row: Linked, role: Role) -> list[str]:
    keys = [row.key_for(role)]
    if role is Role.OWNER and row.OWNERS_STAY_READERS:
        keys.append(row.key_for(Role.READER))
    return keys


def best_key(phone: Phone, row: Linked) -> str:
    """The key with the most rights that the phone has for it, or an empty one."""
    keys = (row.key_for(role) for role in row.KEY_FIELDS)
    return next((key for key in keys if key and phone.has(key)), "")


def replace_owners_link(row: Linked, seen: str, phone: str = "") -> None:
    """Gives a locked row a new key, which the caller saves. `seen` is the key that asked.

    `phone` finds the new link on its home page, in case the reply is lost.
    """
    if row.key != seen:  # whoever holds the old link must not learn the new one
        raise Http404
    replace_links([row], Role.OWNER)
    if phone:
        store_bookmarks(phone, *keys_to_keep(row, Role.OWNER))


def replace_links(rows: Sequence[Linked], role: Role) -> None:
    """Gives locked rows new keys for the role, which the caller saves."""
    forget_keys(row.key_for(role) for row in rows)
    for row in rows:
        setattr(row, row.KEY_FIELDS[role], new_key())
        if role is not Role.HELPER:  # creating something never tells a helper's link
            row.link_replaced = True


def forget_keys(keys: Iterable[str]) -> None:
    """Takes links that no longer work off every phone's list."""
    Bookmark.objects.filter(key__in=list(keys)).delete()
