"""What a hand could do: each card's captures, and the builds."""

from itertools import islice
from typing import NamedTuple

from referee.cards import Card
from referee.play import legal_moves
from referee.play.legal_moves import Capture
from referee.play.positions import Position
from referee.play.rulings import judge
from referee.play.verdicts import Reason
from referee.teaching.why_not import why_not_more
from scoring.disputes.presenters.groups import Group, drawn_move
from scoring.wording.rulings import explain_ruling, why_no_sweep


class Offer(NamedTuple):
    groups: list[Group]
    capture: Capture | None = None


class Offers(NamedTuple):
    listed: list[Offer]
    complete: bool


class Prospect(NamedTuple):
    card: Card
    captures: Offers
    """The best first."""
    why_not_more: str
    """More cards, or a sweep."""
    sums_overlap: bool
    """That is the reason, which a list of its captures shows better than a sentence."""

    @property
    def best(self) -> Offer | None:
        return next(iter(self.captures.listed), None)


def prospect_of(card: Card, position: Position) -> Prospect:
    found, complete = legal_moves.captures(position, card)
    offers = [Offer(drawn_move(capture.ruling), capture) for capture in found]
    why = why_not_more(position, card, found[0].take if found else ())
    reasons = [explain_ruling(why) if why else "", why_no_sweep(found[0].ruling) if found else ""]
    overlap = why is not None and why.code in (Reason.SHARED_CARD, Reason.SHARED_TWIN)
    return Prospect(card, Offers(offers, complete), " ".join(reasons).strip(), overlap)


def builds_in(position: Position) -> Offers:
    found = list(islice(legal_moves.builds(position), legal_moves.MOST_LISTED + 1))
    listed = found[: legal_moves.MOST_LISTED]
    return Offers([Offer(drawn_move(judge(position, move))) for move in listed], listed == found)
