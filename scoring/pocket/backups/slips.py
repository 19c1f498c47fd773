"""Deals that are not scored yet. They are in the browser's `localStorage`, where Python cannot go.

So a page adds them to a backup, sends the phone's own along with one that it restores, and then
stores what is worked out here. `static/js/slips/store.js` says what a slip holds.
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

Slip = dict[str, Any]
Stored = dict[str, object]
"""By its name in `localStorage`, a value to store, or None for one to remove."""

BACKED_UP = "backed-up"
"""Lists each slip as it was when it went into a backup or came out of one."""
SHOWN_STATES = ("draft", "waiting", "closed", "refused", "conflict")
ONLY_TRUE_ON_ONE_PHONE = ("token", "seen", "replaces")


@dataclass
class Unscored:
    """What storage holds of one match, by the names that follow its watch key."""

    slips: dict[str, Slip] = field(default_factory=dict)
    backed_up: list[Slip] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    """The names of the rest, such as how the match stood when a page last heard of it."""

    def was_backed_up(self, slip: Slip) -> bool:
        return taps_of(slip) in map(taps_of, self.backed_up)

    def holds(self, slip: Slip) -> bool:
        return taps_of(slip) in map(taps_of, self.slips.values())


def read_unscored(text: str | bytes) -> dict[str, Unscored]:
    """By watch key. A slip that no page could show is passed over, so it cannot stop a restore."""
    found: dict[str, Unscored] = defaultdict(Unscored)
    for whole_name, value in json.loads(text).items():
        watch_key, name = whole_name.split("/", 1)
        if name == BACKED_UP:
            found[watch_key].backed_up = list(filter(_can_be_shown, value))
        elif re.fullmatch(r"slips?/[\w-]+", name) and _can_be_shown(value):
            found[watch_key].slips[name] = value
        else:
            found[watch_key].others.append(name)
    return dict(found)


def changes_between(before: dict[str, Unscored], after: dict[str, Unscored]) -> Stored:
    was, now = _as_stored(before), _as_stored(after)
    removed: Stored = dict.fromkeys(was.keys() - now.keys())
    return removed | {name: value for name, value in now.items() if value != was.get(name)}


def _as_stored(by_match: dict[str, Unscored]) -> Stored:
    stored: Stored = {}
    for watch_key, one in by_match.items():
        values = {**dict.fromkeys(one.others), **one.slips}
        stored |= {f"{watch_key}/{name}": value for name, value in values.items()}
        if one.backed_up:
            stored[f"{watch_key}/{BACKED_UP}"] = one.backed_up
    return stored


def _can_be_shown(slip: Slip) -> bool:
    try:
        pairs = [*(slip.get("fields") or ()), *(slip.get("edits") or ())]
        return (
            slip["state"] in SHOWN_STATES
            and bool(re.fullmatch(r"[\w-]+", slip["id"]))
            and all(isinstance(slip[name], int) for name in ("number", "version"))
            and all(isinstance(name, str) and isinstance(value, str | int) for name, value in pairs)
        )
    except (AttributeError, LookupError, TypeError, ValueError):
        return False


def field_of(slip: Slip, name: str) -> str:
    return str(dict(slip.get("fields") or slip.get("edits") or ()).get(name, ""))


def taps_of(slip: Slip) -> tuple[object, ...]:
    """The same for a slip on any phone, until somebody taps in it."""
    pairs = slip.get("edits") or slip.get("fields") or ()
    taps = sorted((name, str(value)) for name, value in pairs if name not in ONLY_TRUE_ON_ONE_PHONE)
    return slip["number"], bool(field_of(slip, "replaces")), *taps


def with_fields(slip: Slip, **changed: object) -> Slip:
    """Changes those that it has, in what was saved and in what has been tapped since."""
    slip = dict(slip)
    for part in ("fields", "edits"):
        if slip.get(part):
            slip[part] = [[name, str(changed.get(name, value))] for name, value in slip[part]]
    return slip
