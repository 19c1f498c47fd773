"""Each side handing in its own pile."""

from dataclasses import replace

from referee.faults import refuse_any
from referee.formats.deals import write_pile
from referee.parts import Part
from scoring.matches.models import Match
from scoring.matches.together import Together
from scoring.matches.transactions.deals import add_deal
from scoring.matches.transactions.ledger import Conflict, check_open, locked, stir


def hand_in(match: Match, number: int, side: int, part: Part) -> None:
    """Sides are numbered as in `match`, whose seats may have been swapped since."""
    ids = match.side_ids
    with locked(match) as book:
        check_open(book)
        if number != book.next_number:
            raise Conflict("deal_saved_meanwhile")
        match.shares.filter(side_id=ids[side]).delete()
        match.shares.create(
            side_id=ids[side],
            pile=write_pile(part.pile),
            sweeps=part.sweeps,
            last_capture_id=None if part.last_capture is None else ids[part.last_capture],
        )
        stir(book.match)


def save_together(match: Match, stamp: str) -> None:
    """`stamp` names the parts that were on the screen."""
    with locked(match) as book:
        if stamp and match.entries.filter(client_id=stamp).exists():
            return  # somebody else tapped first
        together = Together.of(book)
        if together.stamp != stamp or together.deal is None:
            raise Conflict("piles_changed")
        refuse_any(together.faults)
        add_deal(book.match, book.next_number, replace(together.deal, id=stamp))
