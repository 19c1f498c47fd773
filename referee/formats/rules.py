"""`{"game": …, …options}`"""

from typing import Any

from referee.fault_codes import Code
from referee.formats.reading import Node
from referee.games import GAMES
from referee.games.game import Game
from referee.games.options import Chosen, Value
from referee.games.rules import Rules
from referee.games.worths import PREFIX, WORTHS, worth_key, worths_in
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

    return game.rules(chosen_at(node, game), sides)


def chosen_at(node: Node, game: Game) -> dict[str, Value]:
    """The options that are given, whether or not they are the usual ones."""
    node.fields(("game", *(option.name for option in game.options), "worth"), Code.UNKNOWN_OPTION)
    chosen: dict[str, Value] = {}
    for option in game.options:
        field = node[option.name]
        if not field.present or (field.value is None and option.default is None):
            continue
        if isinstance(option.values, range):
            chosen[option.name] = field.number(option.values)
        else:
            chosen[option.name] = field.one_of(option.values)
    return chosen | _worths_at(node["worth"], game)


def _worths_at(node: Node, game: Game) -> dict[str, int]:
    if not node.given:
        return {}
    keys = [option.name.removeprefix(PREFIX) for option in game.worths]
    node.fields(keys, Code.UNKNOWN_OPTION)
    return {PREFIX + key: node[key].number(WORTHS) for key in keys if node[key].present}


def write_chosen(chosen: Chosen) -> dict[str, Any]:
    """Gathers the options named `worth.…` into the one field `worth`."""
    written = {name: value for name, value in chosen.items() if not worth_key(name)}
    worths = worths_in(chosen)
    return written | {"worth": worths} if worths else written


def write_rules(rules: Rules) -> dict[str, Any]:
    """Every option is spelled out, so that a later change of default cannot rescore a match.

    `worth` has only the table's own points, because the book's are what defines the game.
    """
    by_the_book = {option.name: option.default for option in GAMES[rules.game].worths}
    chosen = {
        name: value
        for name, value in rules.options.items()
        if name not in by_the_book or value != by_the_book[name]
    }
    return {"game": rules.game, **write_chosen(chosen)}
