"""Every change to a match. Each is one transaction that also writes the history and the totals."""

from scoring.matches.services.asking import NeedsAgreement, asking_first
from scoring.matches.services.changes import Conflict, check_open, locked, touch
from scoring.matches.services.deals import (
    add_deal,
    add_deals,
    correct_deal,
    remove_deal,
    restorable,
    restore_deal,
    superseded,
)
from scoring.matches.services.deliveries import (
    check_still_fits,
    deliver_deal,
    deliver_pile,
    delivered,
    receipt_for,
    withdraw,
)
from scoring.matches.services.erasing import erase_from_history, erase_seat
from scoring.matches.services.own_piles import save_own_piles
from scoring.matches.services.refereeing import (
    Unstored,
    call_time,
    for_referee,
    play_on,
    release,
    rename_sides,
    reseat,
    set_clocks,
    set_confirmed,
    start_in_tournament,
)
from scoring.matches.services.setup import (
    change_players,
    change_rules,
    change_start_totals,
    delete_match,
    replace_key,
    save_ruling,
    start_match,
    start_rematch,
)

__all__ = [
    "Conflict",
    "NeedsAgreement",
    "Unstored",
    "add_deal",
    "add_deals",
    "asking_first",
    "call_time",
    "change_players",
    "change_rules",
    "change_start_totals",
    "check_open",
    "check_still_fits",
    "correct_deal",
    "delete_match",
    "deliver_deal",
    "deliver_pile",
    "delivered",
    "erase_from_history",
    "erase_seat",
    "for_referee",
    "locked",
    "play_on",
    "receipt_for",
    "release",
    "remove_deal",
    "rename_sides",
    "replace_key",
    "reseat",
    "restorable",
    "restore_deal",
    "save_own_piles",
    "save_ruling",
    "set_clocks",
    "set_confirmed",
    "start_in_tournament",
    "start_match",
    "start_rematch",
    "superseded",
    "touch",
    "withdraw",
]
