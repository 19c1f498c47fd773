"""Rules and cards as they stand in an address."""

import json
from collections.abc import Mapping
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from referee.cards import Cards
from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.formats.reading import Node, read
from referee.formats.rules import rules_at
from referee.games import GAMES
from referee.games.options import Option, Value
from referee.games.rules import Rules
from scoring.matches.forms.start import LINE_UPS
from scoring.web.forms import RulesForm, whole_number

DEFAULT_GAME = next(iter(GAMES))


def read_rules(query: QueryDict, sides: int) -> Rules:
    """`switch` and `apply` are the buttons that change the game and its house rules."""
    name = query.get("switch") or query.get("game") or DEFAULT_GAME
    game = GAMES.get(name)
    chosen: dict[str, Value] = {}
    if game and "apply" in query:
        form = RulesForm(game, query)
        if not form.is_valid():
            wrong = (field for field in form if field.errors)
            raise Refused(Fault(Code.BAD_HOUSE_RULE, (), {"rule": field.label}) for field in wrong)
        chosen = form.chosen()
    elif game and name == query.get("game", name):
        chosen = {o.name: _value(o, query.get(o.name, "")) for o in game.options if o.name in query}
    return read({"game": name, **chosen}, lambda node: rules_at(node, sides))


def read_line_up(query: QueryDict) -> str:
    return read(query.get("players") or "2", lambda node: node.one_of(LINE_UPS))


def rules_query(rules: Rules, sides: int) -> dict[str, str]:
    house_rules = GAMES[rules.game].house_rules(rules, sides)
    return {"game": rules.game, **{name: _text(value) for name, value in house_rules.items()}}


def rules_form(rules: Rules, sides: int) -> RulesForm:
    game = GAMES[rules.game]
    return RulesForm(game, chosen=game.house_rules(rules, sides))


def read_cards(query: QueryDict, name: str) -> Cards:
    """From a form's checkboxes, or from one parameter with commas."""
    codes = [code for value in query.getlist(name) for code in value.split(",") if code]
    return tuple(dict.fromkeys(read(codes, Node.cards)))


def address(view: str, query: Mapping[str, object], *args: object) -> str:
    given = {name: value for name, value in query.items() if value}
    return f"{reverse(view, args=args)}?{urlencode(given, safe=',')}"


def _text(value: Value) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _value(option: Option, text: str) -> Value:
    """Text that is no value of the option is passed on, for the reader to refuse."""
    if isinstance(option.values, range):
        return text if (number := whole_number(text)) is None else number
    return next((value for value in option.values if _text(value) == text), text)
