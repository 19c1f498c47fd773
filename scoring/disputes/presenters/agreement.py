"""The points that a table agrees on before it starts, each with an example in cards."""

from typing import NamedTuple

from referee.cards import Card
from referee.games.options import Option, Value
from referee.moves import Move
from scoring.disputes.presenters.examples import Example
from scoring.disputes.presenters.groups import Group
from scoring.matches.table_rules import TableRules, as_text
from scoring.wording.agreements import POINT_WORDS, PointWords
from scoring.wording.options import OPTION_WORDS, describe_option

MOVES = {
    "three_faces": Example("QH", take="QS QC QD"),
    "raise_builds": Example("2D", build="3H 4S", their_build="3H 4S", holding="9C"),
    "must_capture": Example("7D", lying="5H 2C"),
    "broom_on_empty": Example("BROOM"),
    "sweeps": Example("9H", take="6C 3D"),
    "last_hand_sweeps": Example("8S", take="8D"),
    "sweeps_stop_at": Example("6H", take="4C 2D"),
    "face_values": Example("QH", take="7C 5D"),
    "big_values": Example("10D", take="9C 7H"),
}
PILES = {"ties": ("KS 4H 9C", "8D JC 5S")}


class Choice(NamedTuple):
    value: str
    label: str
    chosen: bool


class Point(NamedTuple):
    option: str
    words: PointWords
    move: Move | None
    groups: list[Group]
    choices: list[Choice]


def points_of(table: TableRules) -> list[Point]:
    options = {option.name: option for option in table.game.options}
    return [_point(options[name], table) for name in table.game.often_differ]


def _point(option: Option, table: TableRules) -> Point:
    name, rules = option.name, table.rules
    words, now = POINT_WORDS[name], rules.options[name]
    values: list[Value] = [*(() if isinstance(option.values, range) else option.values)]
    offered = dict.fromkeys(
        [*(v for v in words.choices if not values or v in values), *values, now]
    )
    choices = [
        Choice(as_text(v), str(words.choices.get(v) or describe_option(name, v)), v == now)
        for v in offered
    ]
    if callable(option.default):  # it depends on how many play, which the start form asks
        usual = Choice("", str(OPTION_WORDS[name].if_blank), name not in table.chosen)
        choices = [usual, *(c._replace(chosen=c.chosen and not usual.chosen) for c in choices)]
    if example := MOVES.get(name):
        return Point(name, words, example.move(), example.named(rules), choices)
    half = len(rules.pack) // 2
    piles = [Group(tuple(map(Card, pile.split())), "", half) for pile in PILES.get(name, ())]
    return Point(name, words, None, piles or [Group(table.game.usual.pack.extras, "")], choices)
