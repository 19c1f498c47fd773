"""`{"play"}`, `{"play", "take"}` or `{"play", "build"}`"""

from typing import Any

from referee.cards import ALL_CARDS
from referee.fault_codes import Code
from referee.formats.reading import Node
from referee.moves import Move


def move_at(node: Node) -> Move:
    node.fields(("play", "take", "build"))
    take, build = (node[name].cards() if node[name].given else () for name in ("take", "build"))
    if take and build:
        node.refuse(Code.TAKE_AND_BUILD)
    return Move(node["play"].card(), take, build)


def moves_at(node: Node) -> tuple[Move, ...]:
    return tuple(move_at(item) for item in node.items(2 * len(ALL_CARDS)))


def write_move(move: Move) -> dict[str, Any]:
    written: dict[str, Any] = {"play": move.play}
    if move.take:
        written["take"] = list(move.take)
    if move.build:
        written["build"] = list(move.build)
    return written
