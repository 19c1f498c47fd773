"""Taking each match of a backup onto the phone."""

from collections import Counter, defaultdict
from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from django.core.cache import cache as fragments
from django.db import transaction

from scoring.matches.models import Match, Receipt
from scoring.pocket.backups import writing
from scoring.pocket.backups.copies import Copy, copies_of
from scoring.pocket.backups.joining import join
from scoring.pocket.backups.joining_slips import join_slips
from scoring.pocket.backups.reading import Backup
from scoring.pocket.backups.slips import Stored, Unscored, changes_between
from scoring.pocket.backups.spellings import use_latest_spellings


class Outcome(StrEnum):
    ADDED = auto()
    UPDATED = auto()
    """The backup had gone on from where the phone's match stood."""
    BESIDE = auto()
    """Each had changes that the other lacked, so both are kept."""
    HERE = auto()


class Restored(NamedTuple):
    outcomes: Counter[Outcome]
    to_store: Stored
    slips: int
    """How many of `to_store` have come from the backup."""


@transaction.atomic
def restore(backup: Backup, on_the_phone: dict[str, Unscored]) -> Restored:
    # Only what was here before, as two versions of a match in one backup must stay two.
    started_together = _match_ids_by_start()
    outcomes: dict[str, Outcome] = {}  # by the phone's match, which two versions may both join
    unscored, brought = dict(on_the_phone), 0
    for theirs in backup.copies:
        versions = _versions_among(started_together[theirs.match.started_at], theirs)
        outcome, landing, ours = _land(theirs, versions)
        watch_key = landing.match.watch_key
        if outcomes.get(watch_key) is not Outcome.UPDATED:
            outcomes[watch_key] = outcome

        # What storage holds of a match that was not here is left from before its deletion.
        own_slips = unscored.get(watch_key, Unscored()) if ours else Unscored()
        their_slips = backup.unscored.get(theirs.match.watch_key, Unscored())
        saved_before = {receipt.token for receipt in ours.rows(Receipt)} if ours else set()
        unscored[watch_key] = join_slips(own_slips, their_slips, landing, saved_before)
        brought += sum(not own_slips.holds(slip) for slip in unscored[watch_key].slips.values())
    use_latest_spellings(backup.spellings)
    fragments.clear()
    return Restored(Counter(outcomes.values()), changes_between(on_the_phone, unscored), brought)


def _match_ids_by_start() -> defaultdict[datetime, list[int]]:
    ids = defaultdict(list)
    for match_id, started_at in Match.objects.values_list("pk", "started_at"):
        ids[started_at].append(match_id)
    return ids


def _versions_among(match_ids: list[int], theirs: Copy) -> list[Copy]:
    """They are known by their first line of history. One with the same keys comes first."""
    copies = copies_of(Match.objects.filter(pk__in=match_ids))
    versions = [copy for copy in copies if copy.history[0] == theirs.history[0]]
    return sorted(versions, key=lambda copy: copy.match.key != theirs.match.key)


def _land(theirs: Copy, versions: list[Copy]) -> tuple[Outcome, writing.Landing, Copy | None]:
    """Also gives the phone's version that it was joined with, as that was before."""
    joins = [(ours, joined) for ours in versions if (joined := join(ours, theirs))]
    for ours, joined in joins:
        if joined.longer is ours and joined.followed is ours.followed:
            return Outcome.HERE, writing.merge(ours, theirs, joined), ours
    if joins:
        ours, joined = joins[0]
        return Outcome.UPDATED, writing.merge(ours, theirs, joined), ours
    outcome = Outcome.BESIDE if versions else Outcome.ADDED
    return outcome, writing.add(theirs), None
