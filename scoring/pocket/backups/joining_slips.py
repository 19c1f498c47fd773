"""Which of a backup's slips come onto the phone, and what becomes of those that are there."""

from scoring.keys import new_key
from scoring.matches.models import Entry
from scoring.pocket.backups.slips import Slip, Unscored, field_of, taps_of, with_fields
from scoring.pocket.backups.writing import Landing

NO_ENTRY = 2**62
"""For a correction of a deal that the backup lacks. Its id may be another deal's here."""


def join_slips(
    ours: Unscored, theirs: Unscored, landing: Landing, saved_before: set[str]
) -> Unscored:
    """`saved_before` has the tokens of the slips that the phone's match had taken in already."""
    saved = set(landing.match.receipts.values_list("token", flat=True))
    coming = {
        name: slip
        for name, slip in theirs.slips.items()
        if not (ours.holds(slip) or ours.was_backed_up(slip) or _has_arrived(slip, ours, saved))
    }
    slips: dict[str, Slip] = {}
    saved_by_the_other_phone = saved - saved_before
    for name, slip in ours.slips.items():
        was_saved_there = slip["id"] in saved_by_the_other_phone
        if theirs.was_backed_up(slip) and (name in coming or was_saved_there):
            continue  # the other phone has gone on from this very slip
        _put(slips, name, slip, is_token_taken=was_saved_there)
    for name, slip in coming.items():
        _put(slips, name, _landed(slip, landing), is_token_taken=slip["id"] in saved)
    return Unscored(slips, _backed_up_by_either(ours, theirs), ours.others)


def _backed_up_by_either(ours: Unscored, theirs: Unscored) -> list[Slip]:
    """Each state of a slip once."""
    every = (*ours.backed_up, *theirs.backed_up, *theirs.slips.values())
    return list({taps_of(slip): slip for slip in every}.values())


def _has_arrived(slip: Slip, ours: Unscored, saved: set[str]) -> bool:
    """For a phone that had no room to note its backup. With a note, this slip has been changed."""
    is_noted = any(one["id"] == slip["id"] for one in ours.backed_up)
    is_as_sent = slip["state"] in ("waiting", "closed") and not slip.get("edits")
    return slip["id"] in saved and is_as_sent and not is_noted


def _put(slips: dict[str, Slip], name: str, slip: Slip, is_token_taken: bool) -> None:
    """Under a token that the match knows already, it would pass for a repeat and be dropped."""
    if is_token_taken or name in slips:
        token = new_key()
        name = name.removesuffix(slip["id"]) + token
        slip = with_fields(slip, token=token) | {"id": token}
    slips[name] = slip


def _landed(slip: Slip, landing: Landing) -> Slip:
    """With this phone's numbers for the deal that it corrects and for what its pad had seen."""
    changed: dict[str, object] = {}
    if (replaces := field_of(slip, "replaces")).isdecimal():
        changed["replaces"] = landing.ids.get((Entry, int(replaces)), NO_ENTRY)
    if (seen := field_of(slip, "seen")).isdecimal():
        lines = landing.revisions.items()
        changed["seen"] = max((here for there, here in lines if there <= int(seen)), default=0)
    return with_fields(slip, **changed)
