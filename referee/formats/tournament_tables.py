"""One table of a tournament export."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import zip_longest
from typing import Any, NamedTuple

from referee.fault_codes import Code
from referee.formats.packed_records import PackedRecord, pack, unpacked
from referee.formats.reading import Node
from referee.formats.records import record_at, write_record
from referee.score.matches import Record
from referee.tournaments import records
from referee.tournaments.best_of import leg_in_play, of_legs
from referee.tournaments.records import Result, Settings, Table

IDS = range(1, 10**6)
MAX_REASON_LENGTH = 200

_MOST_LINES = 10**6
_RESULT_FIELDS = (
    *("winner", "totals", "forfeits", "from_paper"),
    *("call", "call_note", "reopened", "same_phone"),
)
_FIELDS = ("number", "entrants", "match", "third_place", "matches", "results", *_RESULT_FIELDS)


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


class Leg(NamedTuple):
    """What goes with a table's match, or with one of a best of three."""

    match: Record | PackedRecord | None = None
    state: TableState = TableState()


class ReadTable(NamedTuple):
    table: Table
    number: int | None = None
    legs: Sequence[Leg] = ()


def optional_list(node: Node, most: int = _MOST_LINES) -> Sequence[Node]:
    return node.items(most) if node.given else []


def id_at(node: Node, ids: set[int]) -> int:
    earlier = len(node.faults)
    if (entrant := node.number(IDS)) not in ids and len(node.faults) == earlier:
        node.refuse(Code.UNKNOWN_ENTRANT)
    return entrant


def given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def table_at(node: Node, ids: set[int], settings: Settings) -> ReadTable:
    node.fields(_FIELDS)
    earlier = len(node.faults)
    seats = tuple(id_at(item, ids) for item in node["entrants"].items(4))
    number = node["number"].number(records.TABLE_NUMBERS) if node["number"].given else None
    sizes = (4,) if settings.drawn_partners else (2,) if settings.table_size == 2 else (2, 3, 4)
    if len(seats) not in sizes or (node["matches"].given and len(seats) > 2):
        if len(node.faults) == earlier:
            node.refuse(Code.BAD_TABLE)
        return ReadTable(Table(seats), number)
    drawn = Table(seats, third_place=node["third_place"].flag(), partners=settings.drawn_partners)
    table, leg = _leg_at(node, node["match"], drawn)
    legs = [leg]
    if node["matches"].given:
        table, legs = _legs_at(node, drawn, table, leg.state)
    return ReadTable(table, number, legs)


def _legs_at(node: Node, drawn: Table, whole: Table, state: TableState) -> tuple[Table, list[Leg]]:
    """Without `results`, the table's own stands for all of its matches."""
    most, earlier = records.BEST_OF[-1], len(node.faults)
    results, nothing = optional_list(node["results"], most), Node({}, node.path, [])
    for result in results:
        result.fields(_RESULT_FIELDS)
    listed = zip_longest(range(most), results, node["matches"].items(most))
    found = [_leg_at(one or nothing, match or nothing["match"], drawn) for _, one, match in listed]
    tables, legs = [table for table, _ in found], [leg for _, leg in found]
    if not results:
        tables[0] = whole._replace(result=whole.result and whole.result._replace(whole=True))
        legs[0] = legs[0]._replace(state=state)
    table = of_legs(tables)
    if table.winner != whole.winner and len(node.faults) == earlier:
        node.refuse(Code.BAD_TABLE)
    return table, legs


def _leg_at(node: Node, match: Node, drawn: Table) -> tuple[Table, Leg]:
    earlier = len(node.faults)
    absent = tuple(id_at(item, set(drawn.entrants)) for item in optional_list(node["forfeits"], 4))
    table = drawn._replace(absent=tuple(e for e in absent if e in drawn.entrants))
    winner = id_at(node["winner"], set(table.present)) if node["winner"].given else None
    totals = tuple(item.number(records.TOTALS) for item in optional_list(node["totals"], 4))
    record = record_at(match, in_tournament=True) if match.given else None
    if winner is not None or not table.present:
        table = table._replace(result=Result(winner, totals, node["from_paper"].flag()))
    played = len(table.present) if table.result and len(table.present) > 1 else 0
    sound = (
        len(totals) == played
        and (table.result or len(table.present) > 1)
        and (record is None or len(record.sides) <= len(table.sides))
    )
    if not sound and len(node.faults) == earlier:
        node.refuse(Code.BAD_TABLE)
    state = TableState(
        node["call"].one_of([call.value for call in Call]) if node["call"].given else "",
        node["call_note"].name(MAX_REASON_LENGTH) if node["call_note"].given else "",
        node["reopened"].flag() and table.result is not None,
        node["same_phone"].flag(),
    )
    return table, Leg(record and pack(record), state)


def write_table(table: Table, legs: Sequence[Leg]) -> dict[str, Any]:
    legs = [*legs, *[Leg()] * (len(table.legs or [table]) - len(legs))]
    matches = [_write_match(leg.match) for leg in legs]
    written = {"entrants": list(table.entrants), "third_place": table.third_place}
    if not table.legs:
        return written | {"match": matches[0]} | _write_result(table, legs[0].state)
    begun = [
        number
        for number, leg in enumerate(table.legs)
        if leg.result or matches[number] or any(legs[number].state)
    ]
    listed = matches[: max([leg_in_play(table), *begun]) + 1]
    written |= {"matches": listed, "match": listed[-1]}
    if (first := table.legs[0].result) and first.whole:
        return written | _write_result(table, legs[0].state)
    results = [_write_result(table.legs[n], legs[n].state) for n in range(len(listed))]
    return written | _write_result(table, TableState()) | {"results": results}


def _write_match(match: Record | PackedRecord | None) -> dict[str, Any] | None:
    record = None if match is None else unpacked(match)
    return write_record(record) if record and (record.deals or record.start_totals) else None


def _write_result(table: Table, state: TableState) -> dict[str, Any]:
    return {
        "winner": table.winner,
        "totals": list(table.totals().values()),
        "forfeits": list(table.absent),
        "from_paper": bool(table.result and table.result.from_paper),
        **given(state._asdict()),
    }
