#!/usr/bin/env python
"""Django's tools for development. To play or host, use `kasino-referee`."""

import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scoring.settings")
    # Work in progress must never migrate somebody's real matches.
    os.environ.setdefault("KASINO_DATA_DIR", str(Path(__file__).resolve().parent / ".data"))
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("KASINO_DEBUG", "1")
    execute_from_command_line(sys.argv)
