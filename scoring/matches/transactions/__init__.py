"""Every change to a match. Each is one transaction that also writes the history and the totals."""

from scoring.matches.transactions.deals import (
    add_deal,
    add_deals,
    correct_deal,
    remove_deal,
    restorable,
    restore_deal,
    superseded,
)
from scoring.matches.transactions.ledger import Conflict, check_open, locked, stir
from scoring.matches.transactions.refereeing import (
    call_time,
    reseat,
    set_clock,
    set_confirmed,
    start_refereed,
)
from scoring.matches.transactions.setup import (
    change_players,
    change_rules,
    delete_match,
    replace_key,
    save_ruling,
    start_match,
    start_rematch,
)
from scoring.matches.transactions.shares import hand_in, save_together

__all__ = [
    "Conflict",
    "add_deal",
    "add_deals",
    "call_time",
    "change_players",
    "change_rules",
    "check_open",
    "correct_deal",
    "delete_match",
    "hand_in",
    "locked",
    "remove_deal",
    "replace_key",
    "reseat",
    "restorable",
    "restore_deal",
    "save_ruling",
    "save_together",
    "set_clock",
    "set_confirmed",
    "start_match",
    "start_refereed",
    "start_rematch",
    "stir",
    "superseded",
]
