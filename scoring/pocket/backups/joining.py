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
    shared = len(shorter.history)
    if longer.history[:shared] != shorter.history:
        return None
    if ours.followed and theirs.followed and ours.followed.version == theirs.followed.version:
        return Joined(longer, longer.followed)

    deals = _deals_worth_keeping(ours, theirs, longer)
    if not deals:
        return Joined(longer, None)
    if len(deals) > 1:
        return None
    [deal] = deals
    kinds_since = {kind for _at, kind in longer.history[shared:]}
    if deal is shorter.followed and kinds_since & WAIT_FOR_A_FOLLOWED_DEAL:
        was_abandoned = longer.has_seen(deal)
        return Joined(longer, None) if was_abandoned else None
    return Joined(longer, deal)


def _deals_worth_keeping(ours: Copy, theirs: Copy, longer: Copy) -> list[FollowedDeal]:
    own, other = ours.followed, theirs.followed
    if other and (ours.has_seen(other) or _is_entered(other, longer)):
        other = None  # the phone has gone on from there, if only by throwing moves away
    if own and longer is theirs and _is_entered(own, theirs):
        own = None
    if not (own and other):
        return [deal for deal in (own, other) if deal]
    if theirs.has_seen(own):
        return [other]
    if _leads_to(other, own.table, own.moves):
        return [own]
    if _leads_to(own, other.table, other.moves):
        return [other]
    return [own, other]


def _is_entered(deal: FollowedDeal, copy: Copy) -> bool:
    """Even if it has been corrected or removed since, as the history then has it."""
    entered = (entry.deal for entry in copy.rows(Entry))
    return any(_leads_to(deal, one.get("table", []), one.get("moves", [])) for one in entered)


def _leads_to(deal: FollowedDeal, table: list[str], moves: list[object]) -> bool:
    return sorted(deal.table) == sorted(table) and deal.moves[: deal.kept] == moves[: deal.kept]
