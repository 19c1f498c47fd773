"""What the commands that touch stored data share."""

import argparse
import os
from collections.abc import Callable
from typing import Any

import django
from django.conf import settings

from scoring.hosting.upgrades import upgrade

DEFAULT_PORT = 8000
ORIGIN_FILE = "address"


def number_in(allowed: range) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isascii() and text.isdecimal() and int(text[:20]) in allowed):
            raise argparse.ArgumentTypeError(f"give a number from {allowed[0]} to {allowed[-1]}")
        return int(text)

    return number


def load_site(**more_databases: dict[str, Any]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "scoring.settings"
    # A command needs one connection, and a pool would hide why it cannot be had.
    options: Any = settings.DATABASES["default"]["OPTIONS"]
    options.pop("pool", None)
    settings.DATABASES.update(more_databases)
    django.setup()


def open_site() -> None:
    load_site()
    upgrade()


def remember_origin(origin: str) -> None:
    if settings.DATA_DIR:
        (settings.DATA_DIR / ORIGIN_FILE).write_text(origin)


def served_origin() -> str:
    """Where `serve` was last reached."""
    if settings.KASINO_URL:
        return str(settings.KASINO_URL)
    if settings.DATA_DIR and (remembered := settings.DATA_DIR / ORIGIN_FILE).exists():
        return str(remembered.read_text().strip())
    return f"http://127.0.0.1:{DEFAULT_PORT}"
