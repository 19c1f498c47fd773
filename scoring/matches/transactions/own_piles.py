"""Each side handing in its own pile."""

from dataclasses import replace

from referee.faults import refuse_any
from referee.score.own_piles import Part
from scoring.matches.models import Match, Share
from scoring.matches.own_piles import Together, write_part
from scoring.matches.scorebook import Scorebook
from scoring.matches.transactions.changes import Conflict, locked, stir
from scoring.matches.transactions.deals import add_deal


def store_share(book: Scorebook, side: int, part: Part) -> Share:
    """Under the caller's lock. A new row each time, so that its key tells the versions apart."""
    match = book.match
    match.shares.filter(side_id=match.side_ids[side]).delete()
    share = match.shares.create(**write_part(side, part, match.side_ids))
    stir(match)
    return share


def save_together(match: Match, stamp: str, seen: int | None = None) -> None:
    """`stamp` names the parts that were on the screen, and `seen` the revision."""
    with locked(match) as book:
        if stamp and match.entries.filter(client_id=stamp).exists():
            return  # somebody else tapped first
        together = Together.of(book)
        if together.stamp != stamp or together.deal is None:
            raise Conflict("piles_changed")
        if seen not in (None, book.match.revision):
            raise Conflict("match_changed")
        refuse_any(together.faults)
        add_deal(book.match, book.next_number, replace(together.deal, id=stamp))
