"""A backup is the phone's SQLite file, followed by its deals that are not scored yet, as JSON."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import DatabaseError
from django.utils.translation import gettext as _

from scoring.disputes.following import opening_cards, stored_moves
from scoring.keys import KEY_PATTERN
from scoring.matches.models import Change, Match, Result
from scoring.matches.results import MatchResult
from scoring.matches.scorebook import Scorebook, changes_of
from scoring.pocket import database
from scoring.pocket.backups.copies import Copy, copies_of
from scoring.pocket.backups.slips import Unscored, read_unscored
from scoring.pocket.backups.spellings import Spelling, read_spellings
from scoring.web.other_database import working_on
from scoring.web.queries import rows


class Backup(NamedTuple):
    copies: list[Copy]
    unscored: dict[str, Unscored]
    """By the match's watch key."""
    spellings: dict[UUID, Spelling]


def read_backup(content: bytes) -> Backup:
    if not content.startswith(b"SQLite format 3\0"):
        raise _not_a_backup()
    size = _size_of_database(content)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "backup"
        path.write_bytes(content[:size])
        try:
            with working_on(path):
                unscored = read_unscored(content[size:] or b"{}")
                return Backup(_read_copies(), unscored, read_spellings())
        except ValidationError:
            raise
        except database.Newer:
            raise ValidationError(
                _("That backup is from a newer version. Open this app with a signal first.")
            ) from None
        except Exception as error:  # a damaged row can fail in any way
            raise ValidationError(
                _("That backup is damaged or cut short. Nothing was changed.")
            ) from error


def _size_of_database(content: bytes) -> int:
    """SQLite's header has the size of a page and the number of pages."""
    return int.from_bytes(content[16:18]) * int.from_bytes(content[28:32])


def _not_a_backup() -> ValidationError:
    return ValidationError(
        _(
            "That is not a backup from the pocket edition. "
            "A match record is imported from the ⋯ menu on the home page."
        )
    )


def _read_copies() -> list[Copy]:
    if not database.is_pocket():
        raise _not_a_backup()
    if rows("PRAGMA integrity_check") != [("ok",)] or rows("PRAGMA foreign_key_check"):
        raise DatabaseError
    database.migrate()
    copies = copies_of(Match.objects.all())
    for copy in copies:
        _check(copy)
        _score_again(copy)
    return copies


def _check(copy: Copy) -> None:
    """One match that cannot be shown would take the home page with it."""
    has_keys = all(re.fullmatch(KEY_PATTERN, key) for key in (copy.match.key, copy.match.watch_key))
    if not (has_keys and changes_of(copy.rows(Change))):
        raise DatabaseError
    if copy.followed:
        opening_cards(copy.followed)
        stored_moves(copy.followed)


def _score_again(copy: Copy) -> None:
    match = copy.match
    score = Scorebook.of(match).score
    if len(match.totals) != len(score.totals):
        raise DatabaseError
    match.totals = list(score.totals)
    match.played_out = score.winner is not None
    copy.parts = [row for row in copy.parts if not isinstance(row, Result)]
    if result := MatchResult.of_deals(score):
        copy.parts.append(Result(match_id=match.pk, **result._asdict()))
