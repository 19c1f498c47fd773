"""How a tournament is set up."""

from typing import Any

from referee.fault_codes import Code
from referee.formats.reading import Node
from referee.formats.rules import rules_at, write_rules
from referee.games.parts.ending import FIXED_DEALS
from referee.tournaments import records
from referee.tournaments.records import Settings, System, TieBreak

_NUMBERS = {
    "rounds": records.SWISS_ROUNDS,
    "deals": FIXED_DEALS,
    "minutes": records.CLOCK_MINUTES,
    "cut": records.CUTS,
}
_FIELDS = ("rules", "system", "table_size", "pairs", "third_place", "tie_breaks", "seed", *_NUMBERS)


def settings_at(node: Node) -> Settings:
    node.fields(_FIELDS)
    size, pairs = node["table_size"].one_of(records.TABLE_SIZES), node["pairs"].flag()
    if pairs and size > 2:
        node["pairs"].refuse(Code.PAIRS_AT_TWO)
    valid = [tie_break.value for tie_break in TieBreak]
    tie_breaks = (TieBreak(item.one_of(valid)) for item in node["tie_breaks"].items(len(valid)))
    rounds, deals, minutes, cut = (
        node[name].number(allowed) if node[name].given else None
        for name, allowed in _NUMBERS.items()
    )
    return Settings(
        rules=rules_at(node["rules"], size),
        system=System(node["system"].one_of([system.value for system in System])),
        table_size=size,
        pairs=pairs,
        rounds=rounds,
        deals=deals,
        minutes=minutes,
        cut=cut,
        third_place=node["third_place"].flag(),
        tie_breaks=tuple(dict.fromkeys(tie_breaks)),
        seed=node["seed"].number(records.SEEDS),
    )


def write_settings(settings: Settings) -> dict[str, Any]:
    return {
        **{name: getattr(settings, name) for name in _FIELDS},
        "rules": write_rules(settings.rules),
        "system": settings.system.value,
        "tie_breaks": [tie_break.value for tie_break in settings.tie_breaks],
    }
