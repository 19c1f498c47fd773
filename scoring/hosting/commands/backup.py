"""Write a consistent copy of the SQLite database, also while serving."""

import argparse
from pathlib import Path

from django.core.management import CommandError

from scoring.hosting import backups
from scoring.hosting.commands.site import load_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(arguments: argparse.Namespace) -> None:
    load_site()
    live, target = backups.database_file(), arguments.file
    if not live.exists():
        raise CommandError(f"There is no database in {live.parent}. Is KASINO_DATA_DIR right?")
    if not target.parent.is_dir() or target.is_dir():
        raise CommandError(f"Cannot write {target}: name a file in a folder that exists.")
    if target.exists() and target.samefile(live):
        raise CommandError(f"{target} is the database itself. Name another file.")
    if target.exists() and target.stat().st_size and not _is_backup(target):
        raise CommandError(f"{target} exists and is not an earlier backup. Name another file.")
    backups.copy(live, target, must_be_sound=True)
    print(f"Backed up to {target}. It holds every secret link, so keep it safe.")


def _is_backup(path: Path) -> bool:
    return backups.is_sqlite(path) and backups.is_ours(path)
