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
from referee.score.matches import MAX_DEALS
from scoring.matches.line_ups import LINE_UPS, line_ups_of
from scoring.web.forms import RulesForm, whole_number

DEFAULT_GAME = next(iter(GAMES))


def read_rules(query: QueryDict, sides: int) -> Rules:
    """`switch` and `apply` are the buttons that change the game and its house rules."""
    name = _game_in(query)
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
    game, asked = GAMES.get(_game_in(query)), query.get("players") or "2"
    valid = line_ups_of(game) if game else list(LINE_UPS)
    if "switch" in query and asked in LINE_UPS and asked not in valid:
        return valid[0]
    return read(asked, lambda node: node.one_of(valid))


def read_deals(query: QueryDict) -> int | None:
    """The limit of the match that the page is about."""
    deals = whole_number(query.get("deals"))
    return deals if deals and deals <= MAX_DEALS else None


def _game_in(query: QueryDict) -> str:
    return query.get("switch") or query.get("game") or DEFAULT_GAME


def rules_query(rules: Rules, sides: int) -> dict[str, str]:
    house_rules = GAMES[rules.game].house_rules(rules, sides)
    return {"game": rules.game, **{name: _text(value) for name, value in house_rules.items()}}


def rules_form(rules: Rules, sides: int) -> RulesForm:
    game = GAMES[rules.game]
    return RulesForm(game, chosen=game.house_rules(rules, sides))


def read_cards(query: QueryDict, name: str, rules: Rules) -> Cards:
    """From a form's checkboxes, or from one parameter with commas."""
    codes = [code for value in query.getlist(name) for code in value.split(",") if code]
    return rules.pack.at_most(read(codes, Node.cards))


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
