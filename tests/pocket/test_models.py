"""The pocket edition has settings and a model of its own, which the site's checks do not see."""

import os
import subprocess
import sys

ALL_PARTS_ARE_RESTORED = """
from scoring.matches.models import Match
from scoring.pocket.backups.copies import PARTS
pointing = {
    field.related_model
    for field in Match._meta.get_fields(include_hidden=True)
    if field.auto_created and field.is_relation
}
assert pointing == set(PARTS), pointing ^ set(PARTS)
"""


def manage(*command):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "scoring.pocket.settings"}
    command = [sys.executable, "-m", "django", *command]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_its_migrations_are_up_to_date():
    manage("makemigrations", "--check", "--dry-run")


def test_a_restore_knows_every_model_that_belongs_to_a_match():
    manage("shell", "--no-imports", "--command", ALL_PARTS_ARE_RESTORED)
