"""A position with the move or the card that is asked about, and the answers."""

from dataclasses import replace
from typing import Any

from referee.cards import ALL_CARDS, Card
from referee.faults import Path, refuse_any
from referee.formats.moves import BUILD_VALUES, move_at, value_at, write_move
from referee.formats.reading import Node, read
from referee.formats.rules import rules_at, write_rules
from referee.games.rules import Rules
from referee.moves import Move
from referee.play.legal_moves import Captures
from referee.play.positions import Build, Position
from referee.play.verdicts import Ruling

# One body may serve both calls, so each lets the other's field pass.
_FIELDS = (
    *("rules", "table", "builds", "hand", "holds", "lacks"),
    *("last_hand", "whole_table", "sweeps_stopped", "unanswered", "move", "play"),
)
_FACTS = ("last_hand", "whole_table", "sweeps_stopped")


def read_dispute(data: object) -> tuple[Position, Move]:
    position, move = read(data, lambda node: (_position_at(node), move_at(node["move"])))
    _check(position, move.play, ("move",))
    return position, move


def read_play(data: object) -> tuple[Position, Card]:
    position, play = read(data, lambda node: (_position_at(node), node["play"].card()))
    _check(position, play, ())
    return position, play


def _check(position: Position, play: Card, holder: Path) -> None:
    refuse_any(f.under(*holder) if f.path == ("play",) else f for f in position.faults(play))


def _position_at(node: Node) -> Position:
    node.fields(_FIELDS)
    builds = node["builds"].items(len(ALL_CARDS)) if node["builds"].given else []
    rules = rules_at(node["rules"], sides=2)
    unanswered = node["unanswered"].items(len(_FACTS)) if node["unanswered"].given else []
    unknown: dict[str, Any] = dict.fromkeys(item.one_of(_FACTS) for item in unanswered)
    position = Position(
        rules,
        node["table"].cards(),
        tuple(_build_at(item, rules) for item in builds),
        node["hand"].cards() if node["hand"].given else None,
        node["last_hand"].flag(),
        node["whole_table"].flag(default=True),
        _values_at(node["holds"]),
        _values_at(node["lacks"]),
        node["sweeps_stopped"].flag(),
    )
    return replace(position, **unknown)


def _values_at(node: Node) -> tuple[int, ...]:
    return tuple(v.number(BUILD_VALUES) for v in node.items(len(ALL_CARDS))) if node.given else ()


def _build_at(node: Node, rules: Rules) -> Build:
    node.fields(("cards", "value", "mine"))
    cards = node["cards"].cards()
    return Build(cards, value_at(node["value"]) or rules.values.total(cards), node["mine"].flag())


def _write_build(build: Build, rules: Rules) -> dict[str, Any]:
    announced = {} if build.value == rules.values.total(build.cards) else {"value": build.value}
    return {"cards": list(build.cards), **announced, "mine": build.mine}


def write_dispute(position: Position, move: Move) -> dict[str, Any]:
    return {
        "rules": write_rules(position.rules),
        "table": list(position.table),
        "builds": [_write_build(build, position.rules) for build in position.builds],
        "hand": None if position.hand is None else list(position.hand),
        "holds": list(position.holds),
        "lacks": list(position.lacks),
        "sweeps_stopped": position.sweeps_stopped,
        "last_hand": position.last_hand,
        "whole_table": position.whole_table,
        "unanswered": [fact for fact in _FACTS if getattr(position, fact) is None],
        "move": write_move(move),
    }


def write_ruling(ruling: Ruling, reason: str) -> dict[str, Any]:
    return {
        "legal": ruling.legal,
        "rule": ruling.law.value,
        "reason": reason,
        "groups": [list(group) for group in ruling.groups],
        "sweep": ruling.sweep,
    }


def write_captures(captures: Captures) -> dict[str, Any]:
    return {
        "captures": [
            {"take": list(take), "groups": [list(group) for group in groups], "points": points}
            for take, groups, points, *_ in captures.best
        ],
        "complete": captures.complete,
    }
