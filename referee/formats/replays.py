"""A deal given move by move."""

from referee.fault_codes import Code
from referee.faults import refuse_any
from referee.formats.moves import moves_at
from referee.formats.reading import Node, read
from referee.formats.rules import most_players, rules_at
from referee.moves import Move
from referee.play.replay import Play, opening_faults


def read_replay(data: object) -> tuple[Play, tuple[Move, ...]]:
    play, moves = read(data, _replay_at)
    refuse_any(opening_faults(play.opening, play.rules, play.players))
    return play, moves


def _replay_at(node: Node) -> tuple[Play, tuple[Move, ...]]:
    node.fields(("rules", "players", "pairs", "table", "moves"))
    players = node["players"].number(range(2, most_players(node["rules"]) + 1))
    if (pairs := node["pairs"].flag()) and node["players"].value == players in (2, 3, 5):
        node["pairs"].refuse(Code.PAIRS_NEED_FOUR)
    sides = max(2, players // 2) if pairs else players
    play = Play.opened(rules_at(node["rules"], sides), players, sides, node["table"].cards())
    return play, moves_at(node["moves"])
