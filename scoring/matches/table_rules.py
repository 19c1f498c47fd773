"""The game, house rules and line-up that a table has chosen, as they stand in an address."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.http import QueryDict

from referee.fault_codes import Code
from referee.faults import Fault, Refused
from referee.formats.reading import read
from referee.formats.rules import rules_at, write_chosen
from referee.games import GAMES
from referee.games.game import Game
from referee.games.options import Option, Value
from referee.games.rules import Rules
from referee.score.matches import MAX_DEALS, Record
from scoring.matches.line_ups import LINE_UPS, line_up_of, line_ups_of, players_in
from scoring.web.addresses import address
from scoring.web.forms import whole_number
from scoring.web.rules_form import RulesForm, as_text
from scoring.wording.games import usual_in_language
from scoring.wording.options import describe_house_rules


@dataclass(frozen=True)
class TableRules:
    game: Game
    chosen: Mapping[str, Value] = field(default_factory=dict)
    """A choice is kept even if it is the usual one, where more players would change the usual."""
    line_up: str = "2"
    match: int | None = None
    """A number and no key, so that the address is safe to send to anyone."""
    deals: int | None = None
    """The limit of that match."""

    @classmethod
    def read(cls, query: QueryDict) -> "TableRules":
        """`apply` is the button of the form of house rules."""
        name, usual_line_up = query.get("game"), "2"
        if not query:
            name, usual_line_up = usual_in_language()
        name = name or next(iter(GAMES))  # an address that is sent on reads alike in any language
        game = GAMES.get(name)
        chosen = _chosen(game, query) if game else {}
        line_up = _line_up(game, query, usual_line_up)
        rules = {"game": name, **write_chosen(chosen)}
        read(rules, lambda node: rules_at(node, len(LINE_UPS[line_up])))
        game, deals = GAMES[name], whole_number(query.get("deals"))
        usual = {option.name: option.default for option in game.every_option}
        return cls(
            game,
            {option: value for option, value in chosen.items() if value != usual[option]},
            line_up,
            whole_number(query.get("match")),
            deals if deals and deals <= MAX_DEALS else None,
        )

    @classmethod
    def of(cls, rules: Rules, line_up: str = "2") -> "TableRules":
        game = GAMES[rules.game]
        return cls(game, game.house_rules(rules, len(LINE_UPS[line_up])), line_up)

    @classmethod
    def of_match(cls, record: Record, match: int) -> "TableRules":
        table = cls.of(record.rules, line_up_of(record.sides))
        return replace(table, match=match, deals=record.max_deals)

    @classmethod
    def as_played(cls, record: Record) -> "TableRules":
        """For another match like it. One of so many deals is again without a target."""
        game = GAMES[record.rules.game]
        chosen = game.house_rules(record.rules, len(record.sides), record.max_deals)
        deals = record.max_deals if record.ending.target is None else None
        return cls(game, chosen, line_up_of(record.sides), deals=deals)

    @cached_property
    def rules(self) -> Rules:
        return self.game.rules(self.chosen, self.sides)

    @property
    def sides(self) -> int:
        return len(LINE_UPS[self.line_up])

    @property
    def players(self) -> int:
        return players_in(self.line_up)

    @property
    def in_pairs(self) -> bool:
        return self.players > self.sides

    def choosing(self, option: str, value: Value) -> "TableRules":
        return replace(self, chosen={**self.chosen, option: value})

    def at_another_game(self, game: Game) -> "TableRules":
        """By the book, and with the same players if it has room for them."""
        line_ups = line_ups_of(game)
        return TableRules(game, line_up=self.line_up if self.line_up in line_ups else line_ups[0])

    def house_rules(self) -> list[str]:
        return describe_house_rules(self.rules, self.sides, self.deals)

    def form(self) -> RulesForm:
        return RulesForm(self.game, chosen=self.chosen)

    def query(self) -> dict[str, object]:
        return {
            "game": self.game.name,
            **{name: as_text(value) for name, value in self.chosen.items()},
            "players": "" if self.line_up == "2" else self.line_up,
            "match": self.match,
            "deals": self.deals,
        }

    def rulebook(self) -> str:
        return address("rulebook", self.query())


def _line_up(game: Game | None, query: QueryDict, usual: str) -> str:
    asked = query.get("players") or usual
    valid = line_ups_of(game) if game else list(LINE_UPS)
    return read(asked, lambda node: node.one_of(valid))


def _chosen(game: Game, query: QueryDict) -> dict[str, Value]:
    if "apply" not in query:
        given = (option for option in game.every_option if query.get(option.name))
        return {option.name: _value(option, query.get(option.name, "")) for option in given}
    form = RulesForm(game, query)
    if not form.is_valid():
        wrong = (field for field in form if field.errors)
        raise Refused(Fault(Code.BAD_HOUSE_RULE, (), {"rule": field.label}) for field in wrong)
    return form.chosen()


def _value(option: Option, text: str) -> Value:
    """Text that is no value of the option is passed on, for the reader to refuse."""
    if isinstance(option.values, range):
        if option.default is None and text == as_text(None):
            return None
        return text if (number := whole_number(text)) is None else number
    return next((value for value in option.values if as_text(value) == text), text)
