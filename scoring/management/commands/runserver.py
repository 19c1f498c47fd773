from django.contrib.staticfiles.management.commands.runserver import Command as StaticRunserver
from django.core.management import call_command


class Command(StaticRunserver):
    """Migrates instead of warning, so that it works in a fresh clone."""

    def check_migrations(self) -> None:
        call_command("migrate", verbosity=0)
