"""The static files' version. It is part of their addresses, so that phones can cache them.

It stands in the path, because a module's relative imports keep the path and drop the query.
"""

import hashlib
import re
from functools import cache
from importlib import metadata
from pathlib import Path
from posixpath import dirname, join, normpath

from django.conf import settings
from django.contrib.staticfiles import finders

_IMPORT = re.compile(r'^import (?:[^"]+ from )?"(\.[^"]+)";', re.MULTILINE)


def hash_of_files(folder: Path) -> str:
    digest = hashlib.sha256(metadata.version("django-htmx").encode())  # it brings htmx
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:8]


def static_version() -> str:
    return str(settings.STATIC_VERSION)


def static_names() -> list[str]:
    return sorted(
        name for finder in finders.get_finders() for name, _ in finder.list(["django_htmx"])
    )


@cache
def imports_of(module: str) -> list[str]:
    """Every module that it needs, directly or not."""
    found = [module]
    for name in found:  # the list grows while it is read
        path = finders.find(name)
        source = Path(path).read_text("utf-8") if path else ""  # the pocket's Python has no files
        for relative in _IMPORT.findall(source):
            imported = normpath(join(dirname(name), relative))
            if imported not in found:
                found.append(imported)
    return found[1:]
