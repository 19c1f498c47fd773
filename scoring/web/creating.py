"""Creating a match, a tournament or a club once, however often the request arrives."""

import hashlib
from collections.abc import Callable
from typing import TypeVar

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.keys import fingerprint
from scoring.web import links
from scoring.web.errors import Conflict, json_reply
from scoring.web.models import Linked, Role
from scoring.web.origins import origin_for
from scoring.web.phones import Phone
from scoring.web.uploads import Content

L = TypeVar("L", bound=Linked)

SHORTEST_HEADER = 16
"""Whoever guessed a shorter `Idempotency-Key` would be told the links."""


def create_once(model: type[L], idempotency_key: str, create: Callable[[], L]) -> L:
    """`create` must store a row with that key. It is not called if there is one already."""
    earlier = model._default_manager.filter(idempotency_key=idempotency_key)
    if row := earlier.first():
        return row
    try:
        with transaction.atomic():
            return create()
    except IntegrityError:
        if row := earlier.first():  # a repeat arrived at the same moment, and was quicker
            return row
        raise


def idempotency_key_of(request: HttpRequest, content: object) -> str:
    """From a program's header and what it sent. Empty without a header that is long enough."""
    header = request.headers.get("Idempotency-Key", "")
    if len(header) < SHORTEST_HEADER:
        return ""
    if isinstance(content, Content):
        content = hashlib.sha256(content).hexdigest()
    return fingerprint(header, content)


def links_reply(request: HttpRequest, row: Linked, if_replaced: Code) -> HttpResponse:
    """Tells a program the links of what it created."""
    if row.link_replaced:
        raise Conflict(Fault(if_replaced))
    keys, urls = {}, {}
    for role in (Role.OWNER, Role.READER):
        field = row.KEY_FIELDS[role]
        keys[field] = row.key_for(role)
        urls[field.replace("key", "url")] = origin_for(request) + row.path_for(role)
    return json_reply(keys | urls, 201)


def lead_to(
    request: HttpRequest, phone: Phone, row: Linked, if_replaced: str, otherwise: str = ""
) -> HttpResponse:
    """Takes a person to what they created.

    A repeat of the form finds the same row, whose link may have been replaced since. The person
    is then told `if_replaced`, and goes to `otherwise` or to the link that only reads.
    """
    if not row.link_replaced or phone.has(row.key):
        phone.store(*links.keys_to_keep(row, Role.OWNER))
        return redirect(row.path_for(Role.OWNER))
    messages.info(request, if_replaced)
    return redirect(otherwise or row.path_for(Role.READER))
