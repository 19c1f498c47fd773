"""Making a code, using it, and putting links on a phone."""

from django.db import transaction
from django.utils import timezone

from scoring.web.phones import Phone, store_bookmarks
from scoring.your_links import access
from scoring.your_links.access import LiveLinks
from scoring.your_links.models import Handover, new_code


def make_code(phone: Phone) -> None:
    """A phone has one code at a time, so a new one ends the one before."""
    keys = access.on_phone(phone).keys()
    fields = {"code": new_code(), "keys": keys, "made_at": timezone.now(), "taken_by": ""}
    forget_expired_codes()
    Handover.objects.update_or_create(phone=phone.name, defaults=fields)


def forget_expired_codes() -> None:
    Handover.objects.expired().delete()


def handover_for(phone: Phone, code: str) -> Handover | None:
    """The phone that has used a code may use it again, in case the reply was lost."""
    return Handover.objects.fresh().filter(code=code, taken_by__in=["", phone.name]).first()


def use_code(phone: Phone, handover: Handover) -> LiveLinks | None:
    """None if another phone was quicker."""
    found = access.behind(handover.keys)
    if not found:
        return found  # the code stays unused, or the old phone would be told that all went well
    still_open = Handover.objects.filter(code=handover.code, taken_by__in=["", phone.name])
    with transaction.atomic():
        if not still_open.update(taken_by=phone.name):
            return None
        take_in(phone, found)
    return found


def take_in(phone: Phone, found: LiveLinks) -> None:
    store_bookmarks(phone.name, *found.keys())
