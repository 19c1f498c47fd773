"""How a tournament is set up."""

from typing import Any

from referee.formats.reading import Node
from referee.formats.rules import rules_at, write_rules
from referee.games.parts.ending import FIXED_DEALS
from referee.tournaments import records
from referee.tournaments.clashes import clashes
from referee.tournaments.records import Settings, System, TieBreak

_NUMBERS = {
    "rounds": records.SWISS_ROUNDS,
    "deals": FIXED_DEALS,
    "minutes": records.CLOCK_MINUTES,
    "cut": records.CUTS,
    "groups": records.GROUPS,
}
_FIELDS = (
    *("rules", "system", "table_size", "pairs", "third_place", "tie_breaks", "seed"),
    *(*_NUMBERS, "hide_withdrawn", "drawn_partners", "best_of", "final_only"),
)


def settings_at(node: Node) -> Settings:
    node.fields(_FIELDS)
    size = node["table_size"].one_of(records.TABLE_SIZES) if node["table_size"].given else 2
    partners, system, order = node["drawn_partners"].flag(), node["system"], node["tie_breaks"]
    if partners and size == 4:  # four players are two sides
        size = 2
    valid = [tie_break.value for tie_break in TieBreak]
    listed = order.items(len(valid)) if order.given else ()
    tie_breaks = dict.fromkeys(TieBreak(item.one_of(valid)) for item in listed)
    rounds, deals, minutes, cut, groups = (
        node[name].number(allowed) if node[name].given else None
        for name, allowed in _NUMBERS.items()
    )
    settings = Settings(
        rules=rules_at(node["rules"], size),
        system=System(system.one_of([s.value for s in System])) if system.given else System.SWISS,
        table_size=size,
        pairs=node["pairs"].flag(),
        rounds=rounds,
        deals=deals,
        minutes=minutes,
        cut=cut,
        third_place=node["third_place"].flag(),
        tie_breaks=tuple(tie_breaks) if order.given else records.USUAL_TIE_BREAKS,
        seed=node["seed"].number(records.SEEDS) if node["seed"].given else 0,
        hide_withdrawn=node["hide_withdrawn"].flag(),
        drawn_partners=partners,
        groups=groups,
        best_of=node["best_of"].one_of(records.BEST_OF) if node["best_of"].given else 1,
        final_only=node["final_only"].flag(),
    )
    for name, code in clashes(settings):
        node[name].refuse(code)
    return settings


def write_settings(settings: Settings) -> dict[str, Any]:
    return {
        **{name: getattr(settings, name) for name in _FIELDS},
        "rules": write_rules(settings.rules),
        "system": settings.system.value,
        "tie_breaks": [tie_break.value for tie_break in settings.tie_breaks],
    }
