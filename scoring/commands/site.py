"""What the commands that touch stored data share."""

import argparse
import os
from collections.abc import Callable
from contextlib import suppress

import django
from django.conf import settings
from django.core.management import call_command

DEFAULT_PORT = 8000
ORIGIN_FILE = "address"


def number_in(allowed: range) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isascii() and text.isdecimal() and int(text[:20]) in allowed):
            raise argparse.ArgumentTypeError(f"give a number from {allowed[0]} to {allowed[-1]}")
        return int(text)

    return number


def remember_origin(origin: str) -> None:
    (settings.DATA_DIR / ORIGIN_FILE).write_text(origin)


def served_origin() -> str:
    """Where `serve` was last reached."""
    with suppress(OSError):
        return str(settings.KASINO_URL or (settings.DATA_DIR / ORIGIN_FILE).read_text().strip())
    return f"http://127.0.0.1:{DEFAULT_PORT}"


def open_site() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "scoring.settings"
    django.setup()
    call_command("migrate", verbosity=0, skip_checks=True)
