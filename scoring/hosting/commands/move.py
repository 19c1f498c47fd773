"""Copy the whole SQLite site into the empty PostgreSQL database at DATABASE_URL."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder

from scoring.hosting import backups
from scoring.hosting.commands.site import load_site
from scoring.hosting.data_folder import DATABASE, data_folder
from scoring.hosting.upgrades import check_not_newer, upgrade
from scoring.web.locking import batches

OLD = "old"
ROWS_AT_ONCE = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(arguments: argparse.Namespace) -> None:
    if not os.environ.get("DATABASE_URL"):
        raise CommandError("Set DATABASE_URL to the PostgreSQL database that the site moves to.")
    if not (live := data_folder() / DATABASE).exists():
        raise CommandError(f"There is no database in {live.parent}. Is KASINO_DATA_DIR right?")
    with backups.in_use(alone=True, database=live), tempfile.TemporaryDirectory() as folder:
        # The copy is upgraded, so that the SQLite site stays as a way back.
        copy = Path(folder) / DATABASE
        load_site(**{OLD: {"ENGINE": "django.db.backends.sqlite3", "NAME": copy}})
        backups.check_readable(live)
        backups.copy(live, copy)
        try:
            check_not_newer(MigrationRecorder(connections[OLD]).applied_migrations(), str(live))
            _migrate(copy)
            upgrade()
            moved = _copy_rows()
        finally:
            connections[OLD].close()
    print(f"Moved to PostgreSQL. Tournaments: {moved['tournament']}. Matches: {moved['match']}.")
    print(f"Serve with DATABASE_URL set from now on, and every link works. {live} is as it was.")


def _migrate(copy: Path) -> None:
    """In another process, as a migration works on the default database."""
    own_site = os.environ | {"KASINO_DATA_DIR": str(copy.parent), "DATABASE_URL": ""}
    command = [sys.executable, "-m", "django", "migrate", "--verbosity=0", "--skip-checks"]
    if subprocess.run(command, env=own_site).returncode:
        raise CommandError("The SQLite database could not be upgraded. Nothing was changed.")


@transaction.atomic
def _copy_rows() -> dict[str | None, int]:
    """In any order, as PostgreSQL checks the references at the end."""
    models: list[Any] = list(apps.get_models(include_auto_created=True))
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK {', '.join(model._meta.db_table for model in models)}")
        if any(model._base_manager.exists() for model in models):
            name = settings.DATABASES["default"]["NAME"]
            raise CommandError(f"The database {name} holds a site already. Nothing was changed.")
        for model in models:
            rows = model._base_manager.using(OLD).iterator()
            for batch in batches(rows, ROWS_AT_ONCE):
                model._base_manager.bulk_create(batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")
    return {model._meta.model_name: model._base_manager.count() for model in models}
