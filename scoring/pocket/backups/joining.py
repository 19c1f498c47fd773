"""Whether two copies of a match can become one without a loss. `ours` is the phone's own."""

from typing import NamedTuple

from scoring.disputes.models import FollowedDeal
from scoring.matches.history import Kind
from scoring.matches.models import Entry
from scoring.pocket.backups.copies import Copy

WAIT_FOR_A_FOLLOWED_DEAL = {
    Kind.NEW_PLAYERS,
    Kind.PLAYERS_BACK,
    Kind.RESEATED,
    Kind.DEALER,
    Kind.ONLINE,
}
"""After one of these, a deal that another phone was following would be credited wrongly."""


class Joined(NamedTuple):
    longer: Copy
    """Its history begins with all of the other's."""
    followed: FollowedDeal | None
    """From either copy, as following a deal leaves no history."""


def join(ours: Copy, theirs: Copy) -> Joined | None:
    """None if each has gone its own way."""
    is_ahead = len(theirs.history) > len(ours.history)
    shorter, longer = (ours, theirs) if is_ahead else (theirs, ours)
    in_common = len(shorter.history)
    if longer.history[:in_common] != shorter.history:
        return None
    if ours.followed and theirs.followed and ours.followed.version == theirs.followed.version:
        return Joined(longer, longer.followed)

    match _deals_worth_keeping(ours, theirs, longer):
        case []:
            return Joined(longer, None)
        case [deal]:
            kinds_since = {kind for _at, kind in longer.history[in_common:]}
            is_outdated = deal is shorter.followed and kinds_since & WAIT_FOR_A_FOLLOWED_DEAL
            return None if is_outdated else Joined(longer, deal)
        case _:  # a match can follow only one deal
            return None


def _deals_worth_keeping(ours: Copy, theirs: Copy, longer: Copy) -> list[FollowedDeal]:
    our_deal, their_deal = ours.followed, theirs.followed
    if their_deal and (ours.has_seen(their_deal) or _is_entered(their_deal, longer)):
        their_deal = None  # the phone has gone on from there, if only by throwing moves away
    if our_deal and longer is theirs and _is_entered(our_deal, theirs):
        our_deal = None
    if not (our_deal and their_deal):
        return [deal for deal in (our_deal, their_deal) if deal]

    was_put_right_there = theirs.has_seen(our_deal) and _is_the_same_deal(our_deal, their_deal)
    we_are_further = _leads_to(their_deal, our_deal.table, our_deal.moves)
    they_are_further = _leads_to(our_deal, their_deal.table, their_deal.moves)
    if was_put_right_there:
        return [their_deal]
    if we_are_further:
        return [our_deal]
    return [their_deal] if they_are_further else [our_deal, their_deal]


def _is_the_same_deal(earlier: FollowedDeal, later: FollowedDeal) -> bool:
    """By its opening, which may have been mended. Before the first move there is none to lose."""
    openings = [later.table, *(snapshot["table"] for snapshot in later.mends)]
    return not earlier.kept or sorted(earlier.table) in map(sorted, openings)


def _is_entered(deal: FollowedDeal, copy: Copy) -> bool:
    """Even if it has been corrected or removed since, as the history then has it."""
    entered = (entry.deal for entry in copy.rows(Entry))
    return any(_leads_to(deal, one.get("table", []), one.get("moves", [])) for one in entered)


def _leads_to(deal: FollowedDeal, table: list[str], moves: list[object]) -> bool:
    return sorted(deal.table) == sorted(table) and deal.moves[: deal.kept] == moves[: deal.kept]
