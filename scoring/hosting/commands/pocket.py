"""Write the pocket edition as static files, for any https host. It needs npm."""

import argparse
from pathlib import Path

from django.core.management import CommandError

from scoring.hosting import environment
from scoring.hosting.data_folder import POCKET_FOLDER, data_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        type=Path,
        nargs="?",
        metavar="FOLDER",
        help="by default in the data folder, from where an https site offers it",
    )


def run(arguments: argparse.Namespace) -> None:
    from scoring.hosting.pocket.edition import build_edition
    from scoring.hosting.pocket.folder import check_folder, write_folder

    folder = arguments.folder or _folder_that_the_site_reads()
    check_folder(folder)
    write_folder(folder, build_edition())
    print(f"Wrote the pocket edition to {folder}.")
    if arguments.folder:
        print("Put that folder on any https host, under any path.")
    else:
        print(f"The site whose data folder is {folder.parent} now offers it over https.")


def _folder_that_the_site_reads() -> Path:
    if environment.keeps_nothing_on_disk():
        raise CommandError(
            "A site with both DATABASE_URL and KASINO_SECRET_KEY has no data folder to offer it "
            "from. Name a FOLDER, and put that on any https host."
        )
    return data_folder() / POCKET_FOLDER
