"""The match record."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.cards import Count
from referee.fault_codes import Code
from referee.formats.deals import deal_at, write_deal
from referee.formats.reading import Node, read
from referee.formats.rules import most_players, rules_at, write_rules
from referee.formats.stints import earlier_at, sides_at, start_at, write_start, write_stint
from referee.formats.times import YEARS, date_at, time_at, write_time
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal
from referee.score.matches import MAX_DEALS, Record

FORMAT = "kasino-referee/match"
VERSION = 1

_FIELDS = (
    *("format", "version", "rules", "sides", "first_dealer", "max_deals"),
    *("started", "start_totals", "next_dealer", "deals", "result"),
)
_TABLES_OWN = ("earlier", "stop_after", "put_away", "date")
"""What a tournament's match never has, as there the organiser decides who plays and when."""
_FORM_OF_DEAL = [(), ("piles",), ("most",), ("claim",), ("points",)]


def read_record(data: object) -> Record:
    """Reads a parsed JSON record. Raises `Refused` unless it is well formed and possible."""
    return read(data, record_at)


def is_format(node: Node, name: str, version: int) -> bool:
    if node["format"].given and node["format"].value != name:
        node["format"].refuse(Code.WRONG_FORMAT, expected=name)
    elif node["version"].given and node["version"].number(range(1, 10**6)) > version:
        node["version"].refuse(Code.NEWER_VERSION, limit=version)
    else:
        return True
    return False


def record_at(node: Node, in_tournament: bool = False) -> Record:
    if is_format(node, FORMAT, VERSION):
        node.fields(_FIELDS + _TABLES_OWN)
        for name in _TABLES_OWN if in_tournament else ():
            if node[name].given and node[name].value:
                node[name].refuse(Code.ORGANISER_ONLY)
        return _match_at(node)
    # The rest of some other format would only give misleading faults.
    return _match_at(Node(None, node.path, []))


def _match_at(node: Node) -> Record:
    sides = sides_at(node["sides"], most_players(node["rules"]))
    faults_before = len(node.faults)
    rules = rules_at(node["rules"], len(sides) or 2)
    rules_are_sound = all(f.code == Code.UNKNOWN_OPTION for f in node.faults[faults_before:])
    items = node["deals"].items(MAX_DEALS, Code.TOO_MANY_DEALS) if node["deals"].given else []

    faults_before = len(node.faults)
    record = Record(rules, sides, earlier=earlier_at(node["earlier"], rules, sides, len(items)))
    sides_are_known = bool(sides) and len(node.faults) == faults_before
    return replace(
        record,
        deals=_deals_at(items, record, rules_are_sound) if sides_are_known else (),
        **start_at(node, sides),
        max_deals=_number_of_deals_at(node["max_deals"]),
        stop_after=_number_of_deals_at(node["stop_after"]),
        put_away=node["put_away"].flag(),
        started=time_at(node["started"]),
        date=date_at(node["date"], YEARS),
    )


def _number_of_deals_at(node: Node) -> int | None:
    return node.number(range(1, MAX_DEALS + 1)) if node.given else None


def _deals_at(items: Sequence[Node], record: Record, rules_are_sound: bool) -> tuple[Deal, ...]:
    """Without sound rules, only the deals' shapes can be judged."""
    deals: list[Deal] = []
    stints = record.stints()
    for index, item in enumerate(items):
        stint = next(one for one in reversed(stints) if one.deals_before <= index)
        rules, sides = stint.rules, stint.sides
        earlier = len(item.faults)
        deal = deal_at(item, len(sides), rules.awards.counts if rules_are_sound else tuple(Count))
        unread = {fault.path[len(item.path) :][:1] for fault in item.faults[earlier:]}
        if rules_are_sound and unread.isdisjoint(_FORM_OF_DEAL):
            found = (f for f in deal_faults(deal, rules, sides) if f.path[:1] not in unread)
            item.faults.extend(fault.under(*item.path) for fault in found)
        if deal.id and ("id",) not in unread and any(deal.id == other.id for other in deals):
            item["id"].refuse(Code.REPEATED_ID)
        deals.append(deal)
    return tuple(deals)


def write_record(record: Record) -> dict[str, Any]:
    where_set = {
        "max_deals": record.max_deals,
        "stop_after": record.stop_after,
        "put_away": record.put_away,
        "started": write_time(record.started),
        "date": record.date and record.date.isoformat(),
        "earlier": [write_stint(stint) for stint in record.earlier],
    }
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": write_rules(record.rules),
        **write_start(record),
        **{name: value for name, value in where_set.items() if value},
        "deals": [write_deal(deal) for deal in record.deals],
    }
