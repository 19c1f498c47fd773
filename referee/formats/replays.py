"""A deal given move by move."""

from referee.fault_codes import Code
from referee.faults import refuse_any
from referee.formats.moves import moves_at
from referee.formats.reading import Node, read
from referee.formats.rules import rules_at
from referee.moves import Move
from referee.play.replay import Play, opening_faults


def read_replay(data: object) -> tuple[Play, tuple[Move, ...]]:
    play, moves = read(data, _replay_at)
    refuse_any(opening_faults(play.opening, play.rules))
    return play, moves


def _replay_at(node: Node) -> tuple[Play, tuple[Move, ...]]:
    node.fields(("rules", "players", "pairs", "table", "moves"))
    players, pairs = node["players"].number(range(2, 5)), node["pairs"].flag()
    if pairs and node["players"].value in (2, 3):
        node["pairs"].refuse(Code.PAIRS_NEED_FOUR)
    sides = 2 if pairs else players
    play = Play.opened(rules_at(node["rules"], sides), players, sides, node["table"].cards())
    return play, moves_at(node["moves"])
