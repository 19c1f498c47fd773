"""Every change to a match. Each is one transaction that also writes the history and the result."""

from scoring.matches.services.changes import OutOfDate, check_open, locked, touch
from scoring.matches.services.confirming import confirming
from scoring.matches.services.deals import (
    add_deal,
    add_deals,
    adjust_deal,
    correct_deal,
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
from scoring.matches.services.paper_results import PaperResult, store_paper_results
from scoring.matches.services.player_changes import can_undo_change, change_players, undo_change
from scoring.matches.services.removals import remove_deal, restorable, restore_deal
from scoring.matches.services.seats import (
    correct_people,
    correct_players,
    give_earlier_seats,
    give_seats,
)
from scoring.matches.services.setup import (
    change_rules,
    change_start_totals,
    delete_match,
    replace_key,
    replace_keys,
    save_ruling,
    set_date,
    set_dealer,
    start_from_pocket,
    start_match,
    start_rematch,
    start_sequel,
)
from scoring.matches.services.stopping import put_away, resume, stop
from scoring.matches.services.storing import Unstored, delete_matches, store_matches, unstored_match
from scoring.matches.services.tournament_matches import (
    call_time,
    confirm_results,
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
    "PaperResult",
    "Unstored",
    "add_deal",
    "add_deals",
    "adjust_deal",
    "call_time",
    "can_undo_change",
    "change_players",
    "change_rules",
    "change_start_totals",
    "check_open",
    "check_still_fits",
    "confirm_results",
    "confirming",
    "correct_deal",
    "correct_people",
    "correct_players",
    "delete_match",
    "delete_matches",
    "deliver_deal",
    "deliver_pile",
    "delivered",
    "give_earlier_seats",
    "give_seats",
    "locked",
    "play_on",
    "put_away",
    "receipt_for",
    "release",
    "remove_deal",
    "reopen_result",
    "replace_key",
    "replace_keys",
    "reseat",
    "restorable",
    "restore_deal",
    "resume",
    "save_own_piles",
    "save_ruling",
    "set_clocks",
    "set_date",
    "set_dealer",
    "start_from_pocket",
    "start_match",
    "start_rematch",
    "start_sequel",
    "stop",
    "store_matches",
    "store_paper_results",
    "substitute",
    "superseded",
    "take_result_back",
    "touch",
    "undo_change",
    "unstored_match",
    "withdraw",
]
