"""How a tournament is set up."""

from typing import Any

from referee.formats.reading import Node
from referee.formats.rules import rules_at, write_rules
from referee.tournaments import records
from referee.tournaments.records import Plan, System, TieBreak

_NUMBERS = {
    "rounds": records.SWISS_ROUNDS,
    "deals": records.DEAL_LIMITS,
    "minutes": records.CLOCK_MINUTES,
    "cut": records.CUTS,
}
_FIELDS = ("rules", "system", "table_size", "pairs", "third_place", "tie_breaks", "seed", *_NUMBERS)


def plan_at(node: Node) -> Plan:
    node.fields(_FIELDS)
    size, pairs = node["table_size"].one_of(records.TABLE_SIZES), node["pairs"].flag()
    if pairs and size > 2:
        node["pairs"].refuse("pairs_at_two")
    valid = [tie_break.value for tie_break in TieBreak]
    tie_breaks = (TieBreak(item.one_of(valid)) for item in node["tie_breaks"].items(len(valid)))
    rounds, deals, minutes, cut = (
        node[name].number(allowed) if node[name].given else None
        for name, allowed in _NUMBERS.items()
    )
    return Plan(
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


def write_plan(plan: Plan) -> dict[str, Any]:
    return {
        **{name: getattr(plan, name) for name in _FIELDS},
        "rules": write_rules(plan.rules),
        "system": plan.system.value,
        "tie_breaks": [tie_break.value for tie_break in plan.tie_breaks],
    }
