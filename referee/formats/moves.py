"""`{"play"}`, `{"play", "take"}` or `{"play", "build"}`, which may announce a `value`."""

from typing import Any

from referee.cards import ALL_CARDS
from referee.fault_codes import Code
from referee.formats.reading import Node
from referee.moves import Move

BUILD_VALUES = range(1, 1001)  # loose, as announcing a value that no card has is a matter of rules


def move_at(node: Node) -> Move:
    node.fields(("play", "take", "build", "value"))
    take, build = (node[name].cards() if node[name].given else () for name in ("take", "build"))
    if take and build:
        node.refuse(Code.TAKE_AND_BUILD)
    if node["value"].given and not (node["build"].given and node["build"].value != []):
        node["value"].refuse(Code.VALUE_WITHOUT_BUILD)
    return Move(node["play"].card(), take, build, value_at(node["value"]))


def value_at(node: Node) -> int | None:
    return node.number(BUILD_VALUES) if node.given else None


def moves_at(node: Node) -> tuple[Move, ...]:
    return tuple(move_at(item) for item in node.items(2 * len(ALL_CARDS)))


def write_move(move: Move) -> dict[str, Any]:
    written: dict[str, Any] = {"play": move.play}
    if move.take:
        written["take"] = list(move.take)
    if move.build:
        written["build"] = list(move.build)
    if move.value:
        written["value"] = move.value
    return written
