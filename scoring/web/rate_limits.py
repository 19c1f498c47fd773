"""How much one address may create or guess in an hour, counted across servers."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from referee.fault_codes import Code
from referee.faults import Fault
from scoring.models import Creation
from scoring.web.errors import OverLimit

PER_HOUR = {"matches": 600, "tournaments": 60, "clubs": 60, "guesses": 30, "sign-ups": 60}
_CODES = {
    "matches": Code.TOO_MANY_MATCHES,
    "tournaments": Code.TOO_MANY_TOURNAMENTS,
    "clubs": Code.TOO_MANY_CLUBS,
    "sign-ups": Code.TOO_MANY_SIGN_UPS,
    "guesses": Code.TOO_MANY_GUESSES,
}


@contextmanager
def creating(request: HttpRequest, what: str) -> Iterator[None]:
    """Counts only if the block succeeds."""
    counted = count(request, what)
    try:
        yield  # outside any transaction, as an import takes long
    except Exception:
        counted.delete()
        raise


def count(request: HttpRequest, what: str) -> Creation:
    source = salted_hmac(what, _address(request), algorithm="sha256").hexdigest()
    with transaction.atomic():
        forget_past_hours()
        if Creation.objects.filter(source=source).count() >= PER_HOUR[what]:
            raise OverLimit(Fault(_CODES[what], (), {"limit": PER_HOUR[what]}))
        return Creation.objects.create(source=source)


def forget_past_hours() -> None:
    Creation.objects.filter(at__lte=timezone.now() - timedelta(hours=1)).delete()


def _address(request: HttpRequest) -> str:
    # Each proxy appends the address that it saw. What comes before those, anyone can write.
    forwarded = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    hops = [*forwarded, request.META.get("REMOTE_ADDR", "")]
    address = str(hops[max(0, len(hops) - 1 - settings.KASINO_PROXIES)])
    with suppress(ValueError):  # one household has a whole /64
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((parsed, 64), strict=False))
    return address
