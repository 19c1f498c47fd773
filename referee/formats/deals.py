"""One deal of a match record."""

from typing import Any

from referee.cards import ALL_CARDS
from referee.deals import Claim, Deal
from referee.formats.moves import moves_at, write_move
from referee.formats.reading import Node, read
from referee.piles import Pile, Tally

MAX_ID_LENGTH = 100

_COUNTS = range(1000)  # loose, so that the pile check can say how far off a count is
_TALLY = ("cards", "spades", "point_cards")


def read_deal(data: object, sides: int) -> Deal:
    """Reads the shape alone. Whether the deal is possible is for `deal_faults` to say."""
    return read(data, lambda node: deal_at(node, sides))


def deal_at(node: Node, sides: int) -> Deal:
    node.fields(("id", "piles", "claim", "sweeps", "last_capture", "table", "moves"))
    piles, claim, sweeps, last = node["piles"], node["claim"], node["sweeps"], node["last_capture"]
    if isinstance(node.value, dict) and piles.given == claim.given:
        node.refuse("piles_or_claim")
    made = sweeps.items(len(ALL_CARDS)) if sweeps.given else []
    return Deal(
        piles=_piles_at(piles, sides) if piles.given else (),
        claim=_claim_at(claim, sides) if claim.given else None,
        sweeps=tuple(item.number(range(sides)) for item in made),
        last_capture=last.number(range(sides)) if last.given else None,
        id=node["id"].text(MAX_ID_LENGTH) if node["id"].given else None,
        table=node["table"].cards() if node["table"].given else (),
        moves=moves_at(node["moves"]) if node["moves"].given else (),
    )


def _piles_at(node: Node, sides: int) -> tuple[Pile, ...]:
    if isinstance(node.value, list) and len(node.value) != sides:
        node.refuse("pile_per_side", count=sides)
        return ()
    return tuple(pile_at(item) for item in node.items(sides))


def pile_at(node: Node) -> Pile:
    if isinstance(node.value, list):
        return node.cards()
    if isinstance(node.value, dict):
        node.fields(_TALLY)
        return _tally_at(node)
    if node.given:
        node.refuse("not_a_pile")
    return None


def _claim_at(node: Node, sides: int) -> Claim:
    node.fields(("side", *_TALLY))
    return Claim(node["side"].number(range(sides)), _tally_at(node))


def _tally_at(node: Node) -> Tally:
    return Tally(
        node["cards"].number(_COUNTS), node["spades"].number(_COUNTS), node["point_cards"].cards()
    )


def write_deal(deal: Deal) -> dict[str, Any]:
    fields = {
        "id": deal.id,
        "piles": [write_pile(pile) for pile in deal.piles],
        "claim": deal.claim and {"side": deal.claim.side, **_write_tally(deal.claim.pile)},
        "sweeps": list(deal.sweeps),
        "last_capture": deal.last_capture,
        "table": list(deal.table),
        "moves": [write_move(move) for move in deal.moves],
    }
    return {name: value for name, value in fields.items() if value not in (None, [])}


def write_pile(pile: Pile) -> object:
    if isinstance(pile, Tally):
        return _write_tally(pile)
    return None if pile is None else list(pile)


def _write_tally(pile: Tally) -> dict[str, Any]:
    return {"cards": pile.cards, "spades": pile.spades, "point_cards": list(pile.point_cards)}
