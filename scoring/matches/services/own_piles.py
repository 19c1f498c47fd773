"""Each side handing in its own pile."""

from dataclasses import replace

from referee.fault_codes import Code
from referee.faults import refuse_any
from referee.score.own_piles import OwnPile
from scoring.matches import models
from scoring.matches.models import Match
from scoring.matches.own_piles import write_own_pile
from scoring.matches.scorebook import Scorebook
from scoring.matches.services.changes import OutOfDate, locked, touch
from scoring.matches.services.deals import add_deal


def store_own_pile(book: Scorebook, side: int, own_pile: OwnPile) -> models.OwnPile:
    """Under the caller's lock. A new row each time, so that its key tells the versions apart."""
    match = book.match
    match.own_piles.filter(side_id=match.side_ids[side]).delete()
    row = match.own_piles.create(**write_own_pile(side, own_pile, match.side_ids))
    touch(match)
    return row


def save_own_piles(match: Match, fingerprint: str, seen: int | None = None) -> None:
    """`fingerprint` names the piles that were on the screen, and `seen` the revision."""
    with locked(match) as book:
        if fingerprint and match.entries.filter(client_id=fingerprint).exists():
            return  # somebody else tapped first
        own_piles = book.own_piles()
        if own_piles.fingerprint != fingerprint or own_piles.deal is None:
            raise OutOfDate(Code.PILES_CHANGED)
        if seen not in (None, book.match.revision):
            raise OutOfDate(Code.MATCH_CHANGED)
        refuse_any(own_piles.faults)
        add_deal(book.match, book.next_number, replace(own_piles.deal, id=fingerprint))
