"""The settings that come from environment variables. A bad one is refused in one line."""

import os
import re
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

SHORTEST_SECRET = 32
CONNECT_SECONDS = 5


def _bad(name: str, wanted: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {wanted}.")


def number(name: str, default: int, allowed: range) -> int:
    text = os.environ.get(name) or str(default)
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) not in allowed:
        raise _bad(name, f"a number from {allowed[0]} to {allowed[-1]}")
    return int(text)


def public_url() -> str:
    text = os.environ.get("KASINO_URL", "").strip().lower().removesuffix("/")
    found = re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?", text)
    if text and (found is None or int(found[2] or 1) not in range(1, 65536)):
        raise _bad("KASINO_URL", "an address with no path, such as https://cards.example.org")
    return text


def hosts(url: str) -> list[str]:
    listed = os.environ.get("KASINO_ALLOWED_HOSTS", "").lower().replace(",", " ").split()
    if not all(re.fullmatch(r"[a-z0-9.-]+|\[[0-9a-f:]+\]|\*", host) for host in listed):
        raise _bad("KASINO_ALLOWED_HOSTS", "host names with no scheme or port, between commas")
    return [*listed, re.sub(r":[0-9]+$", "", urlsplit(url).netloc)] if url else listed


def secret() -> str:
    text = os.environ.get("KASINO_SECRET_KEY", "")
    if 0 < len(text) < SHORTEST_SECRET:
        raise _bad("KASINO_SECRET_KEY", f"at least {SHORTEST_SECRET} random characters")
    return text


def keeps_nothing_on_disk() -> bool:
    """A server that is given both its database and its key needs no data folder."""
    return bool(os.environ.get("DATABASE_URL") and secret())


def postgres(connections: int) -> dict[str, Any] | None:
    if not (url := os.environ.get("DATABASE_URL")):
        return None
    # The address holds a password, so no message repeats it.
    wanted = _bad("DATABASE_URL", "like postgres://USER:PASSWORD@HOST:5432/NAME")
    try:
        database = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise wanted from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise wanted
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured("PostgreSQL needs: pip install 'kasino-referee[postgres]'")
    # Prepared statements, because planning a poll's query costs more than running it.
    prepared = {"server_side_binding": True, "prepare_threshold": 2}
    given: Any = database.get("OPTIONS", {})
    from scoring.hosting.postgres import PooledConnection

    pool = {
        "connection_class": PooledConnection,
        "min_size": 1,
        "max_size": connections,
        "timeout": CONNECT_SECONDS,
        # It then waits for the next request, where it would back off for up to five minutes.
        "reconnect_timeout": 2,
    }
    options = {"connect_timeout": CONNECT_SECONDS, "pool": pool, **prepared, **given}
    return {**database, "OPTIONS": options}
