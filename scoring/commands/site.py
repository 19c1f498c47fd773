"""What the commands that touch stored data share."""

import argparse
import os

import django
from django.core.management import call_command

DEFAULT_PORT = 8000


def port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def open_site() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "scoring.settings"
    django.setup()
    call_command("migrate", verbosity=0, skip_checks=True)
