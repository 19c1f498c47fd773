"""Addresses for static files that change when the files do, so that phones can cache them."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name) if settings.DEBUG or not name else _versioned(name)


@cache
def _versioned(name: str) -> str:
    return StaticFilesStorage().url(name) + _version(name)


@cache
def _version(name: str) -> str:
    path = finders.find(name)
    return f"?v={hashlib.sha256(Path(path).read_bytes()).hexdigest()[:8]}" if path else ""


def static_names() -> list[str]:
    return sorted(
        name for finder in finders.get_finders() for name, _ in finder.list(["django_htmx"])
    )


@cache
def static_version() -> str:
    return hashlib.sha256("".join(map(_version, static_names())).encode()).hexdigest()[:8]
