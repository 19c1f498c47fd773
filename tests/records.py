"""Short ways to write records in tests."""

import json
from pathlib import Path

import pytest

from referee import Refused, read_record, score_match

ALL_KASINO = "AS AH AD AC 2S 10D"


def cases(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [pytest.param(case, id=case["name"]) for case in map(json.loads, lines)]


def pile(cards, spades, point_cards=""):
    return {"cards": cards, "spades": spades, "point_cards": point_cards.split()}


def deal(*piles, **fields):
    return {"piles": list(piles), **fields}


def claim(side, cards, spades, point_cards="", **fields):
    return {"claim": {"side": side, **pile(cards, spades, point_cards)}, **fields}


def record(game="kasino", deals=(), sides=2, max_deals=None, **options):
    if isinstance(sides, int):
        sides = [[name] for name in ("Aino", "Eero", "Ona", "Jonas", "Sven", "Mary")[:sides]]
    limit = {"max_deals": max_deals} if max_deals else {}
    return {"rules": {"game": game, **options}, "sides": sides, "deals": list(deals), **limit}


def score(*args, **kwargs):
    return score_match(read_record(record(*args, **kwargs)))


def faults(data, reader=read_record):
    with pytest.raises(Refused) as refusal:
        reader(data)
    return refusal.value.faults


TEN_NIL = deal(pile(30, 8, ALL_KASINO), None)
THREE_SEVEN = deal(pile(20, 4, "AS 10D"), None)
CARDS_TIED = deal(pile(26, 7, "AS"), None)
