"""Every change to a match. Each is one transaction that also writes the history and the result."""

from scoring.matches.services.changes import OutOfDate, check_open, locked, touch
from scoring.matches.services.confirming import confirming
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
from scoring.matches.services.own_piles import save_own_piles
from scoring.matches.services.seats import change_players, correct_people, give_seats
from scoring.matches.services.setup import (
    change_rules,
    change_start_totals,
    delete_match,
    replace_key,
    replace_keys,
    save_ruling,
    start_match,
    start_rematch,
    start_sequel,
)
from scoring.matches.services.storing import Unstored, delete_matches, store_matches, unstored_match
from scoring.matches.services.tournament_matches import (
    call_time,
    confirm_result,
    play_on,
    release,
    reopen_result,
    reseat,
    set_clocks,
    substitute,
    take_result_back,
)

__all__ = [
    "OutOfDate",
    "Unstored",
    "add_deal",
    "add_deals",
    "call_time",
    "change_players",
    "change_rules",
    "change_start_totals",
    "check_open",
    "check_still_fits",
    "confirm_result",
    "confirming",
    "correct_deal",
    "correct_people",
    "delete_match",
    "delete_matches",
    "deliver_deal",
    "deliver_pile",
    "delivered",
    "give_seats",
    "locked",
    "play_on",
    "receipt_for",
    "release",
    "remove_deal",
    "reopen_result",
    "replace_key",
    "replace_keys",
    "reseat",
    "restorable",
    "restore_deal",
    "save_own_piles",
    "save_ruling",
    "set_clocks",
    "start_match",
    "start_rematch",
    "start_sequel",
    "store_matches",
    "substitute",
    "superseded",
    "take_result_back",
    "touch",
    "unstored_match",
    "withdraw",
]
