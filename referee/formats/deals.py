"""One deal of a match record."""

from collections.abc import Collection
from typing import Any

from referee.cards import ALL_CARDS, Count
from referee.fault_codes import Code
from referee.formats.moves import moves_at, write_move
from referee.formats.reading import Node, read
from referee.formats.times import time_at, write_time
from referee.score.deals import ADJUSTMENTS, TYPED_POINTS, TYPED_POTS, Claim, Deal, Pots
from referee.score.piles import Most, Pile, Tally
from referee.seating import MOST_PLAYERS

MAX_ID_LENGTH = 100

_COUNTS = range(1000)  # loose, so that the pile check can say how far off a count is
_TALLY = ("cards", "spades", "point_cards")
_PLAYED = ("sweeps", "last_capture", "table", "moves", "turn_order")
_GOES_WITH = {"piles": ("most", "adjust", *_PLAYED), "claim": _PLAYED, "points": ("carry",)}
_DETAILS = ("most", "carry", *_PLAYED, "adjust")


def read_deal(data: object, sides: int, counts: Collection[Count] = ()) -> Deal:
    """Reads the shape alone. Whether the deal is possible is for `deal_faults` to say.

    `counts` are those that a tally must have, unless `most` stands for them.
    """
    return read(data, lambda node: deal_at(node, sides, counts))


def deal_at(node: Node, sides: int, counts: Collection[Count]) -> Deal:
    node.fields(("id", "at", "dealer", *_GOES_WITH, *_DETAILS))
    _check_form(node)
    piles, claim, sweeps, last = node["piles"], node["claim"], node["sweeps"], node["last_capture"]
    made = sweeps.items(len(ALL_CARDS)) if sweeps.given else []
    most = most_at(node["most"], sides)
    unseen = [count for count in counts if not most.of(count)]
    return Deal(
        piles=_piles_at(piles, sides, unseen) if piles.given else (),
        most=most,
        claim=_claim_at(claim, sides, counts) if claim.given else None,
        points=points_at(node["points"], sides),
        carry=_carry_at(node["carry"]),
        sweeps=tuple(item.number(range(sides)) for item in made),
        last_capture=last.number(range(sides)) if last.given else None,
        id=node["id"].text(MAX_ID_LENGTH) if node["id"].given else None,
        at=time_at(node["at"]),
        dealer=node["dealer"].number(range(MOST_PLAYERS)) if node["dealer"].given else None,
        table=node["table"].cards() if node["table"].given else (),
        moves=moves_at(node["moves"]) if node["moves"].given else (),
        turn_order=_seats_at(node["turn_order"]),
    ).adjusted(points_at(node["adjust"], sides, ADJUSTMENTS))


def _seats_at(node: Node) -> tuple[int, ...]:
    seats = range(MOST_PLAYERS)
    return tuple(seat.number(seats) for seat in node.items(len(seats))) if node.given else ()


def _check_form(node: Node) -> None:
    forms = [name for name in _GOES_WITH if node[name].given]
    if len(forms) == 1:
        for name in _DETAILS:
            if name not in _GOES_WITH[forms[0]] and node[name].given and node[name].value != []:
                node[name].refuse(Code.DOES_NOT_GO_WITH, value=name, expected=forms[0])
    elif isinstance(node.value, dict):
        node.refuse(Code.PILES_OR_CLAIM)


def points_at(node: Node, sides: int, allowed: range = TYPED_POINTS) -> tuple[int, ...]:
    if isinstance(node.value, list) and len(node.value) != sides:
        node.refuse(Code.NUMBER_PER_SIDE, count=sides)
        return ()
    return tuple(item.number(allowed) for item in node.items(sides)) if node.given else ()


def _carry_at(node: Node) -> Pots:
    if not node.given:
        return Pots()
    node.fields(Pots._fields)
    return Pots(*(node[n].number(TYPED_POTS) if node[n].given else 0 for n in Pots._fields))


def most_at(node: Node, sides: int) -> Most:
    if not node.given:
        return Most()
    node.fields(Most._fields)
    return Most(*(_leaders_at(node[name], sides) for name in Most._fields))


def _leaders_at(node: Node, sides: int) -> tuple[int, ...]:
    if not node.given:
        return ()
    earlier = len(node.faults)
    leaders = sorted(item.number(range(sides)) for item in node.items(sides))
    if len(node.faults) == earlier and not 0 < len(leaders) == len(set(leaders)):
        node.refuse(Code.BAD_LEADERS)
    return tuple(leaders) or (0,)


def _piles_at(node: Node, sides: int, counts: Collection[Count]) -> tuple[Pile, ...]:
    if isinstance(node.value, list) and len(node.value) != sides:
        node.refuse(Code.PILE_PER_SIDE, count=sides)
        return ()
    return tuple(pile_at(item, counts) for item in node.items(sides))


def pile_at(node: Node, counts: Collection[Count] = ()) -> Pile:
    if isinstance(node.value, list):
        return node.cards()
    if isinstance(node.value, dict):
        node.fields(_TALLY)
        return _tally_at(node, counts)
    if node.given:
        node.refuse(Code.NOT_A_PILE)
    return None


def _claim_at(node: Node, sides: int, counts: Collection[Count]) -> Claim:
    node.fields(("side", *_TALLY))
    return Claim(node["side"].number(range(sides)), _tally_at(node, counts))


def _tally_at(node: Node, counts: Collection[Count]) -> Tally:
    cards, spades = (
        node[count.value].number(_COUNTS) if node[count].given or count in counts else None
        for count in Count
    )
    return Tally(cards, spades, node["point_cards"].cards())


def write_deal(deal: Deal) -> dict[str, Any]:
    fields = {
        "id": deal.id,
        "at": write_time(deal.at),
        "dealer": deal.dealer,
        "piles": [write_pile(pile) for pile in deal.piles],
        "most": write_most(deal.most),
        "claim": deal.claim and {"side": deal.claim.side, **_write_tally(deal.claim.pile)},
        "points": list(deal.points),
        "carry": deal.carry._asdict() if any(deal.carry) else None,
        "sweeps": list(deal.sweeps),
        "last_capture": deal.last_capture,
        "adjust": list(deal.adjust),
        "table": list(deal.table),
        "moves": [write_move(move) for move in deal.moves],
        "turn_order": list(deal.turn_order),
    }
    return {name: value for name, value in fields.items() if value not in (None, [], {})}


def write_most(most: Most) -> dict[str, list[int]]:
    return {name: list(leaders) for name, leaders in most._asdict().items() if leaders}


def write_pile(pile: Pile) -> object:
    if isinstance(pile, Tally):
        return _write_tally(pile)
    return None if pile is None else list(pile)


def _write_tally(pile: Tally) -> dict[str, Any]:
    fields = {"cards": pile.cards, "spades": pile.spades, "point_cards": list(pile.point_cards)}
    return {name: value for name, value in fields.items() if value is not None}
