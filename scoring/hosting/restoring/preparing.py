"""The steps between a backup's file and the database that takes the present one's place."""

import errno
import sqlite3
import tempfile
from datetime import datetime
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.models import Max

from scoring.clubs.models import Club
from scoring.hosting import backups
from scoring.hosting.restoring import erased_names, replaced_links
from scoring.hosting.restoring.witnessed import Witnessed, read_witnessed
from scoring.matches.models import Match
from scoring.tournaments.models import Tournament
from scoring.web.other_database import working_on
from scoring.your_links.models import Handover


def prepare(draft: Path) -> None:
    """Changes `draft`, which is a copy of the backup, and no other file."""
    with working_on(draft):
        _migrate()
        Handover.objects.all().delete()  # a code may have been used since
        # Both are read now, because erasing a name counts as a change.
        last_change, restored_links = _last_change(), replaced_links.read()
    links: replaced_links.Links = {}
    for witness in _witnesses(last_change):
        print(f"Looking for replaced links and erased names in {witness.name}")
        its_links, erasures = _read(witness, draft.parent)
        links = replaced_links.latest(links, its_links)
        with working_on(draft):
            erased_names.erase_again(erasures)
    with working_on(draft):
        replaced_links.replace_again(restored_links, links)
        # Its free space may hold names that an earlier version erased.
        connection.cursor().execute("VACUUM")


def _last_change() -> datetime | None:
    models = (Match, Tournament, Club)
    times = [model._base_manager.aggregate(at=Max("changed_at"))["at"] for model in models]
    return max(filter(None, times), default=None)


def _witnesses(since: datetime | None) -> list[Path]:
    """The newest first. A copy may know what a damaged database cannot tell, or has deleted."""
    if since is None:
        return []
    later = [copy.path for copy in reversed(backups.kept_copies()) if copy.made_at > since]
    return [path for path in [backups.database_file(), *later] if path.exists()]


def _read(witness: Path, drafts: Path) -> tuple[replaced_links.Links, Witnessed | None]:
    with tempfile.TemporaryDirectory(dir=drafts) as folder:
        try:
            copy = backups.copy_files(witness, Path(folder))
            backups.check_readable(copy)
            with working_on(copy):
                has_members_links = replaced_links.has_members_links()
                _migrate()
                return replaced_links.read(has_members_links), read_witnessed()
        except Exception as error:  # a damaged row can fail in any way
            if _is_full_disk(error):
                raise  # the file itself may be sound, and a later try can read it
            print(
                f"{witness} cannot be read. If only it knew of a replaced link or an erased name, "
                "replace or erase that again."
            )
            return {}, None


def _is_full_disk(error: BaseException) -> bool:
    cause = error.__cause__ or error  # Django wraps the errors of sqlite3
    if isinstance(cause, sqlite3.OperationalError):
        return cause.sqlite_errorcode == sqlite3.SQLITE_FULL
    return isinstance(cause, OSError) and cause.errno == errno.ENOSPC


def _migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)
