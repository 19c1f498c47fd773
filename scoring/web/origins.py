"""The address that goes into links and QR codes."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from scoring.web.network import local_addresses

LOOPBACK = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def origin_for(request: HttpRequest) -> str:
    """One that phones can reach, also when the browser that asks is on the server itself."""
    if settings.KASINO_URL:
        return str(settings.KASINO_URL)
    try:
        host, port = split_domain_port(request.get_host())
    except DisallowedHost:
        return ""  # for the page that refuses it
    if host in LOOPBACK and settings.KASINO_LAN:
        host = next(iter(local_addresses()), host)
    return f"{request.scheme}://{host}" + (f":{port}" if port else "")


def link_to(request: HttpRequest, view: str, key: str) -> str:
    return origin_for(request) + reverse(view, args=[key])
