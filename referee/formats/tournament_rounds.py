"""One round of a tournament export."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from referee.fault_codes import Code
from referee.formats.reading import Node
from referee.formats.records import record_at, write_record
from referee.formats.times import time_at, write_time
from referee.score.matches import Record
from referee.tournaments import records
from referee.tournaments.records import Result, Round, Settings, Table

IDS = range(1, 10**6)
MAX_REASON_LENGTH = 200

_MOST_LINES = 10**6
_TABLE_FIELDS = (
    *("number", "entrants", "winner", "match", "totals", "forfeits", "from_paper", "third_place"),
    *("call", "call_note", "reopened", "same_phone"),
)


class Call(StrEnum):
    """Why a table wants the organiser."""

    DISPUTE = "disputed"
    HELP = "called"


class TableState(NamedTuple):
    """What the organiser sees of a table, besides its result."""

    call: str = ""
    call_note: str = ""
    reopened: bool = False
    same_phone: bool = False


class Played(NamedTuple):
    """What goes with a round. Matches and states are by the slot of their table."""

    matches: Mapping[int, Record]
    states: Mapping[int, TableState]
    ends_at: datetime | None = None


NOTHING = Played({}, {})


def optional_list(node: Node, most: int = _MOST_LINES) -> Sequence[Node]:
    return node.items(most) if node.given else []


def refuse_repeats(node: Node, ids: list[int]) -> None:
    if len(set(ids)) < len(ids):
        node.refuse(Code.ENTRANT_TWICE)


def id_at(node: Node, ids: set[int]) -> int:
    earlier = len(node.faults)
    if (entrant := node.number(IDS)) not in ids and len(node.faults) == earlier:
        node.refuse(Code.UNKNOWN_ENTRANT)
    return entrant


def round_at(node: Node, ids: set[int], settings: Settings) -> tuple[Round, Played]:
    node.fields(("tables", "byes", "rests", "knockout", "bracket", "ends_at", "plan"))
    items = node["tables"].items(records.MAX_ENTRANTS)
    found = [_table_at(item, ids, settings) for item in items]
    for name in ("byes", "rests"):
        alone = [id_at(item, ids) for item in optional_list(node[name], records.MAX_ENTRANTS)]
        found += [_Read(Table((entrant,), rests=name == "rests")) for entrant in alone]
    refuse_repeats(node, [entrant for one in found for entrant in one.table.entrants])
    if node["bracket"].given:
        by_seats = {one.table.entrants: one for one in found}
        slots = [
            tuple(seat.number(IDS) for seat in item.items(4))
            for item in node["bracket"].items(records.MAX_ENTRANTS)
        ]
        if sorted(filter(None, slots)) != sorted(by_seats):
            node["bracket"].refuse(Code.BAD_ROUND)
        found = [by_seats.get(seats, _Read(Table(()))) for seats in slots]
    matches = (one for one in found if one.table.is_match)
    numbers = [one.number or place for place, one in enumerate(matches, 1)]
    if len(set(numbers)) < len(numbers):
        node["tables"].refuse(Code.BAD_ROUND)
    places = optional_list(node["plan"], records.MAX_ENTRANTS)
    plan = tuple(id_at(item, ids) if item.given else 0 for item in places)
    refuse_repeats(node["plan"], list(filter(None, plan)))
    round_ = Round(tuple(one.table for one in found), node["knockout"].flag(), plan=plan)
    return round_.with_numbers(numbers), Played(
        {slot: one.match for slot, one in enumerate(found) if one.match},
        {slot: one.state for slot, one in enumerate(found) if any(one.state)},
        time_at(node["ends_at"]),
    )


class _Read(NamedTuple):
    table: Table
    number: int | None = None
    match: Record | None = None
    state: TableState = TableState()


def _table_at(node: Node, ids: set[int], settings: Settings) -> _Read:
    node.fields(_TABLE_FIELDS)
    earlier = len(node.faults)
    seats = tuple(id_at(item, ids) for item in node["entrants"].items(4))
    absent = tuple(id_at(item, set(seats)) for item in optional_list(node["forfeits"], 4))
    table = Table(seats, None, absent, node["third_place"].flag())
    winner = id_at(node["winner"], set(table.present)) if node["winner"].given else None
    totals = tuple(item.number(records.TOTALS) for item in optional_list(node["totals"], 4))
    record = record_at(node["match"]) if node["match"].given else None
    if winner is not None or not table.present:
        table = table._replace(result=Result(winner, totals, node["from_paper"].flag()))
    played = len(table.present) if table.result and len(table.present) > 1 else 0
    sound = (
        2 <= len(seats) <= (2 if settings.table_size == 2 else 4)
        and len(totals) == played
        and (table.result or len(table.present) > 1)
        and (record is None or len(record.sides) <= len(seats))
    )
    if not sound and len(node.faults) == earlier:
        node.refuse(Code.BAD_TABLE)
    state = TableState(
        node["call"].one_of([call.value for call in Call]) if node["call"].given else "",
        node["call_note"].name(MAX_REASON_LENGTH) if node["call_note"].given else "",
        node["reopened"].flag() and table.result is not None,
        node["same_phone"].flag(),
    )
    number = node["number"].number(records.TABLE_NUMBERS) if node["number"].given else None
    return _Read(table, number, record, state)


def write_round(round_: Round, played: Played) -> dict[str, Any]:
    tables, numbers = round_.tables, round_.numbers()
    optional = {
        "bracket": [list(table.entrants) for table in tables if round_.knockout],
        "ends_at": write_time(played.ends_at),
        "plan": [entrant or None for entrant in round_.plan],
    }
    return {
        "tables": [
            {"number": numbers[table.entrants]}
            | _write_table(table, played.matches.get(slot))
            | given(played.states.get(slot, TableState())._asdict())
            for slot, table in enumerate(tables)
            if table.is_match
        ],
        "byes": [table.entrants[0] for table in tables if table.is_bye],
        "rests": [table.entrants[0] for table in tables if table.rests],
        "knockout": round_.knockout,
        **given(optional),
    }


def given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _write_table(table: Table, record: Record | None) -> dict[str, Any]:
    return {
        "entrants": list(table.entrants),
        "winner": table.winner,
        "match": write_record(record) if record and (record.deals or record.start_totals) else None,
        "totals": list(table.totals().values()),
        "forfeits": list(table.absent),
        "from_paper": bool(table.result and table.result.from_paper),
        "third_place": table.third_place,
    }
