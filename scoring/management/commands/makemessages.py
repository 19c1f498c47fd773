from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Writes catalogs that change only when a sentence does."""

    # A guess that is marked fuzzy misleads more than an empty translation.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        options |= {"no_wrap": True, "no_obsolete": True, "add_location": "file"}
        options["ignore_patterns"] += ["tests", "benchmarks", "docs"]
        super().handle(*args, **options)
