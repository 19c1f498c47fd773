"""The match record."""

from typing import Any

from referee.cards import Count
from referee.fault_codes import Code
from referee.formats.deals import deal_at, points_at, write_deal
from referee.formats.reading import Node, read
from referee.formats.rules import most_players, rules_at, write_rules
from referee.formats.times import time_at, write_time
from referee.games.rules import Rules
from referee.score.deal_checks import deal_faults
from referee.score.deals import Deal
from referee.score.matches import MAX_DEALS, MAX_NAME_LENGTH, Record
from referee.seating import MOST_PLAYERS, Sides, by_seat, line_ups

FORMAT = "kasino-referee/match"
VERSION = 1

_FIELDS = (
    *("format", "version", "rules", "sides", "first_dealer", "max_deals"),
    *("started", "start_totals", "deals", "result"),
)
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


def record_at(node: Node) -> Record:
    if is_format(node, FORMAT, VERSION):
        node.fields(_FIELDS)
        return _match_at(node)
    # The rest of some other format would only give misleading faults.
    return _match_at(Node(None, node.path, []))


def _match_at(node: Node) -> Record:
    sides = _sides_at(node["sides"], most_players(node["rules"]))
    earlier = len(node.faults)
    rules = rules_at(node["rules"], len(sides) or 2)
    sound = all(fault.code == Code.UNKNOWN_OPTION for fault in node.faults[earlier:])
    deals = _deals_at(node["deals"], rules if sound else None, sides)
    dealer, limit = node["first_dealer"], node["max_deals"]
    return Record(
        rules,
        sides,
        first_dealer=dealer.number(range(len(by_seat(sides)) or MOST_PLAYERS))
        if dealer.given
        else 0,
        max_deals=limit.number(range(1, MAX_DEALS + 1)) if limit.given else None,
        deals=deals,
        started=time_at(node["started"]),
    ).with_start_totals(points_at(node["start_totals"], len(sides)) if sides else ())


def _sides_at(node: Node, most: int) -> Sides:
    sides = node.items(most) if isinstance(node.value, list) and len(node.value) <= most else []
    if tuple(len(s.value) if isinstance(s.value, list) else 0 for s in sides) not in line_ups(most):
        node.refuse(Code.BAD_SIDES, limit=most)
        return ()
    return tuple(tuple(name.name(MAX_NAME_LENGTH) for name in side.items(2)) for side in sides)


def _deals_at(node: Node, rules: Rules | None, sides: Sides) -> tuple[Deal, ...]:
    """Without sound `rules`, only the deals' shapes can be judged."""
    deals: list[Deal] = []
    items = node.items(MAX_DEALS, Code.TOO_MANY_DEALS) if node.given else []
    for item in items if sides else ():
        earlier = len(node.faults)
        deal = deal_at(item, len(sides), rules.awards.counts if rules else tuple(Count))
        unread = {fault.path[len(item.path) :][:1] for fault in node.faults[earlier:]}
        if rules and unread.isdisjoint(_FORM_OF_DEAL):
            found = (f for f in deal_faults(deal, rules, sides) if f.path[:1] not in unread)
            node.faults.extend(fault.under(*item.path) for fault in found)
        if deal.id and ("id",) not in unread and any(deal.id == other.id for other in deals):
            item["id"].refuse(Code.REPEATED_ID)
        deals.append(deal)
    return tuple(deals)


def write_record(record: Record) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": write_rules(record.rules),
        "sides": [list(side) for side in record.sides],
        "first_dealer": record.first_dealer,
        **({"max_deals": record.max_deals} if record.max_deals else {}),
        **({"started": write_time(record.started)} if record.started else {}),
        **({"start_totals": list(record.start_totals)} if record.start_totals else {}),
        "deals": [write_deal(deal) for deal in record.deals],
    }
