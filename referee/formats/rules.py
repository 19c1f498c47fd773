"""`{"game": …, …options}`"""

from referee.fault_codes import Code
from referee.formats.reading import Node
from referee.games import GAMES
from referee.games.options import Value
from referee.games.rules import Rules
from referee.seating import MOST_PLAYERS


def most_players(node: Node) -> int:
    """Of the game that the rules name. Whether they are sound is for `rules_at` to say."""
    name = node.value.get("game") if isinstance(node.value, dict) else None
    return GAMES[name].most_players if isinstance(name, str) and name in GAMES else MOST_PLAYERS


def rules_at(node: Node, sides: int) -> Rules:
    if not isinstance(node.value, dict):
        node.refuse(Code.NOT_AN_OBJECT)
    game = GAMES[node["game"].one_of(GAMES)]
    if node["game"].value != game.name:
        return game.rules({}, sides)

    node.fields(("game", *(option.name for option in game.options)), Code.UNKNOWN_OPTION)
    chosen: dict[str, Value] = {}
    for option in game.options:
        field = node[option.name]
        if not field.present or (field.value is None and option.default is None):
            continue
        if isinstance(option.values, range):
            chosen[option.name] = field.number(option.values)
        else:
            chosen[option.name] = field.one_of(option.values)
    return game.rules(chosen, sides)


def write_rules(rules: Rules) -> dict[str, Value]:
    """Every option is spelled out, so that a later change of default cannot rescore a match."""
    return {"game": rules.game, **rules.options}
